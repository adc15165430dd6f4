package submarine

import (
	"math/rand/v2"

	"periscope/engine"
)

// positions lists, for each of the six ships, the cells of every position that it can take.
var positions = func() (all [][]engine.CellSet) {
	for _, piece := range spec.Pieces {
		var ways []engine.CellSet
		for _, ship := range size.Ships(piece) {
			ways = append(ways, ship.Cells())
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
