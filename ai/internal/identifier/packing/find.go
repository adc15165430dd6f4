package packing

import (
	"fmt"
	"iter"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

// stepsPerWidth is what find may spend on searches of each beam width.
const stepsPerWidth = 20_000_000

// A packing is a choice of shapes, with positions that show that it fits.
type packing struct {
	choice choice
	fleet  fleet
	ships  []ship
}

// Check returns nil only if it has found a legal board, and invalid_parameters
// only if it has proved that there is none. Otherwise it returns too_complex.
func Check(pacer game.Pacer, r identifier.Rules) error {
	p, err := newProblem(r)
	if err == nil {
		_, err = p.find(pacer)
	}
	return err
}

// find tries every choice of shapes with a narrow beam, then with wider ones. Its
// result depends on the problem alone.
func (p *problem) find(pacer game.Pacer) (packing, error) {
	refuted := map[string]bool{}
	for _, width := range beamWidths {
		b := &budget{pacer, stepsPerWidth}
		open := false
		for c := range p.choices(b) {
			key := fmt.Sprint(c)
			if refuted[key] {
				continue
			}
			f := p.fleet(c, b)
			switch ships, result := f.try(width, b); result {
			case fits:
				return packing{c, f, ships}, nil
			case impossible:
				refuted[key] = true
			case undecided:
				open = true
			}
		}
		if err := pacer.Err(); err != nil {
			return packing{}, err
		}
		if !open && !b.spent() {
			return packing{}, p.tooFull("however its shapes are laid, two of them touch")
		}
	}
	return packing{}, engine.Errorf(engine.TooComplex, "%s is so tight on the %v board that the search neither "+
		"found a board nor proved that there is none: use a larger board or a smaller fleet", p.Config(), p.Size())
}

// try searches f with one beam width.
func (f fleet) try(width int, b *budget) ([]ship, outcome) {
	ships, result := f.beamSearch(width, 0, b)
	if result == undecided && f.exceedsLattice(b) {
		result = impossible
	}
	return ships, result
}

// choices yields every choice of shapes that the board's area allows, smallest area first,
// until b is spent. It reuses the slice that it yields.
func (p *problem) choices(b *budget) iter.Seq[choice] {
	return func(yield func(choice) bool) {
		room, c := roomOn(p.Size()), make(choice, 0, len(p.slots))
		for area := p.least(nil).area; area <= room.area; area++ {
			if !p.complete(c, cost{area, room.points}, b, yield) {
				return
			}
		}
	}
}

// complete yields the choices that begin with c and take exactly room.area.
// It returns false to stop.
func (p *problem) complete(c choice, room cost, b *budget, yield func(choice) bool) bool {
	i := len(c)
	if i == len(p.slots) {
		return p.least(c).area < room.area || yield(c)
	}
	s, first := p.slots[i], 0
	if i > 0 && p.slots[i-1].shapeList == s.shapeList && p.slots[i-1].Copies == s.Copies {
		first = c[i-1] + 1 // Swapping the shapes of two identical groups changes nothing.
	}
	for candidate := first; candidate < len(s.shapeList.candidates); candidate++ {
		b.steps -= 10 * len(p.slots)
		if b.spent() {
			return false
		}
		if p.taken(c, s.shapeList, candidate) {
			continue
		}
		longer := c[:i+1]
		longer[i] = candidate
		least := p.least(longer)
		if least.area > room.area {
			break // Later candidates are no smaller, and s has the most copies of those left.
		}
		if least.within(room) && !p.complete(longer, room, b, yield) {
			return false
		}
	}
	return true
}
