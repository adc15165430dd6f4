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

// An Opponent is what a player knows of whoever hid the fleet that it seeks.
type Opponent struct {
	Person bool
	// Fleets has its fleets in earlier games, oldest first. Each is legal in the game being played.
	Fleets []engine.Fleet
}

// A Rememberer is a Strategy that adapts to its opponent.
type Rememberer interface {
	// Remember returns the strategy to play against an opponent. For the zero Opponent, it plays as usual.
	Remember(v Variant, opponent Opponent) Strategy
}

// AnyOf picks one of cells at random.
func AnyOf(cells engine.CellSet, rng *rand.Rand) engine.Cell { return cells.Nth(rng.IntN(cells.Len())) }

// Draw picks an index by its probability, and never one whose probability is zero.
func Draw(probabilities []float64, rng *rand.Rand) (drawn int) {
	rest := rng.Float64()
	for i, p := range probabilities {
		if p > 0 {
			drawn = i
			rest -= p
			if rest < 0 {
				break
			}
		}
	}
	return drawn
}
