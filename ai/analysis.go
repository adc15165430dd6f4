package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/engine"
)

// Analyze returns the posterior of what has been seen, in any game. If no board fits, the error has the code
// inconsistent_board. A Player should call Setting.Analyze instead, so that a server can queue the work.
func Analyze(ctx context.Context, rules engine.Rules, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	v, err := games.Of(rules)
	if err != nil {
		return game.Analysis{}, err
	}
	return v.Analyze(game.Unpaced(ctx), seen, effort)
}

// An Analyzer computes the posterior that the solver would play from.
type Analyzer func(context.Context, game.Variant, engine.Seen) (game.Analysis, error)

// Analyze returns the posterior that the solver would play from, through s.Analyzer if that is set.
func (s Setting) Analyze(ctx context.Context, rules engine.Rules, seen engine.Seen) (game.Analysis, error) {
	v, err := games.Of(rules)
	if err != nil {
		return game.Analysis{}, err
	}
	if s.Analyzer != nil {
		return s.Analyzer(ctx, v, seen)
	}
	return v.Analyze(s.PacerFor(ctx), seen, game.Quick)
}

// PacerFor returns s.Pacer or, if that is nil, a pacer that stops when ctx ends.
func (s Setting) PacerFor(ctx context.Context) game.Pacer {
	if s.Pacer != nil {
		return s.Pacer
	}
	return game.Unpaced(ctx)
}

// DrawBoard returns a random board from the prior that the solver assumes.
func DrawBoard(ctx context.Context, rules engine.Rules, rng *rand.Rand) (engine.CellSet, error) {
	v, err := games.Of(rules)
	if err != nil {
		return engine.CellSet{}, err
	}
	move, err := v.RandomPlacement(game.Unpaced(ctx), rng)
	return move.Board, err
}
