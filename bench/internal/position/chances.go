package position

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// The positions of the task "chances" have scattered shots, which tangle the ships more than a player's do.
// Shots are taken back one by one from a board that is nearly bare, until enough layouts fit.

const (
	// askedCells is the number of cells in a question.
	askedCells = 4
	// Tolerance is the gap within which all the chances must lie for a position to be solved.
	Tolerance = 0.02
	// leastGap is how far a doubtful chance lies from 0, from 1 and from each other chance of its question.
	leastGap = 2.5 * Tolerance
)

// Solves reports whether all of some chances lie within the Tolerance of the exact ones.
func (p *Position) Solves(chances []float64) bool {
	near := func(a, b float64) bool { return math.Abs(a-b) <= Tolerance+1e-9 }
	return slices.EqualFunc(chances, p.Saved.Chances, near)
}

// Count returns the posterior in which every layout is equally likely. It is of no use unless Exact.
func Count(ctx context.Context, v game.Variant, seen engine.Seen) (game.Analysis, error) {
	if counter, ok := v.(game.Counter); ok {
		return counter.Count(game.Unpaced(ctx), seen)
	}
	return v.Analyze(game.Unpaced(ctx), seen, game.Quick)
}

// DrawChances tries once to make a position of a level on a board. It often fails, and then returns nil.
func DrawChances(ctx context.Context, d duel.Duel, s journal.Selection, level int, rng *rand.Rand) (*Position, error) {
	if err := d.PlaceRandomly(ctx, rng); err != nil {
		return nil, err
	}
	states, err := scatter(d, rng)
	if err != nil {
		return nil, err
	}
	for i := len(states) - 1; i >= 0; i-- {
		c := Candidate{Duel: states[i]}
		if SplitOf(c.Duel.Seen()) != s.Split {
			continue
		}
		c.Analysis, err = Count(ctx, d.Variant, c.Duel.Seen())
		if err != nil || !c.Analysis.Exact || LevelOf(c.Analysis.Layouts) > level {
			return nil, err
		}
		if levelsToGo := level - LevelOf(c.Analysis.Layouts); levelsToGo > 0 {
			i -= 2 * (levelsToGo - 1) // It takes several shots to divide the layouts by ten.
			continue
		}
		cells := chooseCells(c.Analysis)
		if cells == nil || len(placements(ctx, d.Variant, c.Analysis.Seen)) == 1 {
			continue // The chances of a lone ship follow from counting it on its own.
		}
		if c.Kind, err = c.classify(ctx, rng); err != nil {
			return nil, err
		}
		if c.selected(s) {
			return c.Position(cells...), nil
		}
	}
	return nil, ctx.Err()
}

// scatter shoots every empty cell and some of the ship cells, in a random order, and returns each state on the way.
func scatter(d duel.Duel, rng *rand.Rand) (states []duel.Duel, err error) {
	ships := slices.Collect(d.Hidden().All())
	rng.Shuffle(len(ships), func(i, j int) { ships[i], ships[j] = ships[j], ships[i] })
	share := float64(35+rng.IntN(41)) / 100
	spared := engine.SetOf(ships[int(share*float64(len(ships))):]...)

	cells := slices.Collect(d.Seen().Open().Minus(spared).All())
	times := map[engine.Cell]float64{}
	for _, c := range cells {
		times[c] = rng.Float64()
		if d.Hidden().Has(c) {
			times[c] *= share // Hits come sooner, so that a board with many layouts has several.
		}
	}
	slices.SortStableFunc(cells, func(a, b engine.Cell) int { return cmp.Compare(times[a], times[b]) })
	for _, c := range cells {
		if err := d.Shoot(engine.Player2, c); err != nil {
			return nil, err
		}
		states = append(states, d)
	}
	return states, nil
}

// chooseCells returns cells whose chances are spread from 0 to 1, or nil if there are none such. In half of
// all questions one of them is certain, if any cell is. The choice depends on the board alone.
func chooseCells(a game.Analysis) (cells []engine.Cell) {
	rng := rand.New(rand.NewPCG(hashOf(a.Seen), 0))
	open := slices.Collect(a.Seen.Open().All())
	rng.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })

	// Chances are compared in millionths, so that rounding cannot make machines differ.
	gap := func(c engine.Cell, chance float64) float64 {
		return math.Round(1e6*math.Abs(a.ChanceAt(c)-chance)) / 1e6
	}
	quarters := []float64{3, 2, 1, 0}
	if rng.IntN(2) == 0 {
		certainty := float64(rng.IntN(2))
		if i := slices.IndexFunc(open, func(c engine.Cell) bool { return gap(c, certainty) == 0 }); i >= 0 {
			cells = append(cells, open[i])
			quarters = slices.DeleteFunc(quarters, func(quarter float64) bool { return quarter == 3*certainty })
		}
	}
	taken := []float64{0, 1}
	for _, quarter := range quarters {
		open = slices.DeleteFunc(open, func(c engine.Cell) bool {
			return slices.ContainsFunc(taken, func(chance float64) bool { return gap(c, chance) < leastGap })
		})
		if len(open) == 0 {
			return nil
		}
		target := (quarter + rng.Float64()) / askedCells
		nearest := slices.MinFunc(open, func(b, c engine.Cell) int { return cmp.Compare(gap(b, target), gap(c, target)) })
		cells = append(cells, nearest)
		taken = append(taken, a.ChanceAt(nearest))
	}
	rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}
