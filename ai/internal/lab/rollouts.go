package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"periscope/ai/game"
)

type rolloutsCommand struct {
	Boards    `embed:""`
	Positions int `default:"100" help:"Positions, taken in turn from games of master, solver, density, hunt and random."`
	Rollouts  int `default:"200" help:"Rollouts after the shot, and as many after the best one."`
}

// A gauge compares estimates with rollouts, which are noisy themselves.
type gauge struct{ gaps, products sample }

// add takes two independent measurements. The mean product of their gaps is the estimate's own squared error.
func (g *gauge) add(estimate float64, measured [2]float64) {
	g.gaps.add(estimate - (measured[0]+measured[1])/2)
	g.products.add((estimate - measured[0]) * (estimate - measured[1]))
}

func (g *gauge) String() string {
	var absolute sample
	for _, gap := range g.gaps {
		absolute.add(math.Abs(gap))
	}
	return fmt.Sprintf("bias %v, mean absolute gap %.3f, root mean square error without the rollouts' noise %.3f",
		g.gaps, absolute.mean(), math.Sqrt(max(0, g.products.mean())))
}

// Run compares V and cost with rollouts of best known play. It leaves out the shots whose cost is known
// exactly: a best one, and one at a cell where no ship fits.
func (c rolloutsCommand) Run(rng *rand.Rand) error {
	players := []string{"master", "solver", "density", "hunt", "random"}
	var value, cost, fromValue gauge
	for len(cost.gaps) < c.Positions {
		d, v, err := c.next(rng)
		if err != nil {
			return err
		}
		name := players[len(cost.gaps)%len(players)]
		shots, seen, err := seek(v, seekerOf(d.Strategy(name), rng), rng)
		if err != nil {
			return err
		}
		i := rng.IntN(len(shots))
		outlook, err := v.(game.Sinker).Outlook(unpaced, seen[i])
		if err != nil {
			return err
		}
		cell := shots[i]
		if name == "master" || name == "solver" && outlook.Best.Has(cell) {
			// Their own shots are mostly best ones, so try another in their position.
			cell = game.AnyOf(seen[i].Open(), rng)
		}
		p := positionOf(v, seen[i])
		results := p.results(cell)
		if outlook.Best.Has(cell) || results[0].layouts == totalLayouts(results) {
			continue
		}
		var best, lost [2]float64
		for half := range 2 {
			best[half] = rollOut(p.results(game.AnyOf(outlook.Best, rng)), c.Rollouts/2, rng)
			lost[half] = rollOut(results, c.Rollouts/2, rng) - best[half]
		}
		value.add(outlook.Needed, best)
		cost.add(outlook.Cost(cell), lost)
		fromValue.add(rollOut(results, 0, rng)-p.needed, lost)
	}
	fmt.Printf("V: %v\ncost: %v\ncost by one step on V: %v\n", &value, &cost, &fromValue)
	return nil
}

// rollOut returns the mean shots needed from just before a shot that has these results, by n games of best
// known play. It starts from V and adds only V's errors along those games, which is unbiased and far less
// noisy than counting shots. The games are dealt to the results in proportion, and share their work.
func rollOut(results []position, n int, rng *rand.Rand) float64 {
	shots, total := 1.0, totalLayouts(results)
	dealt := rng.Float64()
	for _, p := range results {
		chance := p.layouts / total
		shots += chance * p.needed
		games := int(dealt+chance*float64(n)) - int(dealt)
		dealt += chance * float64(n)
		if games > 0 && !p.sunk {
			measured := rollOut(p.results(game.AnyOf(p.best(), rng)), games, rng)
			shots += float64(games) / float64(n) * (measured - p.needed)
		}
	}
	return shots
}
