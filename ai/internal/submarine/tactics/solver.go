package tactics

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
)

// Solver shoots a cell with the highest chance of a hit, ties at random.
func Solver(p layouts.Position, rng *rand.Rand) int {
	counts := layouts.Recall(p)
	return counts.Best(p.Open()).Pick(rng)
}
