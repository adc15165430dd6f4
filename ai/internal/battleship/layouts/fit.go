package layouts

import (
	"periscope/ai/game"
	"periscope/engine"
)

// A packing searches for one layout on an empty board, in reading order. If ships may not touch,
// each also takes a margin to its right and below it, on a board one cell larger. The number
// of cells that can be left empty bounds the search.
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

// Fit returns an error if the fleet cannot be laid out on the empty board. It needs no
// budget: every allowed board and fleet has been tried, and each is quick.
func Fit(pacer game.Pacer, p Position) error {
	_, err := anyLayout(pacer, p)
	return err
}

func anyLayout(pacer game.Pacer, p Position) ([]*ship, error) {
	k := packing{board: maskOf(p.Size.Cells()), failed: map[remainder]bool{}}
	k.meter = meter{pacer: pacer, limit: unlimited}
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
		var faults engine.Faults
		faults.Add("ships", "no_fit",
			"the ships cannot all lie on a %v board%s: use a larger board or a smaller fleet", p.Size, apart)
		return nil, engine.Faulty(engine.InvalidParameters, faults)
	}
	return nil, k.err
}

// fill starts a ship at the first free cell, or leaves it empty, and reports whether the rest then fits.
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
