package main

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/tactics"
)

// An adversary draws layouts with odds that are exponential in the cost that its
// critic predicts. It keeps many Markov chains, each at its own temperature: cold
// ones find the costliest layouts, warm ones cover all that are above average.
type adversary struct {
	*critic
	chains [256]tactics.Fleet
	// temperatureScale multiplies every temperature.
	temperatureScale float64
}

func newAdversary(rng *rand.Rand) *adversary {
	a := &adversary{critic: newCritic(rng), temperatureScale: 1}
	for i := range a.chains {
		a.chains[i] = uniform.draw(rng)
	}
	return a
}

// draw advances one chain.
func (a *adversary) draw(rng *rand.Rand) tactics.Fleet {
	const coldest, warmest = 0.18, 1.0
	i, steps := rng.IntN(len(a.chains)), 20
	if rng.IntN(25) == 0 {
		// Restart, since a cold chain never leaves its local maximum.
		a.chains[i], steps = families[rng.IntN(len(families))].draw(rng), 5*steps
	}
	temperature := coldest * math.Pow(warmest/coldest, float64(i)/float64(len(a.chains)))
	a.chains[i] = a.metropolis(a.chains[i], steps, a.temperatureScale*temperature, rng)
	return a.chains[i]
}

// metropolis moves ships by the Metropolis rule. The temperature is in shots.
func (c *critic) metropolis(fleet tactics.Fleet, steps int, temperature float64, rng *rand.Rand) tactics.Fleet {
	cost := c.predict(fleet)
	for range steps {
		next := moveShip(fleet, rng)
		if nextCost := c.predict(next); cost-nextCost < temperature*rng.ExpFloat64() {
			fleet, cost = next, nextCost
		}
	}
	return fleet
}

// moveShip returns the fleet with one ship in a random free position.
func moveShip(fleet tactics.Fleet, rng *rand.Rand) tactics.Fleet {
	ship := rng.IntN(len(fleet))
	placements := tactics.AllPlacements[tactics.ShipKinds[ship]]
	for {
		if fleet[ship] = placements[rng.IntN(len(placements))]; fleet.Legal() {
			return fleet
		}
	}
}
