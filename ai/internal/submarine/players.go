package submarine

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/memory"
	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
	"periscope/engine/submarine"
)

// A player is a way to shoot, a way to hide, and a description of the first.
type player struct {
	shoot  tactics.Shooter
	hide   func(*rand.Rand) engine.CellSet
	method func(layouts.Position) game.Phrase
}

var players = map[string]game.Strategy{
	"solver":  &player{tactics.Solver, submarine.RandomFleet, solverMethod},
	"master":  master{&player{tactics.Master, hideAsMaster, masterMethod}},
	"density": &player{tactics.Density, submarine.RandomFleet, densityMethod},
	"hunt":    &player{tactics.Hunt, submarine.RandomFleet, huntMethod},
	"random":  &player{tactics.Random, submarine.RandomFleet, randomMethod},
}

// master is the one player that remembers earlier games.
type master struct{ *player }

func (m master) Remember(fleets []engine.Fleet) game.Strategy {
	return memory.Memory{Strategy: m.player, Fleets: fleets}
}

func hideAsMaster(rng *rand.Rand) engine.CellSet {
	return tactics.MasterHider.Draw(rng).Cells().Cells()
}

func (p *player) Place(_ context.Context, _ engine.Rules, rng *rand.Rand) (engine.Move, error) {
	return engine.Move{Kind: engine.Place, Board: p.hide(rng)}, nil
}

func (p *player) Move(_ context.Context, view engine.PublicView, rng *rand.Rand) (engine.Move, error) {
	position := layouts.PositionOf(view.Seen)
	if position.Open() == 0 {
		return engine.Move{}, engine.Errorf(engine.WrongPhase, "every cell has been shot")
	}
	return engine.Move{Kind: engine.Shoot, Cell: layouts.CellAt(p.shoot(position, rng))}, nil
}
