package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"periscope/ai/game"
	"periscope/ai/internal/battleship"
	"periscope/ai/internal/battleship/luck"
	"periscope/ai/internal/submarine"
	subluck "periscope/ai/internal/submarine/luck"
	"periscope/engine"
)

type fitLuckCommand struct {
	Games int `default:"5000" help:"Games to fit to."`
}

func (c fitLuckCommand) Run(rng *rand.Rand) error {
	const terms = len(subluck.Terms{})
	v, err := submarine.Definition.New(nil)
	if err != nil {
		return err
	}
	fit := newValueFit(terms + len(subluck.CostTerms{}))
	for range c.Games {
		if err := fit.addGame(submarine.Definition, v, 1, rng); err != nil {
			return err
		}
	}
	weights, err := fit.solve(nil, 0.05)
	if err != nil {
		return err
	}
	source := declare("weights", "Terms", weights[:terms], 3) + declare("costWeights", "CostTerms", weights[terms:], 3)
	return writeWeights("submarine/luck", "fit-luck", source)
}

type fitBattleshipLuckCommand struct {
	Rounds int `default:"100" help:"Each round is 12 games of the presets, and 12 on random boards."`
}

func (c fitBattleshipLuckCommand) Run(rng *rand.Rand) error {
	const terms = len(luck.Terms{})
	const all = terms + len(luck.CostTerms{})
	d := battleship.Definition
	classic, seaBattle, quick := d.Presets[0].Params, d.Presets[1].Params, d.Presets[2].Params
	fits := map[bool]*valueFit{false: newValueFit(all), true: newValueFit(all)}
	for round := range c.Rounds {
		mix := append(slices.Repeat([]game.Params{classic}, 9), quick, quick, quick)
		// Sea battle takes as long as the rest of a round.
		if round%4 == 0 {
			mix[len(mix)-1] = seaBattle
		}
		presets := len(mix)
		for range 12 {
			mix = append(mix, randomBoard(rng))
		}
		for i, params := range mix {
			v, err := d.New(params)
			if err != nil {
				return err
			}
			weight := 1.0
			if i >= presets {
				// Errors grow with the board, and must not outweigh those of the presets.
				weight = min(0.4, 30/float64(v.Rules().Size().Area()))
			}
			if err := fits[game.Get(params, "touching", true)].addGame(d, v, weight, rng); err != nil {
				return err
			}
		}
	}
	// There are fewer games with ships apart, so those weights are drawn towards the others.
	var source strings.Builder
	var weights []float64
	for i, name := range []string{"touching", "apart"} {
		var err error
		if weights, err = fits[i == 0].solve(weights, 0.3); err != nil {
			return err
		}
		source.WriteString(declare(name+"Weights", "Terms", weights[:terms], 2))
		source.WriteString(declare(name+"CostWeights", "CostTerms", weights[terms:], 4))
	}
	return writeWeights("battleship/luck", "fit-battleship-luck", source.String())
}

// randomBoard returns legal parameters. It favours small boards and fleets, which are quick to count.
func randomBoard(rng *rand.Rand) game.Params {
	for {
		side := func() int { return 5 + min(rng.IntN(11), rng.IntN(11)) }
		shortest := 1 + rng.IntN(3)
		ships := make([]int, 1+min(rng.IntN(7), rng.IntN(7)))
		for i := range ships {
			ships[i] = shortest + min(rng.IntN(8-shortest), rng.IntN(8-shortest))
		}
		params := game.Params{"width": side(), "height": side(), "ships": ships, "touching": rng.IntN(3) == 0}
		if v, err := battleship.Definition.New(params); err == nil && v.Check(unpaced) == nil {
			return params
		}
	}
}

func declare(name, kind string, weights []float64, cases int) string {
	rows := slices.Collect(slices.Chunk(weights, len(weights)/cases))
	return "var " + name + " = " + kind + literal("%.4g", "", "", rows...)
}

