package position

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// The positions of the task "shot" come from games of players of mixed skill. A position's stake is the
// best cell's worth less the mean worth of its open cells. Its odds of being asked are in proportion to
// its stake, and to the square of its number of open cells. On the stand-ins of ../experiment, sharper
// odds saved a few calls, but put fewer pairs of players in the order of their mean shots.

const (
	// PerGame is the most positions that are taken from one game. They lie far
	// apart in it, so they are close to independent.
	PerGame = 3
	// declareStake is about half the stake of a typical query.
	declareStake = 0.3
)

// boosts multiply the odds of the kinds that would be too rare to report on.
// A run of an earlier release is extended with the boosts that it began with.
var (
	boosts         = map[string]float64{Search: 4, Certain: 2, Declare: 6}
	releasedBoosts = map[string]float64{Search: 4, Certain: 2}
)

// randomShares are the shares of random moves with which a game may be played.
var randomShares = []float64{0, 0.1, 0.25, 0.5}

// DrawShots plays a game on a board, and returns some of its positions that the selection allows.
// An empty selection draws as an earlier release did, with an exact analysis at every move.
func DrawShots(ctx context.Context, start duel.Duel, s journal.Selection, rng *rand.Rand) ([]*Position, error) {
	released := s.Task == ""
	_, guesses := start.Variant.(game.Deducer)
	g := sourceGame{
		Duel:  start,
		rng:   rng,
		split: s.Split,
		rough: !released && !guesses && start.Variant.Cost(game.Moving) != game.Instant,
		blind: !released && guesses,
	}
	candidates, err := g.play(ctx)
	if err != nil {
		return nil, err
	}
	var chosen []Candidate
	if released {
		chosen = sample(candidates, releasedBoosts, rng)
	} else {
		unwanted := func(c Candidate) bool { return SplitOf(c.Analysis.Seen) != s.Split || !g.rough && !c.selected(s) }
		chosen = sample(slices.DeleteFunc(candidates, unwanted), boosts, rng)
	}
	var taken []*Position
	for _, c := range chosen {
		if g.rough {
			if c, err = analyze(ctx, c.Duel, rng); err != nil {
				return nil, err
			}
		}
		if c.askable() && c.selected(s) {
			taken = append(taken, c.Position())
		}
	}
	// A test may end among a game's positions, and must not favour the early ones.
	rng.Shuffle(len(taken), func(i, j int) { taken[i], taken[j] = taken[j], taken[i] })
	return taken, nil
}

func (c Candidate) askable() bool { return c.Analysis.Exact && c.weight(nil) > 0 }

// weight is in proportion to the odds that c is asked.
func (c Candidate) weight(boosts map[string]float64) float64 {
	stake := c.Analysis.Stake()
	open := float64(c.Analysis.Seen.Open().Len())
	if c.Kind == Declare {
		stake = declareStake
	}
	return stake * open * open * cmp.Or(boosts[c.Kind], 1)
}

// sample is systematic sampling: evenly spaced marks on the weights laid end to end.
func sample(candidates []Candidate, boosts map[string]float64, rng *rand.Rand) (taken []Candidate) {
	weights := make([]float64, len(candidates))
	total := 0.0
	for i, c := range candidates {
		weights[i] = c.weight(boosts)
		total += weights[i]
	}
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
		taken = append(taken, c)
	}
	return taken
}

// A sourceGame is played for its positions. Exact analyses are most of its cost, and it has two ways to save them.
type sourceGame struct {
	duel.Duel
	rng *rand.Rand
	// split is the one whose positions are wanted, or empty for both.
	split string
	// rough plays and weighs positions by density, so that only those that are taken need an analysis.
	rough bool
	// blind plays with no analysis while the boards are probably too many to count.
	blind bool
}

// play plays at a level of skill drawn for the game, and returns the positions that could be asked.
func (g *sourceGame) play(ctx context.Context) (candidates []Candidate, err error) {
	if err := g.PlaceRandomly(ctx, g.rng); err != nil {
		return nil, err
	}
	hunts := g.rng.IntN(3) == 0
	randomShare := randomShares[g.rng.IntN(len(randomShares))]
	hitsToFind := 0
	if g.blind {
		hitsToFind = g.Variant.Rules().ShipCells() / 3
	}
	for g.Phase == engine.Battle && !g.Seen().Open().Empty() {
		if err := playOpponent(&g.Duel, g.rng); err != nil {
			return nil, err
		}
		choices := huntChoices(g.Seen())
		if hits := g.Seen().Hits.Len(); hits >= hitsToFind {
			c, err := g.examine(ctx)
			if err != nil {
				return nil, err
			}
			if g.rough || c.askable() {
				candidates = append(candidates, c)
			}
			// A game goes on past its solution until it gives the split a board to declare.
			if c.settled() && (g.split == "" || SplitOf(g.Seen()) == g.split) {
				break
			}
			if g.blind && !c.Analysis.Exact {
				hitsToFind = min(hits+2, g.Variant.Rules().ShipCells())
			}
			if !hunts && !c.settled() {
				choices = c.Analysis.Best
			}
		}
		if g.rng.Float64() < randomShare {
			choices = g.Seen().Open()
		}
		if err := g.Shoot(engine.Player2, game.AnyOf(choices, g.rng)); err != nil {
			return nil, err
		}
	}
	return candidates, ctx.Err()
}

func (g *sourceGame) examine(ctx context.Context) (Candidate, error) {
	if !g.rough {
		return analyze(ctx, g.Duel, g.rng)
	}
	seen := g.Seen()
	chances := density(ctx, g.Variant, seen, playingFactor)
	c := Candidate{Duel: g.Duel, Kind: Follow}
	c.Analysis = game.Analysis{Seen: seen, Chance: chances, Worth: chances, Best: Highest(seen, chances)}
	if BesideHits(seen).Empty() {
		c.Kind = Search
	}
	return c, nil
}

func analyze(ctx context.Context, d duel.Duel, rng *rand.Rand) (c Candidate, err error) {
	c.Duel = d
	if c.Analysis, err = d.Variant.Analyze(game.Unpaced(ctx), d.Seen(), game.Quick); err != nil {
		return c, err
	}
	c.Kind, err = c.classify(ctx, rng)
	return c, err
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
