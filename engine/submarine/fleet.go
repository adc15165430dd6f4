package submarine

import (
	"math/rand/v2"
	"slices"

	"periscope/engine"
)

// positions lists, for each of the six ships, every way it can lie.
var positions = func() (all [][]engine.CellSet) {
	for _, piece := range spec.Pieces {
		var ways []engine.CellSet
		for corner := range size.Cells().All() {
			for _, lying := range slices.Compact([]engine.Size{piece, {Width: piece.Height, Height: piece.Width}}) {
				if cells := (engine.Ship{Corner: corner, Size: lying}).Cells(); cells.Minus(size.Cells()).Empty() {
					ways = append(ways, cells)
				}
			}
		}
		all = append(all, ways)
	}
	return all
}()

// RandomFleet draws a board, uniformly over layouts. It starts again on any
// overlap, because moving only the last ship would favour some layouts.
func RandomFleet(rng *rand.Rand) engine.CellSet {
	for {
		var ships engine.CellSet
		for _, ways := range positions {
			ships = ships.Union(ways[rng.IntN(len(ways))])
		}
		if ships.Len() == ShipCells {
			return ships
		}
	}
}
