// Package tactics chooses the shots and hides the fleets of the built-in Battleship
// players. Start at [Shooter], which [Solver], [Master] and the baselines implement.
//
// # How master shoots
//
// Most misses are spent looking for the shortest ships. A ship of length n has one cell on every
// nth diagonal, so that search is shorter if the earlier misses lie on one such lattice.
//
// Master takes a certain hit first. Otherwise it scores each cell that is at least half as likely
// as the best, by 26 [Features]: the cell's chance and its neighbours', and, for each of the three
// shortest lengths still to be found, the placements that a miss would rule out and how few shots
// the cell's lattices still need. Each of 16 stages of a game has its own weights. This command
// improves them by policy iteration on classic, with approximate counts:
//
//	go run ./ai/internal/lab train-battleship
package tactics

import (
	"math"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

// A Shooter returns the open cells that tie as its best shot. It returns at least one.
type Shooter func(pacer game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error)

// Solver shoots a cell with the highest chance of a hit.
func Solver(pacer game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	counts, err := layouts.CachedCount(pacer, p, game.Quick)
	if err != nil {
		return engine.CellSet{}, err
	}
	return layouts.Best(open, &counts.Covering), nil
}

// Random shoots any open cell.
func Random(_ game.Pacer, _ layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	return open, nil
}

// Hunt shoots beside a hit on a ship afloat if it can, and otherwise anywhere.
func Hunt(_ game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	if beside := BesideHits(p, open); !beside.Empty() {
		return beside, nil
	}
	return open, nil
}

// BesideHits returns the open cells that share an edge with a hit on a ship afloat.
func BesideHits(p layouts.Position, open engine.CellSet) engine.CellSet {
	return layouts.Beside(p.Hits).Intersect(open)
}

// Density counts each ship's placements separately, as if ships could overlap.
// Each hit that a placement covers multiplies its weight by 16.
func Density(_ game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	var scores [layouts.Slots]float64
	p.Density(&scores, func(_, hits int) float64 { return math.Ldexp(1, 4*hits) })
	return layouts.Best(open, &scores), nil
}
