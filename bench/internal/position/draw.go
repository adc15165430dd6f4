package position

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/engine"
)

// PerGame is the most positions that are taken from one game. They lie far
// apart in it, so they are close to independent.
const PerGame = 3

// randomShares are the shares of random moves with which a game may be played.
var randomShares = []float64{0, 0.1, 0.25, 0.5}

// Draw plays a game on a board, and takes some of its positions with odds in
// proportion to their weight.
func Draw(ctx context.Context, start duel.Duel, rng *rand.Rand) ([]*Position, error) {
	candidates, err := Play(ctx, start, rng)
	if err != nil {
		return nil, err
	}
	weights := make([]float64, len(candidates))
	total := 0.0
	for i, c := range candidates {
		weights[i] = c.Weight()
		total += weights[i]
	}
	// Systematic sampling: evenly spaced marks on the weights laid end to end.
	var taken []*Position
	spacing := total / PerGame
	mark := rng.Float64() * spacing
	reached := 0.0
	for i, c := range candidates {
		reached += weights[i]
		if mark >= reached {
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

// Play plays a game on a board, at a level of skill drawn for it, and returns
// the positions that could be asked.
func Play(ctx context.Context, d duel.Duel, rng *rand.Rand) ([]Candidate, error) {
	if err := d.PlaceRandomly(ctx, rng); err != nil {
		return nil, err
	}
	hunts := rng.IntN(3) == 0
	randomShare := randomShares[rng.IntN(len(randomShares))]
	var candidates []Candidate
	for d.Phase == engine.Battle && !d.Seen().Open().Empty() {
		if err := playOpponent(&d, rng); err != nil {
			return nil, err
		}
		a, err := d.Variant.Analyze(game.Unpaced(ctx), d.Seen(), game.Quick)
		if err != nil {
			return nil, err
		}
		c := Candidate{Duel: d, Analysis: a}
		if c.Kind, err = c.classify(ctx, rng); err != nil {
			return nil, err
		}
		if a.Exact && c.Weight() > 0 {
			candidates = append(candidates, c)
		}
		if c.settled() {
			break
		}
		choices := a.Best
		if rng.Float64() < randomShare {
			choices = a.Seen.Open()
		} else if hunts {
			choices = huntChoices(a.Seen)
		}
		if err := d.Shoot(engine.Player2, game.AnyOf(choices, rng)); err != nil {
			return nil, err
		}
	}
	return candidates, ctx.Err()
}

// playOpponent plays Player 1's turn, so that the player's own board looks as
// it would in a game. It stops one hit short of the end.
func playOpponent(d *duel.Duel, rng *rand.Rand) error {
	seen := &d.Side(engine.Player1).Seen
	for d.Turn == engine.Player1 && seen.Hits.Len() < d.Variant.Rules().ShipCells()-1 {
		if err := d.Shoot(engine.Player1, game.AnyOf(huntChoices(*seen), rng)); err != nil {
			return err
		}
	}
	return nil
}

func huntChoices(seen engine.Seen) engine.CellSet {
	if beside := BesideHits(seen); !beside.Empty() {
		return beside
	}
	return seen.Open()
}
