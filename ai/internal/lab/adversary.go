package main

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/tactics"
)

// An adversary hides by odds that are exponential in what its critic expects a
// layout to cost. It keeps many walks through the layouts, each at its own
// temperature: cold ones seek the very worst, warm ones press on everything
// that is above the usual.
type adversary struct {
	*critic
	walks [256]tactics.Fleet
	// warmth scales every temperature.
	warmth float64
}

func newAdversary(rng *rand.Rand) *adversary {
	a := &adversary{critic: newCritic(rng), warmth: 1}
	for i := range a.walks {
		a.walks[i] = uniform.draw(rng)
	}
	return a
}

// draw takes one walk a little further.
func (a *adversary) draw(rng *rand.Rand) tactics.Fleet {
	const coldest, warmest = 0.18, 1.0
	i, steps := rng.IntN(len(a.walks)), 20
	if rng.IntN(25) == 0 {
		// A cold walk would never leave its hill.
		a.walks[i], steps = families[rng.IntN(len(families))].draw(rng), 5*steps
	}
	temperature := coldest * math.Pow(warmest/coldest, float64(i)/float64(len(a.walks)))
	a.walks[i] = a.walk(a.walks[i], steps, a.warmth*temperature, rng)
	return a.walks[i]
}

// walk moves ships by Metropolis's rule. The temperature is in shots.
func (c *critic) walk(fleet tactics.Fleet, steps int, temperature float64, rng *rand.Rand) tactics.Fleet {
	cost := c.expect(fleet)
	for range steps {
		next := moveShip(fleet, rng)
		if nextCost := c.expect(next); cost-nextCost < temperature*rng.ExpFloat64() {
			fleet, cost = next, nextCost
		}
	}
	return fleet
}

// moveShip returns the fleet with one ship in a random free berth.
func moveShip(fleet tactics.Fleet, rng *rand.Rand) tactics.Fleet {
	ship := rng.IntN(len(fleet))
	berths := tactics.AllBerths[tactics.ShipKinds[ship]]
	for {
		if fleet[ship] = berths[rng.IntN(len(berths))]; fleet.Legal() {
			return fleet
		}
	}
}
