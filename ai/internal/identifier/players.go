package identifier

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/engine"
	"periscope/engine/identifier"
)

// A player asks the cell whose answer carries the most information or, if it is
// random, any open cell. Both guess as soon as one board fits.
type player struct{ random bool }

var players = []game.Player{
	{Name: game.Solver, Strategy: player{}},
	{Name: "random", Strategy: player{random: true}},
}

func (player) Place(pacer game.Pacer, rules engine.Rules, rng *rand.Rand) (engine.Move, error) {
	return variant{rules.(identifier.Rules)}.RandomPlacement(pacer, rng)
}

func (p player) Move(pacer game.Pacer, view engine.PublicView, rng *rand.Rand) (engine.Move, error) {
	posterior, err := posteriorOf(pacer, view)
	if err != nil {
		return engine.Move{}, err
	}
	if move, forced := conclusion(posterior); forced {
		return move, nil
	}
	candidates := view.Seen.Open()
	if !p.random {
		candidates = nearestEven(view.Seen, posterior.Chance)
	}
	return engine.Move{Kind: engine.Shoot, Cell: game.AnyOf(candidates, rng)}, nil
}

func posteriorOf(pacer game.Pacer, view engine.PublicView) (deduce.Posterior, error) {
	return deduce.Quick(pacer, view.Rules.(identifier.Rules), view.Seen)
}
