package layouts

import (
	"periscope/ai/game"
	"periscope/engine"
)

// A packing looks for one layout on an empty board, in reading order. A ship
// that may not touch takes the cells to its right and below it too, on a board
// one cell larger, so the area that is left to spare bounds the search.
type packing struct {
	meter
	board  mask
	margin int
	layout []*ship
	failed map[remainder]bool
}

// A remainder is the cells and the ships that a search has yet to use.
type remainder struct {
	cells mask
	fleet Fleet
}

// Fit refuses a position with no shots in which the fleet cannot be laid out. It
// needs no budget: every allowed board and fleet has been tried, and is quick.
func Fit(pacer game.Pacer, p Position) error {
	_, err := anyLayout(pacer, p)
	return err
}

func anyLayout(pacer game.Pacer, p Position) ([]*ship, error) {
	k := packing{meter: meter{pacer: pacer, limit: unlimited}, board: maskOf(p.Size.Cells()), failed: map[remainder]bool{}}
	apart := ""
	if !p.Touching {
		k.margin, apart = 1, " without touching"
	}
	room := engine.Size{Width: p.Size.Width + k.margin, Height: p.Size.Height + k.margin}
	spare := room.Area() - (p.Afloat.Cells()+k.margin*p.Afloat.Len())*(1+k.margin)
	switch {
	case spare >= 0 && k.fill(maskOf(room.Cells()), p.Afloat, spare):
		return k.layout, nil
	case k.err == nil:
		return nil, engine.Faulty(engine.InvalidParameters, []engine.Fault{{
			Path: "ships", Code: "no_fit",
			Detail: "the ships cannot all lie on a " + p.Size.String() + " board" + apart + ": use a larger board or a smaller fleet",
		}})
	}
	return nil, k.err
}

func (k *packing) fill(free mask, rest Fleet, spare int) bool {
	if rest == 0 {
		return true
	}
	state := remainder{free, rest}
	if k.failed[state] || !k.spend(stepsPerBranch) {
		return false
	}
	slot := free.first()
	for length := range rest.Kinds {
		for direction := range ships[length] {
			s := &ships[length][direction][slot]
			if !s.cells.within(k.board) {
				continue
			}
			if taken := k.taken(s); taken.within(free) && k.fill(free.minus(taken), rest.Without(length), spare) {
				k.layout = append(k.layout, s)
				return true
			}
		}
	}
	if spare > 0 && k.fill(free.minus(maskOf(engine.SetOf(cellAt(slot)))), rest, spare-1) {
		return true
	}
	k.failed[state] = true
	return false
}

func (k *packing) taken(s *ship) mask {
	if k.margin == 0 {
		return s.cells
	}
	wider := s.cells.or(s.cells.right())
	return wider.or(wider.below())
}
