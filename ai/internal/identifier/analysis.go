package identifier

import (
	"math"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/ai/internal/identifier/packing"
	"periscope/engine"
)

func (v variant) Analyze(pacer game.Pacer, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	size := v.rules.Size()
	if seen.Size != size {
		return game.Analysis{}, engine.Errorf(engine.InvalidParameters,
			"width and height say %v, and the board is %v", size, seen.Size)
	}
	solve := deduce.Quick
	if effort == game.Thorough {
		solve = deduce.Thorough
	}
	p, err := solve(pacer, v.rules, seen)
	if err != nil {
		return game.Analysis{}, err
	}
	if p.Impossible() {
		return game.Analysis{}, engine.Errorf(engine.InconsistentBoard,
			"no board of %s fits these %d hits and %d misses: check the marks, and the fleet's parameters",
			v.rules.Config(), seen.Hits.Len(), seen.Misses.Len())
	}
	if p.Boards == 0 {
		// The sample found no board, perhaps because the fleet has none at all.
		if err := packing.Check(pacer, v.rules); err != nil && engine.CodeOf(err) != engine.TooComplex {
			return game.Analysis{}, err
		}
	}
	return analysisOf(seen, p), nil
}

func (v variant) Count(pacer game.Pacer, seen engine.Seen) (game.Analysis, error) {
	p, err := deduce.Uniform(pacer, v.rules, seen)
	if !p.Exact {
		return game.Analysis{}, err
	}
	return analysisOf(seen, p), nil
}

func (v variant) Placements(pacer game.Pacer, seen engine.Seen) [][]engine.CellSet {
	return deduce.Placements(pacer, v.rules, seen)
}

func analysisOf(seen engine.Seen, p deduce.Posterior) game.Analysis {
	a := game.Analysis{
		Seen: seen, Layouts: math.Round(p.Boards), Exact: p.Exact, Solution: p.Only,
		Chance: p.Chance, Worth: make([]float64, seen.Size.Area()), Best: nearestEven(seen, p.Chance),
	}
	for i, chance := range p.Chance {
		a.Worth[i] = bitsOf(chance)
	}
	return a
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
	uncertainty := func(c engine.Cell) float64 {
		chance := chances[seen.Size.Index(c)]
		return min(chance, 1-chance)
	}
	most := 0.0
	for c := range seen.Open().All() {
		most = max(most, uncertainty(c))
	}
	for c := range seen.Open().All() {
		if uncertainty(c) >= most*(1-roundingError) {
			best = best.With(c)
		}
	}
	return best
}

func (v variant) Conclusion(pacer game.Pacer, seen engine.Seen) (engine.Move, bool, error) {
	p, err := deduce.Quick(pacer, v.rules, seen)
	if err != nil {
		return engine.Move{}, false, err
	}
	move, forced := conclusion(p)
	return move, forced, nil
}

// conclusion returns a proved guess if exactly one board fits, and a challenge if none does.
func conclusion(p deduce.Posterior) (move engine.Move, forced bool) {
	switch {
	case p.Impossible():
		return engine.Move{Kind: engine.Challenge}, true
	case !p.Only.Empty():
		return engine.Move{Kind: engine.Guess, Board: p.Only, Proved: true}, true
	}
	return engine.Move{}, false
}
