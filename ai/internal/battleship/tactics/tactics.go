// Package tactics holds the ways in which the built-in Battleship players choose
// their shots and hide their fleets.
package tactics

import (
	"math"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

// A Shooter returns the open cells that it likes best, of which there is at least one.
type Shooter func(pacer game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error)

// Solver shoots a cell with the highest chance of a hit.
func Solver(pacer game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	counts, err := layouts.Recall(pacer, p, game.Quick)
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

// Density counts each ship's places on their own, as if ships could overlap. A
// place counts 16 times over for each hit that it covers.
func Density(_ game.Pacer, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	var scores [layouts.Slots]float64
	p.Density(&scores, func(_, hits int) float64 { return math.Ldexp(1, 4*hits) })
	return layouts.Best(open, &scores), nil
}
