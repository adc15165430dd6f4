package ai

import (
	"context"
	"math/rand/v2"

	identifierai "periscope/ai/internal/identifier"
	"periscope/ai/internal/identifier/packing"
	"periscope/ai/internal/submarine"
	"periscope/engine"
	"periscope/engine/identifier"
)

// These names belong to one game each. Periscope itself reaches the same code
// through ai/game.

// CheckFeasible accepts rules only once it has found a legal board. It refuses
// a fleet that cannot exist or fit as invalid_parameters, with the reason, and
// one that its work budget cannot settle as too_complex. A Random fleet's
// shapes need not have been drawn yet.
func CheckFeasible(ctx context.Context, rules identifier.Rules) error {
	return packing.Check(ctx, rules)
}

// DrawRules completes p, drawing shapes that fit if the fleet is Random. It
// refuses what CheckFeasible refuses.
func DrawRules(ctx context.Context, p identifier.Params, rng *rand.Rand) (identifier.Rules, error) {
	return identifierai.DrawRules(ctx, p, rng)
}

// A Deal is all that is drawn for a game of Identifier before it starts.
type Deal struct {
	Rules identifier.Rules
	// Hidden is the board to find, except in a duel. Clues are a puzzle's empty
	// cells, which no other board fits.
	Hidden, Clues engine.CellSet
	// Goal is the queries to aim for in single mode.
	Goal int
}

// Prepare draws a game from a seed. It refuses what CheckFeasible refuses, and
// with too_complex a puzzle or a goal that its work budget does not reach.
func Prepare(ctx context.Context, p identifier.Params, seed string) (Deal, error) {
	rules, deal, err := identifierai.Deal(ctx, p, seed)
	return Deal{rules, deal.Hidden, deal.Clues, deal.Goal}, err
}

// Luck is the shots that chance added (or, below zero, saved) when a Submarine
// shot at c was a hit or a miss, where a is the analysis before the shot. Its
// mean is zero whichever cell is chosen, so a game's shots less its luck have
// the same mean as its shots, and vary less. That holds only for boards from
// DrawBoard.
func Luck(a Analysis, c engine.Cell, hit bool) float64 { return -submarine.Luck(a, c, hit) }
