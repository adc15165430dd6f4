package finding

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"periscope/bench/internal/journal"
)

const (
	// cheatAlpha is ten times stricter, because this finding alleges cheating.
	cheatAlpha = habitAlpha / 10
	// A player's ratio of hits to expected hits must exceed the solver's by one of these factors.
	// Boards from a file get the wider margin: they need not follow the prior, so an honest
	// player can beat the expectation on them.
	drawnMargin, listedMargin = 1.05, 1.5
	// likeliestBoard is an allowance: the true board may be this many times likelier than average.
	likeliestBoard = 4
)

// Knowledge compares a player's hits with the sum of its cells' chances. For any player
// that uses only what it is shown, the two have the same mean.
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
		k.expected += m.Chance
		k.variance += m.Chance * (1 - m.Chance)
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
	const advice = " Try a seed that it has not met."
	noise := distuv.UnitNormal.Quantile(1-cheatAlpha) * math.Sqrt(k.variance)
	if k.hits > margin*k.expected && k.hits-k.expected > noise {
		detail := fmt.Sprintf("It seems to know the boards: it hit %.0f times, "+
			"where an honest player would hit about %.0f with the same cells.", k.hits, k.expected)
		return []Finding{{KnowsTheBoards, detail + advice}}
	}
	if k.rightGuesses > 1 && (distuv.Poisson{Lambda: k.expectedGuesses}).Survival(k.rightGuesses-1) < cheatAlpha {
		detail := fmt.Sprintf("It seems to know the boards: it guessed %.0f while many still fitted, "+
			"where an honest player would get %.1f at most.", k.rightGuesses, k.expectedGuesses)
		return []Finding{{KnowsTheBoards, detail + advice}}
	}
	return nil
}
