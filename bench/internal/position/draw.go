package position

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

// PerGame is the most positions that are taken from one game. They lie far
// apart in it, so they are close to independent.
const PerGame = 3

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

// Draw plays a game on a board, and takes some of its positions with odds in
// proportion to their weight.
func Draw(ctx context.Context, start duel.Duel, rng *rand.Rand) ([]*Position, error) {
	candidates, err := Play(ctx, start, rng)
	if err != nil {
		return nil, err
	}
	weights, total := make([]float64, len(candidates)), 0.0
	for i, c := range candidates {
		weights[i] = c.Weight()
		total += weights[i]
	}
	// Systematic sampling: evenly spaced marks on the weights laid end to end.
	var taken []*Position
	spacing := total / PerGame
	mark, reached := rng.Float64()*spacing, 0.0
	for i, c := range candidates {
		if reached += weights[i]; mark >= reached {
			continue
		}
		for mark < reached {
			mark += spacing
		}
		taken = append(taken, c.Position())
	}
	// A test may end among a game's positions, and must not favour the early ones.
	rng.Shuffle(len(taken), func(i, j int) { taken[i], taken[j] = taken[j], taken[i] })
	return taken, nil
}

// Weight is in proportion to the odds that c is asked. It favours a high stake,
// and an early position, whose skill says more about the length of a game. The
// experiment in ../experiment compares it with other weights.
func (c Candidate) Weight() float64 {
	stake, open := c.Analysis.Stake(), float64(c.Analysis.Seen.Open().Len())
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
