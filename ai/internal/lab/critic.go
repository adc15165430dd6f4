package main

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// A critic learns from games what each layout costs a seeker: the whole board,
// less the shots that each ship spares it in the games where that ship is the
// last one afloat. Each ship's part comes from how its outermost cell looks
// among the other twelve, which is how the seeker then sees it.
type critic struct {
	*optimiser
	// games holds the latest games, and watched counts them all.
	games   [16_000]game
	watched int
	passes  [len(tactics.Fleet{})]tactics.Pass
	traits  [len(tactics.Fleet{})][]tactics.Signal
}

// criticDecay lets a critic forget what the seeker no longer does.
const criticDecay = 0.05

type game struct {
	fleet tactics.Fleet
	shots float64
}

func newCritic(rng *rand.Rand) *critic {
	network := tactics.NewNetwork(tactics.Traits+int(tactics.Kinds), 64, 16)
	network.Scramble(rng)
	// A typical game leaves ten cells unshot, and a 1x1 ship ends most games.
	*network.Bias() = tactics.Outputs{tactics.Square: 0.3, tactics.Line: 0.5, tactics.Domino: 0.8, tactics.Single: 3.5}
	return &critic{optimiser: newOptimiser(network, 0.1)}
}

// spared estimates one ship's part, and keeps the pass for correct.
func (c *critic) spared(network *tactics.Network, ship int, others *tactics.Chart, slot int) float64 {
	kind := tactics.ShipKinds[ship]
	c.traits[ship] = append(others.Describe(c.traits[ship][:0], slot), tactics.Signal{Index: tactics.Traits + int32(kind), Value: 1})
	return float64(c.passes[ship].Forward(network, c.traits[ship])[kind])
}

// correct adds the gradient of an error in the last estimate for a ship.
func (c *critic) correct(ship int, excess float64) {
	var factors tactics.Outputs
	factors[tactics.ShipKinds[ship]] = float32(excess)
	c.passes[ship].Backward(c.network, factors, c.slope)
}

// expect estimates a layout's shots.
func (c *critic) expect(fleet tactics.Fleet) float64 { return c.cost(c.settled, fleet) }

func (c *critic) cost(network *tactics.Network, fleet tactics.Fleet) float64 {
	shots := float64(layouts.Board.Len())
	for ship, cells := range fleet {
		outermost := cells.First()
		for slot := range cells.All() {
			if tactics.Zone(slot) < tactics.Zone(outermost) {
				outermost = slot
			}
		}
		others := tactics.ChartOf(fleet.Cells() &^ (1 << outermost))
		shots -= c.spared(network, ship, &others, outermost)
	}
	return shots
}

// watch learns from a game: from its shots, and from how it would have gone with
// either 1x1 ship in each of the 37 cells that the other ships leave. So no
// hiding place goes untried.
func (c *critic) watch(seeker policy, fleet tactics.Fleet, steps []step, shots float64, rng *rand.Rand) {
	// Whole games alone teach the larger ships' parts, so each is used many times.
	const reviews, emphasis = 10, 1.5
	c.games[c.watched%len(c.games)] = game{fleet, shots}
	c.watched++
	for range reviews {
		// The latest count most, as the seeker may have changed.
		age := int(float64(min(c.watched, len(c.games))) * math.Pow(rng.Float64(), 3))
		g := c.games[(c.watched-1-age)%len(c.games)]
		excess := g.shots - c.cost(c.network, g.fleet)
		for ship := range g.fleet {
			c.correct(ship, emphasis*excess)
		}
	}
	for ship := tactics.Larger; ship < len(fleet); ship++ {
		others := fleet.Cells() &^ fleet[ship]
		chart, spared := tactics.ChartOf(others), sparedByLastShip(seeker, others, steps, rng)
		for slot := range (layouts.Board &^ others).All() {
			c.correct(ship, c.spared(c.network, ship, &chart, slot)-spared[slot])
		}
	}
}
