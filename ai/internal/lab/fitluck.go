package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/ai/internal/submarine/tactics"
)

type fitLuckCommand struct {
	Games int `default:"20000" help:"Games of solver to fit to."`
}

// Run regresses each game's shots on its luck, term by term, which gives the
// weights under which adjusted shots vary least.
func (c fitLuckCommand) Run(rng *rand.Rand) error {
	const terms = len(luck.Terms{})
	fit := newRegression(terms + 1)
	for range c.Games {
		ships := uniform.draw(rng).Cells()
		sums := [terms + 1]float64{terms: 1}
		var p layouts.Position
		for p.Hits != ships {
			slot := tactics.Solver(p, rng)
			shot := luck.TermsOf(p, slot, ships.Has(slot))
			floats.Add(sums[:terms], shot[:])
			p = p.With(slot, ships.Has(slot))
		}
		fit.add(sums[:], float64(p.Shots()))
	}
	weights, err := fit.solve(0.01)
	if err != nil {
		return err
	}
	fmt.Printf("solver needs %.2f shots\n", weights[terms])
	rows := slices.Collect(slices.Chunk(weights[:terms], terms/3))
	return writeWeights("submarine/luck", "fit-luck", "var weights = Terms"+literal("%.5g", "", "", rows...))
}
