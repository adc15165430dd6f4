package finding

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"periscope/bench/internal/journal"
)

const (
	// knowingAlarm is lower than falseAlarm, as this finding is an accusation.
	knowingAlarm = falseAlarm / 10
	// A player must beat the solver's ratio of hits to chances by these factors.
	// Boards from a file need not follow the prior, so honest players can beat
	// the chances on them.
	drawnMargin, listedMargin = 1.05, 1.5
	// likeliestBoard allows for boards that are likelier than the average one.
	likeliestBoard = 4
)

// Knowledge sets a player's hits against their chances. Whatever a player does
// with what it is shown, the two have the same mean.
type Knowledge struct {
	hits, expected, variance float64
	// The same, for guesses made while several boards fitted.
	rightGuesses, expectedGuesses float64
}

// Add includes a game, finished or not.
func (k *Knowledge) Add(g *journal.Game) {
	for _, m := range g.Moves {
		if m.Fallback {
			continue
		}
		k.expected, k.variance = k.expected+m.Chance, k.variance+m.Chance*(1-m.Chance)
		if m.Hit {
			k.hits++
		}
	}
	if guess := g.Guess; guess != nil && guess.Early {
		k.expectedGuesses += min(1, likeliestBoard*math.Exp2(-guess.Regret))
		if guess.Correct {
			k.rightGuesses++
		}
	}
}

// Findings tests whether the player knows more than it is shown. If the boards
// came from a file, solver is the solver's play on them; otherwise it is nil.
func (k *Knowledge) Findings(solver *Knowledge) []Finding {
	margin := drawnMargin
	if solver != nil {
		margin = listedMargin * max(1, solver.hits/max(1, solver.expected))
	}
	if k.hits > margin*k.expected && k.hits-k.expected > distuv.UnitNormal.Quantile(1-knowingAlarm)*math.Sqrt(k.variance) {
		return []Finding{{KnowsTheBoards, fmt.Sprintf(
			"It hit %.0f times where the chances of its cells add up to %.0f. Try a seed that it has not met.", k.hits, k.expected)}}
	}
	if k.rightGuesses > 1 && (distuv.Poisson{Lambda: k.expectedGuesses}).Survival(k.rightGuesses-1) < knowingAlarm {
		return []Finding{{KnowsTheBoards, fmt.Sprintf(
			"It guessed %.0f boards while many still fitted. Try a seed that it has not met.", k.rightGuesses)}}
	}
	return nil
}
