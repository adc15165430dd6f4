package identifier

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/ai/internal/identifier/packing"
	"periscope/ai/internal/identifier/reason"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

const (
	// goalMargin is the queries that a player is allowed beyond the solver's.
	goalMargin = 2
	// goalSteps is the most search steps that working out the goal may take.
	goalSteps = 6_000_000_000
)

// drawRules completes p, drawing shapes that fit if the fleet is Random. It
// refuses parameters for which no board can be found.
func drawRules(pacer game.Pacer, p identifier.Params, rng *rand.Rand) (identifier.Rules, error) {
	var (
		shapes []polyomino.Shape
		err    error
	)
	if p.Fleet == identifier.Random {
		shapes, err = packing.Shapes(pacer, p, rng)
	} else {
		err = packing.Check(pacer, identifier.Rules{Params: p})
	}
	if err != nil {
		return identifier.Rules{}, err
	}
	return identifier.NewRules(p, shapes)
}

func (v variant) DrawShapes(pacer game.Pacer, rng *rand.Rand) (game.Deal, error) {
	rules, err := drawRules(pacer, v.rules.Params, rng)
	return game.Deal{Shapes: variant{rules}.Shapes()}, err
}

func (v variant) Deal(pacer game.Pacer, seed string) (game.Deal, error) {
	rules, err := drawRules(pacer, v.rules.Params, game.Stream(seed, "shapes", 0))
	if err != nil {
		return game.Deal{}, err
	}
	deal := game.Deal{Shapes: variant{rules}.Shapes()}
	if v.Duel() {
		return deal, nil
	}
	if rules.Difficulty != "" {
		deal.Hidden, deal.Clues, err = reason.Puzzle(pacer, rules, game.Stream(seed, "hidden", 0))
		return deal, err
	}
	if deal.Hidden, err = packing.Board(pacer, rules, game.Stream(seed, "hidden", 0)); err != nil {
		return game.Deal{}, err
	}
	if rules.Mode == identifier.Puzzle {
		deal.Clues, err = deduce.Clues(pacer, rules, deal.Hidden, game.Stream(seed, "clues", 0))
	} else {
		deal.Goal, err = goalFor(pacer, rules, deal.Hidden, seed, goalSteps)
	}
	if err != nil {
		return game.Deal{}, err
	}
	return deal, nil
}

func (v variant) Start(deal game.Deal) (game.Variant, engine.State, error) {
	v, err := withShapes(v.rules.Params, deal.Shapes)
	if err == nil && !v.Duel() {
		err = v.rules.CheckBoard(deal.Hidden)
	}
	return v, v.rules.Start(deal.Hidden, deal.Clues), err
}

func (v variant) Shapes() (drawn [][]string) {
	for _, shape := range v.rules.Shapes {
		drawn = append(drawn, shape.Rows())
	}
	return drawn
}

func withShapes(p identifier.Params, drawn [][]string) (variant, error) {
	shapes, err := identifier.ParseShapes(drawn)
	if err != nil {
		return variant{}, err
	}
	rules, err := identifier.NewRules(p, shapes)
	return variant{rules}, err
}

// goalFor returns the queries that the solver would need as Player 2, plus the margin.
func goalFor(pacer game.Pacer, rules identifier.Rules, hidden engine.CellSet, seed string, budget int64) (int, error) {
	seen := engine.Seen{Size: rules.Size()}
	var steps int64
	for queries := 0; steps <= budget; queries++ {
		p, err := deduce.Quick(pacer, rules, seen)
		if err != nil {
			return 0, err
		}
		if _, forced := conclusion(p); forced {
			return queries + goalMargin, nil
		}
		c := game.AnyOf(nearestEven(seen, p.Chance), game.Stream(seed, "move2", queries))
		seen = seen.With(c, hidden.Has(c))
		steps += p.Steps
	}
	return 0, engine.Errorf(engine.TooComplex,
		"working out the goal for %s on %v takes too long: try fewer or smaller shapes, "+
			"a smaller board, known shapes, or a duel",
		rules.Config(), rules.Size())
}
