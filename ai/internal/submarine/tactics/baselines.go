// Package tactics chooses the shots and hides the fleets of the built-in Submarine
// players. Start at [Shooter], which [Solver], [Master] and the baselines implement.
//
// # How master shoots
//
// Master takes a certain hit first. Otherwise it draws a cell by a softmax of scores. A cell's
// score is a weighted sum of eight measures, such as its exact chance and the misses around it
// (master.go). A neural network of 8,456 weights (network.go) gives each cell its eight weights.
// Its inputs (features.go) depend on the hits alone, and are alike under the board's symmetries.
//
// The network was trained by policy gradient against a hider that adapts to it. More training does
// not remove master's weak layouts, so the weights are fixed. The trainer is ai/internal/sub/lab
// in commit ef13eaa.
package tactics

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
)

// A Shooter returns an open slot of a position that has one.
type Shooter func(p layouts.Position, rng *rand.Rand) int

// Solver shoots a cell with the highest chance of a hit, breaking ties at random.
func Solver(p layouts.Position, rng *rand.Rand) int {
	counts := layouts.CachedCount(p)
	return counts.Best(p.Open()).Pick(rng)
}

// Random shoots any open cell.
func Random(p layouts.Position, rng *rand.Rand) int { return p.Open().Pick(rng) }

// Hunt shoots beside a hit if it can, and otherwise anywhere.
func Hunt(p layouts.Position, rng *rand.Rand) int {
	if beside := BesideHits(p); beside != 0 {
		return beside.Pick(rng)
	}
	return Random(p, rng)
}

// BesideHits returns the open cells that share an edge with a hit.
func BesideHits(p layouts.Position) layouts.Bits { return p.Hits.Neighbours() & p.Open() }

// hitFactor is how much more a placement counts for each hit that it covers.
const hitFactor = 4

// Density counts each ship's placements on their own, as if ships could overlap.
// The 1x1 ships add the same to every cell, so they are left out.
func Density(p layouts.Position, rng *rand.Rand) int {
	var scores layouts.Counts
	for _, placements := range [...][]layouts.Bits{layouts.Squares, layouts.Lines, layouts.Dominoes, layouts.Dominoes} {
		for _, placement := range placements {
			if placement&p.Misses != 0 {
				continue
			}
			weight := uint32(1)
			for range (placement & p.Hits).Len() {
				weight *= hitFactor
			}
			for slot := range placement.All() {
				scores.Covering[slot] += weight
			}
		}
	}
	return scores.Best(p.Open()).Pick(rng)
}
