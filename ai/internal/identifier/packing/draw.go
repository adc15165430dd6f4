package packing

import (
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

const (
	// stepsPerChoice is the budget for fitting one random choice of shapes.
	stepsPerChoice = 3_000_000
	// stepsUniform is spent on uniform choices of shapes, and stepsPerNarrowing on
	// each later round, which prefers more compact shapes.
	stepsUniform      = 30_000_000
	stepsPerNarrowing = 4_000_000
	narrowings        = 8
)

// Shapes draws one shape for each group of a fleet whose shapes are not given.
// Check accepts the fleet with those shapes.
func Shapes(pacer game.Pacer, params identifier.Params, rng *rand.Rand) ([]polyomino.Shape, error) {
	p, err := newProblem(identifier.Rules{Params: params})
	if err != nil {
		return nil, err
	}
	drawn, err := p.draw(pacer, rng)
	if err != nil {
		return nil, err
	}
	shapes := make([]polyomino.Shape, len(p.slots))
	for i, s := range p.slots {
		shapes[s.position] = p.shape(drawn.choice, i)
	}
	return shapes, nil
}

// Board draws shapes, unless they are known, and then their positions. It
// fails only where Check does, or when pacer ends.
func Board(pacer game.Pacer, r identifier.Rules, rng *rand.Rand) (engine.CellSet, error) {
	p, err := newProblem(r)
	if err != nil {
		return engine.CellSet{}, err
	}
	drawn, err := p.draw(pacer, rng)
	if err != nil {
		return engine.CellSet{}, err
	}
	board := drawn.fleet.randomPositions(pacer, drawn.ships, rng)
	return board, pacer.Err()
}

// draw picks uniformly among the choices of shapes that it can show to fit. If those are
// too rare to find at random, it favours ever more compact shapes, and as a last resort
// returns the packing that find gave.
func (p *problem) draw(pacer game.Pacer, rng *rand.Rand) (packing, error) {
	fallback, err := p.find(pacer)
	if err != nil || !p.hasChoice() {
		return fallback, err
	}
	for narrowing := range narrowings {
		b := &budget{pacer, stepsPerNarrowing}
		if narrowing == 0 {
			b.steps = stepsUniform
		}
		for !b.spent() {
			b.steps -= 50 * len(p.slots)
			c := p.randomChoice(narrowing, rng)
			if !p.least(c).within(roomOn(p.Size())) {
				continue
			}
			f := p.fleet(c, b)
			if ships := f.confirm(b); ships != nil {
				return packing{c, f, ships}, nil
			}
		}
	}
	return fallback, pacer.Err()
}

func (p *problem) hasChoice() bool {
	return slices.ContainsFunc(p.slots, func(s slot) bool { return len(s.shapeList.candidates) > 1 })
}

// randomChoice draws 2^narrowing shapes uniformly for each slot, and keeps the most compact.
func (p *problem) randomChoice(narrowing int, rng *rand.Rand) choice {
	c := make(choice, 0, len(p.slots))
	for _, s := range p.slots {
		var best int
		for drawn := 0; drawn < 1<<narrowing; {
			candidate := rng.IntN(len(s.shapeList.candidates))
			if p.taken(c, s.shapeList, candidate) {
				continue
			}
			drawn++
			if drawn == 1 || s.shapeList.candidates[candidate].area < s.shapeList.candidates[best].area {
				best = candidate
			}
		}
		c = append(c, best)
	}
	return c
}

// confirm runs the searches that find would run for these shapes alone, on a
// smaller budget, so find succeeds wherever confirm does.
func (f fleet) confirm(total *budget) []ship {
	allowed := min(stepsPerChoice, total.steps)
	b := &budget{total.pacer, allowed}
	defer func() { total.steps -= allowed - b.steps }()
	for _, width := range beamWidths {
		if ships, result := f.beamSearch(width, 0, b); result != undecided || b.spent() {
			return ships
		}
	}
	return nil
}
