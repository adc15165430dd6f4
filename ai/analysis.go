package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/engine"
)

// An Analysis is the posterior: what follows from the hits and misses seen.
//
//	Seen      engine.Seen     the position
//	Layouts   float64         the boards that fit; an estimate unless Exact, then 0 if unknown
//	Exact     bool
//	Chance    []float64       each cell's probability of a ship, by Size.Index
//	Worth     []float64       each open cell's chance or, in Identifier, its answer's bits
//	Best      engine.CellSet  the open cells that tie for the highest worth
//	Solution  engine.CellSet  the board, once it is proved that no other fits
//
// Its method Regret(c) is the worth given up by shooting c instead of a best cell.
// Skill(c) puts that on a scale where a best cell is 100 and the mean cell 0,
// and Stake() is the worth between those two.
type Analysis = game.Analysis

// Effort says how much work an analysis may take.
type Effort = game.Effort

// Quick is what the solver plays from. Thorough tries for the full count even
// where that takes seconds.
const (
	Quick    = game.Quick
	Thorough = game.Thorough
)

// Analyze returns the posterior of what has been seen, in any game. If no board
// fits, the error has the code inconsistent_board.
func Analyze(ctx context.Context, rules engine.Rules, seen engine.Seen, effort Effort) (Analysis, error) {
	v, err := game.Of(rules)
	if err != nil {
		return Analysis{}, err
	}
	return game.Analyze(ctx, v, seen, effort)
}

// DrawBoard returns a random board from the prior that the solver assumes.
func DrawBoard(ctx context.Context, rules engine.Rules, rng *rand.Rand) (engine.CellSet, error) {
	v, err := game.Of(rules)
	if err != nil {
		return engine.CellSet{}, err
	}
	move, err := v.RandomPlacement(ctx, rng)
	return move.Board, err
}

// WithWorkers caps the cores that one search under the context may use. The
// search asks for the cap each time it could fork, so a long one gives way when
// a server gets busy. Its results are the same under any cap.
func WithWorkers(ctx context.Context, workers func() int) context.Context {
	return game.WithWorkers(ctx, workers)
}

// Stream returns the n-th generator for one purpose under a seed. Streams are
// independent, so watching a player's shots tells nothing of its fleet.
func Stream(seed, purpose string, n int) *rand.Rand { return game.Stream(seed, purpose, n) }
