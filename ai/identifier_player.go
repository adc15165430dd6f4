package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/internal/identifier/deduce"
	"periscope/engine"
	"periscope/engine/identifier"
)

// identifierSolver asks the cell whose answer carries the most information.
type identifierSolver struct{}

// identifierRandom asks any open cell. It concludes as the solver does, so the
// two differ only in their queries.
type identifierRandom struct{}

const (
	solverName = "solver"
	randomName = "random"
)

func (identifierSolver) Place(ctx context.Context, turn Turn) (Decision, error) {
	return placeIdentifier(ctx, turn, solverName)
}

func (identifierRandom) Place(ctx context.Context, turn Turn) (Decision, error) {
	return placeIdentifier(ctx, turn, randomName)
}

func (identifierSolver) Move(ctx context.Context, turn Turn) (Decision, error) {
	return moveIdentifier(ctx, turn, solverName, nearestEven)
}

func (identifierRandom) Move(ctx context.Context, turn Turn) (Decision, error) {
	return moveIdentifier(ctx, turn, randomName, func(seen engine.Seen, _ []float64) engine.CellSet { return seen.Open() })
}

func (identifierSolver) Conclude(ctx context.Context, turn Turn) (Decision, bool, error) {
	return concludeIdentifier(ctx, turn, solverName)
}

func (identifierRandom) Conclude(ctx context.Context, turn Turn) (Decision, bool, error) {
	return concludeIdentifier(ctx, turn, randomName)
}

func placeIdentifier(ctx context.Context, turn Turn, source string) (Decision, error) {
	board, err := drawIdentifierBoard(ctx, turn.View.Rules.(identifier.Rules), turn.Rand)
	if err != nil {
		return Decision{}, err
	}
	return Decision{Move: engine.Move{Kind: engine.Place, Player: turn.View.You, Board: board}, Source: source}, nil
}

func moveIdentifier(ctx context.Context, turn Turn, source string, candidates func(engine.Seen, []float64) engine.CellSet) (Decision, error) {
	p, err := posteriorOf(ctx, turn.View.PublicView)
	if err != nil {
		return Decision{}, err
	}
	move, forced := conclusion(p)
	if !forced {
		move = engine.Move{Kind: engine.Shoot, Cell: anyOf(candidates(turn.View.Seen, p.Chance), turn.Rand)}
	}
	move.Player = turn.View.You
	return Decision{Move: move, Source: source}, nil
}

func concludeIdentifier(ctx context.Context, turn Turn, source string) (Decision, bool, error) {
	p, err := posteriorOf(ctx, turn.View.PublicView)
	if err != nil {
		return Decision{}, false, err
	}
	move, forced := conclusion(p)
	if !forced {
		return Decision{}, false, nil
	}
	move.Player = turn.View.You
	return Decision{Move: move, Source: source}, true, nil
}

func posteriorOf(ctx context.Context, view engine.PublicView) (deduce.Posterior, error) {
	return deduce.Quick(ctx, view.Rules.(identifier.Rules), view.Seen)
}

// conclusion returns the move that a complete search has forced, if it has.
func conclusion(p deduce.Posterior) (move engine.Move, forced bool) {
	switch {
	case p.Impossible():
		return engine.Move{Kind: engine.Challenge}, true
	case !p.Only.Empty():
		return engine.Move{Kind: engine.Guess, Board: p.Only, Proved: true}, true
	}
	return engine.Move{}, false
}

func anyOf(cells engine.CellSet, rng *rand.Rand) engine.Cell { return cells.Nth(rng.IntN(cells.Len())) }
