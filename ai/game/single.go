package game

import (
	"math/rand/v2"
	"strings"

	"periscope/engine"
)

// Mode returns the parameter that says who plays. Its default is a duel.
func Mode(choices ...string) Parameter {
	return Parameter{
		Name: "mode", Default: "duel", Choices: choices,
		Help: "Single and puzzle are played alone.", Placeholder: "NAME",
	}
}

// SinkerMode returns the Mode of a game that is won by sinking.
func SinkerMode() Parameter {
	mode := Mode("duel", "single")
	mode.Generic = true
	return mode
}

// IsSingle reads a SinkerMode.
func IsSingle(p Params) (bool, error) {
	switch mode := strings.ToLower(strings.TrimSpace(Get(p, "mode", "duel"))); mode {
	case "duel", "single":
		return mode == "single", nil
	case "puzzle":
		return false, Invalid("mode", `puzzle is Identifier's: add "game": "identifier", or choose duel or single`)
	default:
		return false, Invalid("mode", "is %.20q: choose duel or single", mode)
	}
}

// A SingleSinker is a Sinker that one player can play alone.
type SingleSinker interface {
	Variant
	Sinker
	// StartSingle returns the first state, with hidden as Player 2's fleet.
	StartSingle(hidden engine.Fleet) (engine.State, error)
}

// A FleetDealer is the Dealer of a Sinker in single mode. The game's variant embeds it.
type FleetDealer struct {
	// Of is the variant that embeds the dealer.
	Of SingleSinker
}

// Deal draws a fleet uniformly.
func (d FleetDealer) Deal(pacer Pacer, seed string) (Deal, error) {
	placed, err := d.Of.RandomPlacement(pacer, Stream(seed, "hidden", 0))
	if err == nil && placed.Fleet.Len() == 0 {
		placed.Fleet, err = d.Of.Split(placed.Board)
	}
	return Deal{Hidden: placed.Board, Fleet: placed.Fleet}, err
}

// Start checks the deal's fleet, and begins the battle.
func (d FleetDealer) Start(deal Deal) (Variant, engine.State, error) {
	state, err := d.Of.StartSingle(deal.Fleet)
	return d.Of, state, err
}

// DrawShapes returns an empty deal, because the rules fix the ships.
func (FleetDealer) DrawShapes(Pacer, *rand.Rand) (Deal, error) { return Deal{}, nil }

// Shapes returns nil, because the rules fix the ships.
func (FleetDealer) Shapes() [][]string { return nil }
