package position

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

const (
	// declareStake is about half the stake of a typical query.
	declareStake = 0.3
	// tangledBelow is the skill under which a cell counts as the wrong one.
	tangledBelow = 90
)

// boosts multiply the odds of the kinds that would be too rare to report on.
var boosts = map[string]float64{Search: 4, Certain: 2}

// A Candidate is a position that came up in a game, and whose posterior is exact.
type Candidate struct {
	Duel     duel.Duel
	Analysis game.Analysis
	Kind     string
}

// Weight is in proportion to the odds that c is asked. It favours a high stake,
// and an early position, whose skill says more about the length of a game.
func (c Candidate) Weight() float64 {
	stake := c.Analysis.Stake()
	open := float64(c.Analysis.Seen.Open().Len())
	if c.Kind == Declare {
		stake = declareStake
	}
	return stake * open * open * cmp.Or(boosts[c.Kind], 1)
}

// settled reports whether the game is one of guessing, and one board is left.
func (c Candidate) settled() bool {
	_, guesses := c.Duel.Variant.(game.Deducer)
	return guesses && !c.Analysis.Solution.Empty()
}

// Position returns c as a question.
func (c Candidate) Position() *Position {
	own := c.Duel.Side(engine.Player2)
	saved := journal.Position{
		Kind: c.Kind, Board: c.Duel.Board(), Own: c.Duel.Layout(own.Ships, own.Fleet), Heat: journal.Heat(c.Analysis),
		Shots: journal.CellsOf(own.Seen.Known()), Attack: journal.CellsOf(c.Duel.Side(engine.Player1).Seen.Known()),
	}
	for cell := range own.Seen.Open().All() {
		reward := 0.0
		if c.Kind != Declare {
			reward = stats.Round(c.Analysis.Skill(cell))
		}
		saved.Rewards = append(saved.Rewards, reward)
	}
	return newPosition(saved, c.Duel)
}

func (c Candidate) classify(ctx context.Context, rng *rand.Rand) (string, error) {
	a := c.Analysis
	if c.settled() {
		return Declare, nil
	}
	if _, sinks := c.Duel.Variant.(game.Sinker); sinks && slices.Max(a.Worth) >= 1 {
		return Certain, nil
	}
	if density := densityOf(c.Duel); density != nil {
		move, err := density.Move(game.Unpaced(ctx), viewOf(c.Duel), rng)
		if err != nil || a.Skill(move.Cell) < tangledBelow {
			return Tangled, err
		}
	}
	if BesideHits(a.Seen).Empty() {
		return Search, nil
	}
	return Follow, nil
}

// densityOf returns the game's player that counts each ship on its own, or nil.
func densityOf(d duel.Duel) game.Strategy {
	definition, err := ai.Games().Find(d.Variant.Rules().Game())
	if err != nil {
		return nil
	}
	return definition.Strategy("density")
}

func viewOf(d duel.Duel) engine.PublicView {
	return d.View(d.Variant.Rules(), engine.Player2).PublicView
}
