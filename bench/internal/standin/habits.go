package standin

import (
	"context"
	"math/rand/v2"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/position"
	"periscope/engine"
)

// Swapped exchanges x and y in another chooser's cell.
func Swapped(choose Chooser) Chooser {
	return func(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
		c := choose(view, a, rng)
		return engine.Cell{X: c.Y, Y: c.X}
	}
}

// FromOne counts rows and columns from 1.
func FromOne(choose Chooser) Chooser {
	return func(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
		c := choose(view, a, rng)
		return engine.Cell{X: c.X + 1, Y: c.Y + 1}
	}
}

// Repeater names a used cell, if there is one.
func Repeater(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
	return anyOr(view.Seen.Known(), view, a, rng)
}

// HitAvoider keeps away from its hits for as long as it can.
func HitAvoider(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
	return anyOr(view.Seen.Open().Minus(position.BesideHits(view.Seen)), view, a, rng)
}

// OwnShips names a cell of one of its own ships.
func OwnShips(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
	return anyOr(view.Ships.Minus(view.Incoming.Hits), view, a, rng)
}

// AnyOwnShip names an open cell at the coordinates of one of its own ships, hit or not.
func AnyOwnShip(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
	return anyOr(view.Ships.Intersect(view.Seen.Open()), view, a, rng)
}

// OwnMarks mistakes the opponent's shots for its own.
func OwnMarks(choose Chooser) Chooser {
	return func(view engine.View, _ game.Analysis, rng *rand.Rand) engine.Cell {
		view.Seen = view.Incoming
		a, err := ai.Analyze(context.Background(), view.Rules, view.Seen, game.Quick)
		if err != nil {
			panic(err)
		}
		return choose(view, a, rng)
	}
}

// Fixed always names one cell.
func Fixed(c engine.Cell) Chooser {
	return func(engine.View, game.Analysis, *rand.Rand) engine.Cell { return c }
}

func anyOr(cells engine.CellSet, view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
	if cells.Empty() {
		return Random(view, a, rng)
	}
	return game.AnyOf(cells, rng)
}
