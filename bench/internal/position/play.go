package position

import (
	"context"
	"math/rand/v2"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/engine"
)

// randomShares are the shares of random moves with which a game may be played.
var randomShares = []float64{0, 0.1, 0.25, 0.5}

// Play plays a game on a board, at a level of skill drawn for it, and returns
// the positions that could be asked.
func Play(ctx context.Context, d duel.Duel, rng *rand.Rand) ([]Candidate, error) {
	if err := d.PlaceRandomly(ctx, rng); err != nil {
		return nil, err
	}
	hunts, randomShare := rng.IntN(3) == 0, randomShares[rng.IntN(len(randomShares))]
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
	for seen := &d.Side(engine.Player1).Seen; d.Turn == engine.Player1 && seen.Hits.Len() < d.Variant.Rules().ShipCells()-1; {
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
