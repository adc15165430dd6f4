package ai

import (
	"context"
	"math"
	"math/rand/v2"

	"periscope/ai/internal/identifier/deduce"
	"periscope/engine"
	"periscope/engine/identifier"
)

var identifierGame = game{
	analyze: func(ctx context.Context, rules engine.Rules, seen engine.Seen, effort Effort) (Analysis, error) {
		return analyzeIdentifier(ctx, rules.(identifier.Rules), seen, effort)
	},
	drawBoard: func(ctx context.Context, rules engine.Rules, rng *rand.Rand) (engine.CellSet, error) {
		return drawIdentifierBoard(ctx, rules.(identifier.Rules), rng)
	},
	solver: identifierSolver{},
	random: identifierRandom{},
}

// WithWorkers caps the cores that one search under the context may use. The
// search asks for the cap each time it could fork, so a long one gives way when
// a server gets busy. Its results are the same under any cap.
func WithWorkers(ctx context.Context, workers func() int) context.Context {
	return deduce.WithWorkers(ctx, workers)
}

func analyzeIdentifier(ctx context.Context, rules identifier.Rules, seen engine.Seen, effort Effort) (Analysis, error) {
	size := rules.Size()
	if seen.Size != size {
		return Analysis{}, engine.Errorf(engine.InvalidParameters, "width and height say %v, and the board is %v", size, seen.Size)
	}
	solve := deduce.Quick
	if effort == Thorough {
		solve = deduce.Thorough
	}
	p, err := solve(ctx, rules, seen)
	if err != nil {
		return Analysis{}, err
	}
	if p.Impossible() {
		return Analysis{}, engine.Errorf(engine.InconsistentBoard,
			"no board of %s fits these %d hits and %d misses: check the marks, and the fleet's parameters",
			rules.Config(), seen.Hits.Len(), seen.Misses.Len())
	}
	a := Analysis{
		Seen: seen, Layouts: math.Round(p.Boards), Exact: p.Exact, Solution: p.Only,
		Chance: p.Chance, Worth: make([]float64, size.Area()), Best: nearestEven(seen, p.Chance),
	}
	for i, chance := range p.Chance {
		a.Worth[i] = bitsOf(chance)
	}
	return a, nil
}

// bitsOf is the information in an answer that is a hit with this chance.
func bitsOf(chance float64) float64 {
	if chance <= 0 || chance >= 1 {
		return 0
	}
	return -chance*math.Log2(chance) - (1-chance)*math.Log2(1-chance)
}

// nearestEven returns the open cells whose answers carry the most bits. It
// compares chances, as logarithms differ in the last place between machines.
func nearestEven(seen engine.Seen, chances []float64) (best engine.CellSet) {
	const roundingError = 1e-9
	doubt := func(c engine.Cell) float64 {
		chance := chances[seen.Size.Index(c)]
		return min(chance, 1-chance)
	}
	most := 0.0
	for c := range seen.Open().All() {
		most = max(most, doubt(c))
	}
	for c := range seen.Open().All() {
		if doubt(c) >= most*(1-roundingError) {
			best = best.With(c)
		}
	}
	return best
}
