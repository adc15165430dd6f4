package layouts

import (
	"math/bits"

	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/polyomino"
)

// MaxLength is the length of the longest ship.
const MaxLength = battleship.MaxLength

// A Fleet holds the number of ships of each length, in four bits per length.
type Fleet uint32

// FleetOf returns the fleet with these lengths.
func FleetOf(lengths ...int) (f Fleet) {
	for _, length := range lengths {
		f += one(length)
	}
	return f
}

func one(length int) Fleet { return 1 << (4 * uint(length) & 31) }

// Count is the number of ships of one length.
func (f Fleet) Count(length int) int { return int(f >> (4 * uint(length) & 31) & 15) }

// Without returns f less one ship of the given length, which it must have.
func (f Fleet) Without(length int) Fleet { return f - one(length) }

// Len is the number of ships.
func (f Fleet) Len() int { return int(f * 0x11111111 >> 28) }

// Longest is the length of the longest ship. The fleet must not be empty.
func (f Fleet) Longest() int { return (bits.Len32(uint32(f)) - 1) / 4 }

// Kinds yields each length that f has once, longest first.
func (f Fleet) Kinds(yield func(length int) bool) {
	for f != 0 {
		length := f.Longest()
		if !yield(length) {
			return
		}
		f &= one(length) - 1
	}
}

// Lengths lists every ship, longest first.
func (f Fleet) Lengths() []int {
	lengths := make([]int, 0, f.Len())
	for ; f != 0; f = f.Without(f.Longest()) {
		lengths = append(lengths, f.Longest())
	}
	return lengths
}

// Cells is the sum of the lengths.
func (f Fleet) Cells() (cells int) {
	for length := range f.Kinds {
		cells += length * f.Count(length)
	}
	return cells
}

// subfleets lists every subset of f. A subset's index is a mixed-radix number whose digits
// are its counts of each length, with the longest ships as the lowest digit.
func (f Fleet) subfleets() []Fleet {
	parts := []Fleet{0}
	for length := range f.Kinds {
		for i := range len(parts) * f.Count(length) {
			parts = append(parts, parts[i]+one(length))
		}
	}
	return parts
}

// orders is the number of permutations of the ships that keep each ship's length.
func (f Fleet) orders() int64 {
	n := int64(1)
	for ; f != 0; f = f.Without(f.Longest()) {
		n *= int64(f.Count(f.Longest()))
	}
	return n
}

// A Position holds everything that constrains the ships afloat.
type Position struct {
	Size     engine.Size
	Touching bool
	Afloat   Fleet
	// Free holds the cells that a ship afloat may cover. Hits holds the cells
	// that one must cover; no ship lies wholly on them, as it would have sunk.
	Free, Hits engine.CellSet
}

// PositionOf returns the position that follows from a player's shots.
func PositionOf(rules battleship.Rules, seen engine.Seen) Position {
	sunk := seen.Sunk.Cells()
	p := Position{
		Size: rules.Size(), Touching: rules.Params().Touching, Afloat: FleetOf(rules.Afloat(seen)...),
		Hits: seen.Hits.Minus(sunk),
	}
	if !p.Touching {
		sunk = polyomino.Halo(sunk)
	}
	p.Free = p.Size.Cells().Minus(seen.Misses).Minus(sunk)
	return p
}

// Counts holds the number of layouts that fit, and of those that cover each slot.
// Ships of one length are interchangeable. The numbers are unbiased estimates
// unless Exact. Exact numbers above 2^53 are rounded, as any float64 is.
type Counts struct {
	Layouts  float64
	Covering [Slots]float64
	// Unhit sums over the layouts, for each length, the ships that have no hit. It
	// only guides play, and may be approximate even if Exact.
	Unhit [MaxLength + 1]float64
	Exact bool
}

// Chance is the probability that a ship afloat covers a cell.
func (c *Counts) Chance(cell engine.Cell) float64 { return min(1, c.Covering[SlotOf(cell)]/c.Layouts) }

// Best returns the cells that tie for the highest score.
func Best(cells engine.CellSet, scores *[Slots]float64) (best engine.CellSet) {
	// Scores that should be equal can differ by rounding, but by less than this.
	const tolerance = 1e-13
	most := 0.0
	for slot := range maskOf(cells).all {
		most = max(most, scores[slot])
	}
	for slot := range maskOf(cells).all {
		if scores[slot] >= most*(1-tolerance) {
			best = best.With(cellAt(slot))
		}
	}
	return best
}
