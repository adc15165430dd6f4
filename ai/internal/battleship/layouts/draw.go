package layouts

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"periscope/engine"
	"periscope/internal/game"
)

// Draw returns a random layout for a position with no shots, longest ship first.
// Each way of drawing but the last is exactly uniform, and the next is tried
// only if it runs out of steps.
func Draw(ctx context.Context, p Position, rng *rand.Rand) (fleet engine.Fleet, err error) {
	var layout []*ship
	for _, draw := range []func() ([]*ship, error){
		func() ([]*ship, error) { return drawByRejection(ctx, p, 2_000_000, rng) },
		func() ([]*ship, error) { return drawBySweep(ctx, p, rng) },
		func() ([]*ship, error) { return drawByRejection(ctx, p, 40_000_000, rng) },
		func() ([]*ship, error) { return drawByResampling(ctx, p, rng) },
	} {
		if layout, err = draw(); !errors.Is(err, errOverBudget) {
			break
		}
	}
	slices.SortStableFunc(layout, func(a, b *ship) int { return b.length - a.length })
	for _, s := range layout {
		fleet = fleet.With(s.placed())
	}
	return fleet, err
}

// drawByRejection puts each ship anywhere, and starts again at any clash: moving
// only the last ship would bias the result.
func drawByRejection(ctx context.Context, p Position, limit int, rng *rand.Rand) ([]*ship, error) {
	b, m, lengths := p.board(), meter{ctx: ctx, limit: limit}, p.Afloat.Lengths()
	var places [MaxLength + 1][]*ship
	for length := range p.Afloat.Kinds {
		places[length] = make([]*ship, 0, b.free.places(length))
		for s := range b.places(length) {
			places[length] = append(places[length], s)
		}
	}
	layout, free := make([]*ship, 0, len(lengths)), b.free
	for len(layout) < len(lengths) {
		if !m.spend(2) {
			return nil, m.err
		}
		choices := places[lengths[len(layout)]]
		if s := choices[rng.IntN(len(choices))]; s.cells.within(free) {
			layout, free = append(layout, s), b.after(free, s)
		} else {
			layout, free = layout[:0], b.free
		}
	}
	return layout, nil
}

func drawBySweep(ctx context.Context, p Position, rng *rand.Rand) ([]*ship, error) {
	s, err := newSweep(ctx, p, budgets[game.Thorough].sweep)
	if err != nil {
		return nil, err
	}
	var counts Counts
	if err := s.complete(ctx, &counts); err != nil {
		return nil, err
	}
	if counts.Layouts == 0 {
		return nil, Fit(ctx, p)
	}
	return s.draw(rng), nil
}

// drawByResampling is close to uniform. It picks from a weighted sample, or
// failing that takes any layout, and then moves one ship at a time to a random
// place, which leaves a uniform draw uniform and brings any other nearer to it.
func drawByResampling(ctx context.Context, p Position, rng *rand.Rand) ([]*ship, error) {
	const sampleSize, moves = 50_000, 20_000
	layout, err := anyLayout(ctx, p)
	if err != nil {
		return nil, err
	}
	particles, err := sample(ctx, p, sampleSize, rng)
	if err != nil {
		return nil, err
	}
	if total, _ := spread(particles); total > 0 {
		particles = resample(nil, particles, total, rng)
		chosen := particles[rng.IntN(len(particles))]
		for i := range layout {
			layout[i] = numbered(chosen.placed[i])
		}
	}
	b, m := p.board(), meter{ctx: ctx, limit: unlimited}
	for range moves {
		moved, free := rng.IntN(len(layout)), b.free
		for i, s := range layout {
			if i != moved {
				free = b.after(free, s)
			}
		}
		layout[moved], _ = anyPlace(free, layout[moved].length, rng)
		if !m.spend(2 * stepsPerShip) {
			return nil, m.err
		}
	}
	return layout, nil
}

// Crowded reports whether ships that may not touch take up so much of the board,
// with the gaps between them, that a random layout can be slow to find.
func (p Position) Crowded() bool {
	return !p.Touching && 2*2*(p.Afloat.Cells()+p.Afloat.Len()) > (p.Size.Width+1)*(p.Size.Height+1)
}
