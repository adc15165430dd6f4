package game

import (
	"math"

	"periscope/engine"
)

// An Analysis is the posterior: what follows from the hits and misses seen.
type Analysis struct {
	Seen engine.Seen
	// Layouts counts the boards that fit. It is an estimate unless Exact, and
	// then zero means that the search found none, so there is no estimate.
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

// Regret is the worth given up by shooting c instead of a best cell.
func (a Analysis) Regret(c engine.Cell) float64 {
	if a.Best.Empty() || a.Best.Has(c) {
		return 0
	}
	size := a.Seen.Size
	return max(0, a.Worth[size.Index(a.Best.Nth(0))]-a.Worth[size.Index(c)])
}

// Stake is a best cell's worth less the mean worth of the open cells.
func (a Analysis) Stake() float64 {
	best, mean, _ := a.worths()
	return best - mean
}

// Skill scores a shot at c: 100 for a best cell, and 0 on average for a random
// one. A used cell, or one off the board, scores as the worst open cell. Where
// nothing is at stake, every cell scores 100.
func (a Analysis) Skill(c engine.Cell) float64 {
	best, mean, worth := a.worths()
	if best == mean || a.Best.Has(c) {
		return 100
	}
	if a.Seen.Open().Has(c) {
		worth = a.Worth[a.Seen.Size.Index(c)]
	}
	return 100 * (worth - mean) / (best - mean)
}

func (a Analysis) worths() (best, mean, worst float64) {
	open := a.Seen.Open()
	if open.Empty() {
		return 0, 0, 0
	}
	worst = math.Inf(1)
	for c := range open.All() {
		worth := a.Worth[a.Seen.Size.Index(c)]
		best, mean, worst = max(best, worth), mean+worth, min(worst, worth)
	}
	// Where all cells tie, rounding must not make a stake.
	if best-worst < 1e-12 {
		return best, best, best
	}
	return best, mean / float64(open.Len()), worst
}

// Effort says how much work an analysis may take.
type Effort uint8

// Quick is what the solver plays from. Thorough tries for the full count even
// where that takes seconds.
const (
	Quick Effort = iota
	Thorough
)
