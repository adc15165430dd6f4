package main

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/habits"
	"periscope/engine"
	"periscope/engine/polyomino"
)

// A hider is a way in which a person might hide a fleet, in Submarine or Battleship.
type hider struct {
	// odds is a ship's factor in a layout's odds. Nil is 1 for every ship.
	odds func(ship engine.Ship, board engine.Size) float64
	// around returns the cells that a ship keeps clear of others. Nil is none.
	around func(engine.CellSet) engine.CellSet
	// test says whether a whole fleet is allowed. Nil allows all.
	test func(engine.Fleet) bool
}

var hiders = map[string]hider{
	"uniform":      {},
	"people":       {odds: peoplesOdds},
	"people-apart": {odds: peoplesOdds, around: layouts.Beside},
	"people-gaps":  {odds: peoplesOdds, around: polyomino.Halo},

	// master expects a milder form of each of these.
	"edge":   {odds: someCell(func(c engine.Cell, board engine.Size) bool { return ring(c, board) == 0 })},
	"along":  {odds: everyCell(func(c engine.Cell, board engine.Size) bool { return ring(c, board) == 0 })},
	"inland": {odds: everyCell(func(c engine.Cell, board engine.Size) bool { return ring(c, board) > 0 })},
	"corner": {odds: everyCell(func(c engine.Cell, board engine.Size) bool {
		return c.X <= board.Width/2 && c.Y <= board.Height/2
	})},

	// It has no habit like these.
	"half":        {odds: everyCell(func(c engine.Cell, board engine.Size) bool { return c.Y >= board.Height/2 })},
	"second-ring": {odds: someCell(func(c engine.Cell, board engine.Size) bool { return ring(c, board) == 1 })},
	"diagonal":    {odds: someCell(func(c engine.Cell, _ engine.Size) bool { return c.X == c.Y })},
	"decoy":       {odds: peoplesOdds, test: smallestTouches},
}

// ring is a cell's distance from the edge.
func ring(c engine.Cell, board engine.Size) int {
	return min(c.X, c.Y, board.Width-1-c.X, board.Height-1-c.Y)
}

type cellTest func(engine.Cell, engine.Size) bool

func someCell(test cellTest) func(engine.Ship, engine.Size) float64 {
	return func(ship engine.Ship, board engine.Size) float64 {
		for c := range ship.Cells().All() {
			if test(c, board) {
				return 1
			}
		}
		return 0
	}
}

func everyCell(test cellTest) func(engine.Ship, engine.Size) float64 {
	fails := someCell(func(c engine.Cell, board engine.Size) bool { return !test(c, board) })
	return func(ship engine.Ship, board engine.Size) float64 { return 1 - fails(ship, board) }
}

// peoplesOdds multiplies the weights that were fitted to people's fleets. Other boards are stretched to classic's.
func peoplesOdds(ship engine.Ship, board engine.Size) float64 {
	const last = len(habits.CellWeights) - 1
	stretched := func(at, side int) int { return (2*at*last + side - 1) / (2 * (side - 1)) }
	odds := 1.0
	for c := range ship.Cells().All() {
		odds *= habits.CellWeights[stretched(c.Y, board.Height)][stretched(c.X, board.Width)]
	}
	return odds
}

// smallestTouches reports whether the last ship, which is the smallest, lies beside another.
func smallestTouches(fleet engine.Fleet) bool {
	smallest := slices.Collect(fleet.All())[fleet.Len()-1].Cells()
	return !layouts.Beside(smallest).Intersect(fleet.Cells().Minus(smallest)).Empty()
}

// drawer returns a function that draws fleets by the hider's odds. A draw starts again on any collision, because
// moving only the last ship would bias the result. It returns an empty fleet if a legal one is too rare to find.
func (h hider) drawer(v game.Variant, rng *rand.Rand) func() engine.Fleet {
	const tries = 10_000_000
	board, pieces := v.Rules().Size(), v.(game.Sinker).Pieces()
	if !game.Get(v.Params(), "touching", true) {
		h.around = polyomino.Halo
	}
	ships, cumulative := make([][]engine.Ship, len(pieces)), make([][]float64, len(pieces))
	for i, piece := range pieces {
		ships[i] = board.Ships(piece)
		odds := slices.Repeat([]float64{1}, len(ships[i]))
		if h.odds != nil {
			for j, ship := range ships[i] {
				odds[j] = h.odds(ship, board)
			}
		}
		cumulative[i] = floats.CumSum(odds, odds)
	}
	try := func() (fleet engine.Fleet, legal bool) {
		var taken engine.CellSet
		for i, sums := range cumulative {
			j, _ := slices.BinarySearch(sums, (1-rng.Float64())*sums[len(sums)-1])
			cells := ships[i][j].Cells()
			if !cells.Intersect(taken).Empty() {
				return fleet, false
			}
			fleet, taken = fleet.With(ships[i][j]), taken.Union(cells)
			if h.around != nil {
				taken = taken.Union(h.around(cells))
			}
		}
		return fleet, h.test == nil || h.test(fleet)
	}
	return func() engine.Fleet {
		for range tries {
			if fleet, legal := try(); legal {
				return fleet
			}
		}
		return engine.Fleet{}
	}
}
