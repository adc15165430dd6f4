package tactics

import (
	"math"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/submarine/layouts"
)

// Odds is a probability for each slot.
type Odds [layouts.Slots]float64

// EvenOdds is the uniform distribution over cells.
func EvenOdds(cells layouts.Bits) (odds Odds) {
	for slot := range cells.All() {
		odds[slot] = 1 / float64(cells.Len())
	}
	return odds
}

// softmax turns the cells' scores into probabilities.
func (o *Odds) softmax(cells layouts.Bits) {
	best, total := math.Inf(-1), 0.0
	for slot := range cells.All() {
		best = max(best, o[slot])
	}
	for slot := range cells.All() {
		o[slot] = math.Exp(o[slot] - best)
		total += o[slot]
	}
	for slot := range cells.All() {
		o[slot] /= total
	}
}

// Draw returns a slot whose odds are above zero.
func (o *Odds) Draw(rng *rand.Rand) int { return game.Draw(o[:], rng) }
