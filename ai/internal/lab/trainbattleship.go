package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/luck"
	"periscope/ai/internal/battleship/tactics"
	"periscope/engine"
	"periscope/engine/battleship"
)

type trainBattleshipCommand struct {
	Rounds      int     `default:"10" help:"Times to refit the weights."`
	Games       int     `default:"4000" help:"Games of classic in a round."`
	Temperature float64 `default:"0.015" help:"How far below the best score a shot is still tried."`
}

// A choice is one shot of a training game.
type choice struct {
	stage int
	// deviation is the shot's features less their mean over all the candidates.
	deviation tactics.Features
	// cost is 1, plus the shots expected after the shot, less those expected before it.
	cost float64
}

// Run does policy iteration from the current weights. It regresses the shots that each
// choice saved on the deviation of its features.
func (c trainBattleshipCommand) Run(rng *rand.Rand) error {
	const (
		// A later choice's cost counts against an earlier one, discounted by this for each shot between.
		discount = 0.9
		// Each round keeps this fraction of the earlier rounds' evidence.
		memory = 0.85
		// The ridge keeps weights that have little evidence near their last values.
		ridge = 15
	)
	start, weights := opening(battleship.Presets()[0].Params), tactics.MasterWeights
	var fits [tactics.Stages]*regression
	for stage := range fits {
		fits[stage] = newRegression(len(weights[stage]))
	}
	for round := range c.Rounds {
		var costs sample
		for range c.Games {
			choices, err := c.play(start, &weights, rng)
			if err != nil {
				return err
			}
			var later, total float64
			for _, choice := range slices.Backward(choices) {
				later = choice.cost + discount*later
				total += choice.cost
				if choice.deviation != (tactics.Features{}) {
					fits[choice.stage].add(choice.deviation[:], -later)
				}
			}
			costs.add(total)
		}
		fmt.Printf("round %d: %v shots above the estimate, while exploring\n", round+1, costs)
		rows := make([][]float64, len(fits))
		for stage, fit := range fits {
			var err error
			if rows[stage], err = fit.solveNear(weights[stage][:], ridge); err != nil {
				return err
			}
			copy(weights[stage][:], rows[stage])
			fit.squares.ScaleSym(memory, fit.squares)
			fit.products.ScaleVec(memory, fit.products)
		}
		const declaration = "// MasterWeights has a row for each stage.\nvar MasterWeights = [Stages]Features"
		source := declaration + literal("%.3f", "{", "}", rows...)
		if err := writeWeights("battleship/tactics", "train-battleship", source); err != nil {
			return err
		}
	}
	return nil
}

type stageWeights = [tactics.Stages]tactics.Features

// play plays one training game. It uses approximate counts, which are ten times as fast.
func (c trainBattleshipCommand) play(p layouts.Position, weights *stageWeights, rng *rand.Rand) ([]choice, error) {
	fleet, err := layouts.Draw(game.Unpaced(context.Background()), p, rng)
	if err != nil {
		return nil, err
	}
	var choices []choice
	var candidates []tactics.Candidate
	for now := estimateAt(p); now.Afloat != 0; {
		var made choice
		cell := layouts.Best(now.Free.Minus(now.Hits), &now.Covering).Nth(0)
		if now.Chance(cell) < 1-1e-9 {
			candidates, made.stage = tactics.Candidates(candidates[:0], &now.Position, now.Counts)
			var chosen *tactics.Candidate
			chosen, made.deviation = c.explore(candidates, &weights[made.stage], rng)
			cell = chosen.Cell
		}
		// The chance of a hit is far better approximated than the ratio of two counts.
		chance, after := now.Chance(cell), now.After(cell, fleet)
		made.cost = 1 - now.shots
		var hitLayouts, hitShots float64
		for i, p := range now.Results(cell) {
			result := estimateAt(p)
			if i == 0 {
				if result.Layouts == 0 {
					chance = 1
				}
				made.cost += (1 - chance) * result.shots
			} else {
				hitLayouts += result.Layouts
				hitShots += result.Layouts * result.shots
			}
			if p == after {
				now = result
			}
		}
		made.cost += chance * hitShots / max(hitLayouts, math.SmallestNonzeroFloat64)
		choices = append(choices, made)
	}
	return choices, nil
}

// explore draws a candidate by a softmax of the scores.
func (c trainBattleshipCommand) explore(
	candidates []tactics.Candidate, weights *tactics.Features, rng *rand.Rand,
) (chosen *tactics.Candidate, deviation tactics.Features) {
	odds := make([]float64, len(candidates))
	for i := range odds {
		odds[i] = candidates[i].Score(weights) / c.Temperature
	}
	best := slices.Max(odds)
	for i := range odds {
		odds[i] = math.Exp(odds[i] - best)
	}
	total := floats.Sum(odds)
	rest := rng.Float64() * total
	for i := range candidates {
		if rest >= 0 {
			chosen = &candidates[i]
		}
		rest -= odds[i]
		floats.AddScaled(deviation[:], -odds[i]/total, candidates[i].Features[:])
	}
	floats.Add(deviation[:], chosen.Features[:])
	return chosen, deviation
}

// An estimate is a position, its rough counts, and the shots that it still needs.
type estimate struct {
	layouts.Position
	*layouts.Counts
	shots float64
}

func estimateAt(p layouts.Position) estimate {
	e := estimate{Position: p, Counts: layouts.Approximate(p)}
	if e.Layouts > 0 {
		terms := luck.Describe(&p, e.Counts)
		e.shots = terms.Shots(p.Touching)
	}
	return e
}

func opening(p battleship.Params) layouts.Position {
	size := engine.Size{Width: p.Width, Height: p.Height}
	return layouts.Position{Size: size, Touching: p.Touching, Afloat: layouts.FleetOf(p.Ships...), Free: size.Cells()}
}
