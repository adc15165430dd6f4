package layouts

import (
	"errors"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

// Draw returns a random layout for a position with no shots, longest ship first.
func Draw(pacer game.Pacer, p Position, rng *rand.Rand) (engine.Fleet, error) {
	layout, err := draw(pacer, p, rng)
	return fleetOf(layout), err
}

// draw tries each method until one finishes within its budget. All but the last are exactly
// uniform. Falling back adds no bias, as giving up is independent of the layout that would result.
func draw(pacer game.Pacer, p Position, rng *rand.Rand) ([]*ship, error) {
	layout, err := drawByRejection(pacer, p, 2_000_000, rng)
	if errors.Is(err, errOverBudget) {
		layout, err = drawBySweep(pacer, p, rng)
	}
	if errors.Is(err, errOverBudget) {
		layout, err = drawByRejection(pacer, p, 12_000_000, rng)
	}
	if errors.Is(err, errOverBudget) {
		layout, err = drawByResampling(pacer, p, 50_000, rng)
	}
	return layout, err
}

func fleetOf(layout []*ship) (fleet engine.Fleet) {
	slices.SortStableFunc(layout, func(a, b *ship) int { return b.length - a.length })
	for _, s := range layout {
		fleet = fleet.With(s.placed())
	}
	return fleet
}

// drawByRejection places each ship at random, and starts again on any collision,
// because moving only the last ship would bias the result.
func drawByRejection(pacer game.Pacer, p Position, limit int, rng *rand.Rand) ([]*ship, error) {
	b := p.board()
	m := meter{pacer: pacer, limit: limit}
	lengths := p.Afloat.Lengths()
	var places [MaxLength + 1][]*ship
	for length := range p.Afloat.Kinds {
		places[length] = make([]*ship, 0, b.free.places(length))
		for s := range b.places(length) {
			places[length] = append(places[length], s)
		}
	}
	layout, free := make([]*ship, 0, len(lengths)), b.free
	for len(layout) < len(lengths) {
		if !m.spend(3) {
			return nil, m.err
		}
		choices := places[lengths[len(layout)]]
		if s := choices[rng.IntN(len(choices))]; s.cells.within(free) {
			layout = append(layout, s)
			free = b.after(free, s)
		} else {
			layout, free = layout[:0], b.free
		}
	}
	return layout, nil
}

func drawBySweep(pacer game.Pacer, p Position, rng *rand.Rand) ([]*ship, error) {
	s := sweeps.Get().(*sweep)
	defer sweeps.Put(s)
	var counts Counts
	if err := s.count(pacer, p, budgets[game.Thorough].sweep, &counts); err != nil {
		return nil, err
	}
	if counts.Layouts == 0 {
		return nil, Fit(pacer, p)
	}
	return s.draw(rng), nil
}

// drawByResampling is close to uniform. It picks a layout from a weighted sample, or takes
// any layout if the sample is empty, and then shuffles it.
func drawByResampling(pacer game.Pacer, p Position, sampleSize int, rng *rand.Rand) ([]*ship, error) {
	layout, err := anyLayout(pacer, p)
	if err != nil {
		return nil, err
	}
	particles, err := sample(pacer, p, sampleSize, rng)
	if err != nil {
		return nil, err
	}
	total, _ := totalWeight(particles)
	rest := rng.Float64() * total
	for _, q := range particles {
		rest -= q.weight
		if rest < 0 {
			for i := range layout {
				layout[i] = numbered(q.placed[i])
			}
			break
		}
	}
	return layout, shuffle(pacer, p, layout, sampleSize/2, func(_, _ engine.CellSet) float64 { return 1 }, rng)
}

// Odds returns one ship's factor in the weight of a layout, given the other ships' cells.
type Odds func(ship, others engine.CellSet) float64

// DrawBy is like Draw, but draws each layout roughly in proportion to its weight under odds.
func DrawBy(pacer game.Pacer, p Position, odds Odds, rng *rand.Rand) (engine.Fleet, error) {
	const movesPerShip = 50
	layout, err := draw(pacer, p, rng)
	if err == nil {
		err = shuffle(pacer, p, layout, movesPerShip*len(layout), odds, rng)
	}
	return fleetOf(layout), err
}

// shuffle moves one ship at a time to a random place, by the Metropolis rule.
func shuffle(pacer game.Pacer, p Position, layout []*ship, moves int, odds Odds, rng *rand.Rand) error {
	b, m := p.board(), meter{pacer: pacer, limit: unlimited}
	for i := 0; i < moves && m.spend(2*stepsPerShip); i++ {
		moved := rng.IntN(len(layout))
		free, others := b.free, mask{}
		for j, s := range layout {
			if j != moved {
				free = b.after(free, s)
				others = others.or(s.cells)
			}
		}
		from := layout[moved]
		to, _ := anyPlace(free, from.length, rng)
		if rng.Float64()*odds(from.cells.cells(), others.cells()) < odds(to.cells.cells(), others.cells()) {
			layout[moved] = to
		}
	}
	return m.err
}

// Crowded reports whether ships that may not touch take up so much of the board,
// with the gaps between them, that a random layout can be slow to find.
func (p Position) Crowded() bool {
	return !p.Touching && 2*2*(p.Afloat.Cells()+p.Afloat.Len()) > (p.Size.Width+1)*(p.Size.Height+1)
}
