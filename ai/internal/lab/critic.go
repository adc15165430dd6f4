package main

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// A critic learns to predict the shots that a layout costs a seeker: the board's
// area, less the shots saved in the games where each ship is the last afloat. A
// ship's part is predicted from the features of its outermost cell among the other
// twelve, which is what the seeker then sees.
type critic struct {
	*optimiser
	// games is a replay buffer, and observed counts all games so far.
	games    [16_000]game
	observed int
	passes   [len(tactics.Fleet{})]tactics.Pass
	features [len(tactics.Fleet{})][]tactics.Input
}

// criticDecay is the weight decay, which lets a critic follow a changing seeker.
const criticDecay = 0.05

type game struct {
	fleet tactics.Fleet
	shots float64
}

func newCritic(rng *rand.Rand) *critic {
	network := tactics.NewNetwork(tactics.FeatureCount+int(tactics.Kinds), 64, 16)
	network.Randomise(rng)
	// A typical game leaves ten cells unshot, and a 1x1 ship ends most games.
	*network.Bias() = tactics.Outputs{tactics.Square: 0.3, tactics.Line: 0.5, tactics.Domino: 0.8, tactics.Single: 3.5}
	return &critic{optimiser: newOptimiser(network, 0.1)}
}

// savedShots estimates one ship's part, and keeps the pass for addGradient.
func (c *critic) savedShots(network *tactics.Network, ship int, others *tactics.Encoder, slot int) float64 {
	kind := tactics.ShipKinds[ship]
	c.features[ship] = append(others.AppendFeatures(c.features[ship][:0], slot), tactics.Input{Index: tactics.FeatureCount + int32(kind), Value: 1})
	return float64(c.passes[ship].Forward(network, c.features[ship])[kind])
}

// addGradient adds the gradient of an error in the last estimate for a ship.
func (c *critic) addGradient(ship int, excess float64) {
	var factors tactics.Outputs
	factors[tactics.ShipKinds[ship]] = float32(excess)
	c.passes[ship].Backward(c.network, factors, c.gradients)
}

// predict estimates a layout's shots.
func (c *critic) predict(fleet tactics.Fleet) float64 { return c.cost(c.averaged, fleet) }

func (c *critic) cost(network *tactics.Network, fleet tactics.Fleet) float64 {
	shots := float64(layouts.Board.Len())
	for ship, cells := range fleet {
		outermost := cells.First()
		for slot := range cells.All() {
			if tactics.Zone(slot) < tactics.Zone(outermost) {
				outermost = slot
			}
		}
		others := tactics.NewEncoder(fleet.Cells() &^ (1 << outermost))
		shots -= c.savedShots(network, ship, &others, outermost)
	}
	return shots
}

// observe learns from a game's shots, and from replays with either 1x1 ship in
// each of the 37 cells that the other ships leave.
func (c *critic) observe(seeker policy, fleet tactics.Fleet, steps []step, shots float64, rng *rand.Rand) {
	// Whole games alone teach the larger ships' parts, so each is used many times.
	const replays, replayWeight = 10, 1.5
	c.games[c.observed%len(c.games)] = game{fleet, shots}
	c.observed++
	for range replays {
		// The latest count most, as the seeker may have changed.
		age := int(float64(min(c.observed, len(c.games))) * math.Pow(rng.Float64(), 3))
		g := c.games[(c.observed-1-age)%len(c.games)]
		excess := g.shots - c.cost(c.network, g.fleet)
		for ship := range g.fleet {
			c.addGradient(ship, replayWeight*excess)
		}
	}
	for ship := tactics.Larger; ship < len(fleet); ship++ {
		others := fleet.Cells() &^ fleet[ship]
		encoder, savedShots := tactics.NewEncoder(others), savedByLastShip(seeker, others, steps, rng)
		for slot := range (layouts.Board &^ others).All() {
			c.addGradient(ship, c.savedShots(c.network, ship, &encoder, slot)-savedShots[slot])
		}
	}
}
