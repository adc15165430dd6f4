package tactics

import (
	"math"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

// Master weighs a shot's chance against what a miss would do for the rest of the
// search, which is mostly spent on the shortest ships.
func Master(pacer game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	counts, err := layouts.CachedCount(pacer, p, game.Quick)
	if err != nil {
		return engine.CellSet{}, err
	}
	return MasterBy(p, open, counts), nil
}

// MasterBy returns the cells that Master would choose, given the counts.
func MasterBy(p layouts.Position, open engine.CellSet, counts *layouts.Counts) (best engine.CellSet) {
	likeliest := layouts.Best(open, &counts.Covering)
	// Take a certain hit first. Play greedily while a one-cell ship is afloat, as no lattice helps to find it.
	most := counts.Covering[layouts.SlotOf(likeliest.Nth(0))]
	if most == 0 || most >= counts.Layouts || p.Afloat.Count(1) > 0 {
		return likeliest
	}
	candidates, stage := Candidates(make([]Candidate, 0, 64), &p, counts)
	top := math.Inf(-1)
	for i := range candidates {
		top = max(top, candidates[i].Score(&MasterWeights[stage]))
	}
	for i := range candidates {
		// The scores of symmetric cells differ only by rounding.
		if candidates[i].Score(&MasterWeights[stage]) > top-1e-9 {
			best = best.With(candidates[i].Cell)
		}
	}
	return best
}

// Score estimates the shots that a candidate saves, up to a constant.
func (f *Features) Score(weights *Features) (score float64) {
	for i, feature := range f {
		score += feature * weights[i]
	}
	return score
}
