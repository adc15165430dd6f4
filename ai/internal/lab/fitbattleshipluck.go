package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/luck"
	"periscope/ai/internal/battleship/tactics"
	"periscope/engine"
	"periscope/engine/battleship"
)

type fitBattleshipLuckCommand struct {
	Rounds int `default:"40" help:"Each round is 30 games, of seven variants."`
}

// Run regresses the adjusted shots remaining in master's games on each position's
// terms. The adjustment uses the current weights, so a second run fits better.
func (c fitBattleshipLuckCommand) Run(rng *rand.Rand) error {
	presets := battleship.Presets()
	mix := []struct {
		battleship.Params
		games int
	}{
		{presets[0].Params, 15}, {presets[1].Params, 2}, {presets[2].Params, 5},
		{battleship.Params{Width: 14, Height: 12, Ships: []int{7, 5, 3, 2}, Touching: true}, 1},
		{battleship.Params{Width: 7, Height: 8, Ships: []int{3, 3, 2, 1, 1}, Touching: true}, 2},
		{battleship.Params{Width: 9, Height: 9, Ships: []int{5, 4, 3, 2}}, 2},
		{battleship.Params{Width: 7, Height: 7, Ships: []int{3, 2, 2, 1, 1, 1}}, 3},
	}
	const terms = len(luck.Terms{})
	fits := map[bool]*regression{false: newRegression(terms), true: newRegression(terms)}
	for _, variant := range mix {
		var shots sample
		for range c.Rounds * variant.games {
			adjusted, err := addGame(fits[variant.Touching], opening(variant.Params), rng)
			if err != nil {
				return err
			}
			shots.add(adjusted)
		}
		fmt.Printf("%v: %v adjusted shots, which deviate by %.2f\n", variant.Params, shots, shots.deviation())
	}
	var source strings.Builder
	for i, name := range []string{"touchingWeights", "apartWeights"} {
		weights, err := fits[i == 0].solve(0.1)
		if err != nil {
			return err
		}
		source.WriteString("var " + name + " = Terms" + literal("%.4g", "", "", weights[:terms/2], weights[terms/2:]))
	}
	return writeWeights("battleship/luck", "fit-battleship-luck", source.String())
}

// addGame adds each position of a game to fit, and returns its adjusted shots.
func addGame(fit *regression, p layouts.Position, rng *rand.Rand) (shots float64, err error) {
	pacer := game.Unpaced(context.Background())
	fleet, err := layouts.Draw(pacer, p, rng)
	if err != nil {
		return 0, err
	}
	var positions []luck.Terms
	var shotsBefore []float64
	for p.Afloat != 0 {
		counts, err := layouts.CachedCount(pacer, p, game.Quick)
		if err != nil {
			return 0, err
		}
		positions = append(positions, luck.Describe(&p, counts))
		shotsBefore = append(shotsBefore, shots)
		cell := game.AnyOf(tactics.MasterBy(p, p.Free.Minus(p.Hits), counts), rng)
		after := p.After(cell, fleet)
		saved, err := luck.Of(pacer, p, cell, after)
		if err != nil {
			return 0, err
		}
		p = after
		shots = shots + 1 + saved
	}
	for i := range positions {
		fit.add(positions[i][:], shots-shotsBefore[i])
	}
	return shots, nil
}

func opening(p battleship.Params) layouts.Position {
	size := engine.Size{Width: p.Width, Height: p.Height}
	return layouts.Position{Size: size, Touching: p.Touching, Afloat: layouts.FleetOf(p.Ships...), Free: size.Cells()}
}
