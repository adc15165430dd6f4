package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
	"periscope/engine/submarine"
)

// A submarinePlayer is a way to shoot, a way to hide, and the words for the first.
type submarinePlayer struct {
	name   string
	shoot  tactics.Shooter
	hide   func(*rand.Rand) engine.CellSet
	method func(layouts.Position) phrase
}

var (
	submarineSolver  = &submarinePlayer{"solver", tactics.Solver, submarine.RandomFleet, solverMethod}
	submarineMaster  = &submarinePlayer{"master", tactics.Master, hideAsMaster, masterMethod}
	submarineDensity = &submarinePlayer{"density", tactics.Density, submarine.RandomFleet, densityMethod}
	submarineHunt    = &submarinePlayer{"hunt", tactics.Hunt, submarine.RandomFleet, huntMethod}
	submarineRandom  = &submarinePlayer{"random", tactics.Random, submarine.RandomFleet, randomMethod}
)

func hideAsMaster(rng *rand.Rand) engine.CellSet {
	return tactics.MasterHider.Draw(rng).Cells().Cells()
}

func (p *submarinePlayer) Place(_ context.Context, turn Turn) (Decision, error) {
	move := engine.Move{Kind: engine.Place, Player: turn.View.You, Board: p.hide(turn.Rand)}
	return Decision{Move: move, Source: p.name}, nil
}

func (p *submarinePlayer) Move(_ context.Context, turn Turn) (Decision, error) {
	position := layouts.PositionOf(turn.View.Seen)
	if position.Open() == 0 {
		return Decision{}, engine.Errorf(engine.WrongPhase, "every cell has been shot")
	}
	move := engine.Move{Kind: engine.Shoot, Player: turn.View.You, Cell: layouts.CellAt(p.shoot(position, turn.Rand))}
	return Decision{Move: move, Source: p.name}, nil
}

// Conclude is never forced: in Submarine a known fleet must still be hit.
func (*submarinePlayer) Conclude(context.Context, Turn) (Decision, bool, error) {
	return Decision{}, false, nil
}
