package submarine

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
	"periscope/engine/submarine"
)

// A player has a way to shoot, a way to hide its fleet, and a sentence that explains how it shoots.
type player struct {
	shoot  tactics.Shooter
	hide   func(*rand.Rand) engine.CellSet
	method func(layouts.Position) game.Phrase
}

var players = []game.Player{
	{
		Name:        game.Solver,
		Description: "Plays from the exact chance of every cell. The benchmark's reference.",
		Strategy:    &player{tactics.Solver, submarine.RandomFleet, solverMethod},
	},
	{
		Name:        "master",
		Description: "Tilts the solver's chances against common hiding habits, and hides its own fleet well.",
		Strategy:    master{&player{tactics.Master, hideAsMaster, masterMethod}},
	},
	{
		Name:        "density",
		Description: "Counts where each ship could lie on its own, and shoots where most could.",
		Strategy:    &player{tactics.Density, submarine.RandomFleet, densityMethod},
	},
	{
		Name:        "hunt",
		Description: "Shoots beside a hit if it can, and otherwise at random.",
		Strategy:    &player{tactics.Hunt, submarine.RandomFleet, huntMethod},
	},
	{
		Name:        "random",
		Description: "Shoots at random.",
		Strategy:    &player{tactics.Random, submarine.RandomFleet, randomMethod},
	},
}

func hideAsMaster(rng *rand.Rand) engine.CellSet {
	return tactics.MasterHider.Draw(rng).Cells().Cells()
}

func (p *player) Place(_ game.Pacer, _ engine.Rules, rng *rand.Rand) (engine.Move, error) {
	return engine.Move{Kind: engine.Place, Board: p.hide(rng)}, nil
}

func (p *player) Move(_ game.Pacer, view engine.PublicView, rng *rand.Rand) (engine.Move, error) {
	position := layouts.PositionOf(view.Seen)
	if position.Open() == 0 {
		return engine.Move{}, engine.Errorf(engine.WrongPhase, "every cell has been shot")
	}
	return engine.Move{Kind: engine.Shoot, Cell: layouts.CellAt(p.shoot(position, rng))}, nil
}
