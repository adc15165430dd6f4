package game

import "periscope/engine"

// An Analysis is the posterior: what follows from the hits and misses seen.
type Analysis struct {
	Seen engine.Seen
	// Layouts counts the boards that fit. It is an estimate unless Exact.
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

// Regret is the worth given up by shooting c instead of a best cell.
func (a Analysis) Regret(c engine.Cell) float64 {
	if a.Best.Empty() || a.Best.Has(c) {
		return 0
	}
	size := a.Seen.Size
	return max(0, a.Worth[size.Index(a.Best.Nth(0))]-a.Worth[size.Index(c)])
}

// Effort says how much work an analysis may take.
type Effort uint8

// Quick is what the solver plays from. Thorough tries for the full count even
// where that takes seconds.
const (
	Quick Effort = iota
	Thorough
)
