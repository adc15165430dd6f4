package game

import (
	"math/rand/v2"

	"periscope/engine"
)

// A Strategy is a built-in player of one game. Package ai wraps it as an
// ai.Player, and sets the Player field of each move.
type Strategy interface {
	Place(pacer Pacer, rules engine.Rules, rng *rand.Rand) (engine.Move, error)
	Move(pacer Pacer, view engine.PublicView, rng *rand.Rand) (engine.Move, error)
	// Talk answers the other player's shot, given the game just after it.
	Talk(pacer Pacer, view engine.PublicView, c engine.Cell, hit bool) (Phrase, error)
	// Explain gives the reason for its own shot, given the game just before it.
	Explain(pacer Pacer, view engine.PublicView, c engine.Cell) (Phrase, error)
}

// A Rememberer is a Strategy that learns from earlier games against one opponent.
type Rememberer interface {
	// Remember returns the strategy that knows the opponent's fleets, oldest first.
	Remember(v Variant, fleets []engine.Fleet) Strategy
}

// AnyOf picks one of cells at random.
func AnyOf(cells engine.CellSet, rng *rand.Rand) engine.Cell { return cells.Nth(rng.IntN(cells.Len())) }
