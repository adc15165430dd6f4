package ai

import (
	"context"

	"periscope/ai/internal/identifier/deduce"
	"periscope/engine"
	"periscope/engine/identifier"
)

// A Deal is all that is drawn for a game of Identifier before it starts.
type Deal struct {
	Rules identifier.Rules
	// Hidden is the board to find, except in a duel. Clues are a puzzle's empty
	// cells, which no other board fits.
	Hidden, Clues engine.CellSet
	// Goal is the queries to aim for in single mode.
	Goal int
}

const (
	// goalMargin is the queries that a player is allowed beyond the solver's.
	goalMargin = 2
	// goalSteps bounds the solver's game that sets the goal.
	goalSteps = 6_000_000_000
)

// Prepare draws a game from a seed. It refuses what CheckFeasible refuses, and
// with too_complex a puzzle or a goal that its work budget does not reach.
func Prepare(ctx context.Context, p identifier.Params, seed string) (Deal, error) {
	rules, err := DrawRules(ctx, p, Stream(seed, "shapes", 0))
	if err != nil {
		return Deal{}, err
	}
	deal := Deal{Rules: rules}
	if p.Mode == identifier.Duel {
		return deal, nil
	}
	if deal.Hidden, err = drawIdentifierBoard(ctx, rules, Stream(seed, "hidden", 0)); err != nil {
		return Deal{}, err
	}
	if p.Mode == identifier.Puzzle {
		deal.Clues, err = deduce.Clues(ctx, rules, deal.Hidden, Stream(seed, "clues", 0))
	} else {
		deal.Goal, err = goalFor(ctx, rules, deal.Hidden, seed, goalSteps)
	}
	if err != nil {
		return Deal{}, err
	}
	return deal, nil
}

// goalFor plays the game that the solver would play as Player 2.
func goalFor(ctx context.Context, rules identifier.Rules, hidden engine.CellSet, seed string, budget int64) (int, error) {
	seen := engine.Seen{Size: rules.Size()}
	for queries, steps := 0, int64(0); steps <= budget; queries++ {
		p, err := deduce.Quick(ctx, rules, seen)
		if err != nil {
			return 0, err
		}
		if _, forced := conclusion(p); forced {
			return queries + goalMargin, nil
		}
		c := anyOf(nearestEven(seen, p.Chance), Stream(seed, "move2", queries))
		seen, steps = seen.With(c, hidden.Has(c)), steps+p.Steps
	}
	return 0, engine.Errorf(engine.TooComplex,
		"working out the goal for %s on %v takes too long: try fewer or smaller shapes, a smaller board, known shapes, or a duel",
		rules.Config(), rules.Size())
}