// A valueFit finds the weights of V and of cost together, by least-squares temporal differences, LSTD(λ).
// Each shot of any player gives one equation:
//
//	V(before) + cost = 1 + the mean of V over the shot's results
//
// A best shot has no cost, which makes V the shots that best play needs.
type valueFit struct {
	left  *mat.Dense
	right *mat.VecDense
}

func newValueFit(terms int) *valueFit {
	return &valueFit{mat.NewDense(terms, terms, nil), mat.NewVecDense(terms, nil)}
}

// addGame plays a game that mixes best shots with weaker ones, and adds its equations.
func (f *valueFit) addGame(d *game.Definition, v game.Variant, weight float64, rng *rand.Rand) error {
	// An error in a later equation counts against an earlier shot, discounted by this for each shot between.
	const lambda = 0.85
	n := f.right.Len()
	trace := make([]float64, n)
	weakShare := []float64{0, 0.3, 0.6, 0.6, 0.95}[rng.IntN(5)]
	weak := weakSeeker(d, v, rng)
	_, _, err := seek(v, func(view engine.PublicView) (engine.Cell, error) {
		p := positionOf(v, view.Seen)
		if p.layouts == 0 {
			return seekerOf(d.Strategy("density"), rng)(view)
		}
		cell := game.AnyOf(p.best(), rng)
		row := make([]float64, n)
		copy(row, p.terms)
		if rng.Float64() < weakShare {
			var err error
			if cell, err = weak(view); err != nil {
				return cell, err
			}
			if !p.best().Has(cell) {
				copy(row[len(p.terms):], p.costTerms(cell))
			}
		}
		results := p.results(cell)
		total := totalLayouts(results)
		if total == results[0].layouts {
			// A certain miss costs one shot and changes nothing, so it has nothing to teach.
			return cell, nil
		}
		if results[0].layouts == 0 {
			clear(row[len(p.terms):]) // A certain hit costs nothing.
		}
		floats.Scale(lambda, trace)
		floats.Add(trace, row)
		for _, result := range results {
			floats.AddScaled(row[:len(result.terms)], -result.layouts/total, result.terms)
		}
		f.left.RankOne(f.left, weight, mat.NewVecDense(n, trace), mat.NewVecDense(n, row))
		f.right.AddScaledVec(f.right, weight, mat.NewVecDense(n, trace))
		return cell, nil
	}, rng)
	return err
}

// weakSeeker returns a built-in player, or one that draws each cell in proportion to a power of its chance.
func weakSeeker(d *game.Definition, v game.Variant, rng *rand.Rand) seeker {
	if rng.IntN(2) == 0 {
		return seekerOf(d.Strategy([]string{"density", "hunt", "hunt", "random"}[rng.IntN(4)]), rng)
	}
	power := []float64{1, 2, 5}[rng.IntN(3)]
	return func(view engine.PublicView) (drawn engine.Cell, err error) {
		a, err := v.Analyze(unpaced, view.Seen, game.Quick)
		if err != nil {
			return drawn, err
		}
		total := 0.0
		for c := range view.Seen.Open().All() {
			odds := math.Pow(a.ChanceAt(c), power)
			total += odds
			if rng.Float64()*total < odds {
				drawn = c
			}
		}
		return drawn, nil
	}
}

// solve returns the weights. The ridge penalty pulls those with little evidence towards near, or zero.
func (f *valueFit) solve(near []float64, ridge float64) ([]float64, error) {
	left, right := mat.DenseCopyOf(f.left), mat.VecDenseCopyOf(f.right)
	for i := range right.Len() {
		left.Set(i, i, left.At(i, i)+ridge)
	}
	for i, weight := range near {
		right.SetVec(i, right.AtVec(i)+ridge*weight)
	}
	var weights mat.VecDense
	err := weights.SolveVec(left, right)
	return weights.RawVector().Data, err
}
