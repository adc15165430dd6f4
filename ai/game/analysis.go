package game

import (
	"math"

	"periscope/engine"
)

// An Analysis is the posterior: what follows from the hits and misses seen.
type Analysis struct {
	Seen engine.Seen
	// Layouts counts the boards that fit. Unless Exact it is an estimate, and an
	// estimate of zero means only that the search found no board.
	Layouts float64
	Exact   bool
	// Chance is each cell's probability of holding a ship, by Size.Index.
	Chance []float64
	// Worth is what shooting each open cell gains: its chance for a Sinker,
	// and the bits that its answer carries for a Deducer.
	Worth []float64
	// Best holds the open cells that tie for the highest worth.
	Best engine.CellSet
	// Solution is the board, once it is proved that no other fits; else empty.
	Solution engine.CellSet
}

// ChanceAt returns a cell's probability of holding a ship.
func (a Analysis) ChanceAt(c engine.Cell) float64 { return a.Chance[a.Seen.Size.Index(c)] }

func (a Analysis) worthAt(c engine.Cell) float64 { return a.Worth[a.Seen.Size.Index(c)] }

// Regret is the worth given up by shooting c instead of a best cell.
func (a Analysis) Regret(c engine.Cell) float64 {
	if a.Best.Empty() || a.Best.Has(c) {
		return 0
	}
	return max(0, a.worthAt(a.Best.Nth(0))-a.worthAt(c))
}

// Stake is a best cell's worth minus the mean worth of the open cells.
func (a Analysis) Stake() float64 {
	best, mean, _ := a.worths()
	return best - mean
}

// Skill scores a shot at c: 100 for a best cell, and 0 on average for a random
// one. A used cell, or one off the board, scores as the worst open cell. Where
// nothing is at stake, every cell scores 100.
func (a Analysis) Skill(c engine.Cell) float64 {
	best, mean, worst := a.worths()
	if best == mean || a.Best.Has(c) {
		return 100
	}
	worth := worst
	if a.Seen.Open().Has(c) {
		worth = a.worthAt(c)
	}
	return 100 * (worth - mean) / (best - mean)
}

// worths summarises the worth of the open cells.
func (a Analysis) worths() (best, mean, worst float64) {
	open := a.Seen.Open()
	if open.Empty() {
		return 0, 0, 0
	}
	worst = math.Inf(1)
	sum := 0.0
	for c := range open.All() {
		worth := a.worthAt(c)
		best = max(best, worth)
		worst = min(worst, worth)
		sum += worth
	}
	// If all cells tie, a rounding error must not count as a stake.
	if best-worst < 1e-12 {
		return best, best, best
	}
	return best, sum / float64(open.Len()), worst
}

// AreChances reports whether there are n numbers, and each is from 0 to 1.
func AreChances(numbers []float64, n int) bool {
	for _, number := range numbers {
		if number < 0 || number > 1 || math.IsNaN(number) {
			return false
		}
	}
	return len(numbers) == n
}

// Effort says how much work an analysis may take.
type Effort uint8

// Quick is what the solver plays from. Thorough tries for the full count even
// where that takes seconds.
const (
	Quick Effort = iota
	Thorough
)
