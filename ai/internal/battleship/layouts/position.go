// Package layouts counts, samples and draws the layouts of a Battleship fleet
// that fit what has been seen.
package layouts

import (
	"math/bits"

	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/polyomino"
)

// MaxLength is the length of the longest ship.
const MaxLength = battleship.MaxLength

// A Fleet is how many ships there are of each length, in four bits each.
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

// Without returns f less one ship of a length that it has.
func (f Fleet) Without(length int) Fleet { return f - one(length) }

// Len is the number of ships.
func (f Fleet) Len() int { return int(f * 0x11111111 >> 28) }

// Longest is the greatest length in a fleet that has a ship.
func (f Fleet) Longest() int { return (bits.Len32(uint32(f)) - 1) / 4 }

// Shortest is the least length in a fleet that has a ship.
func (f Fleet) Shortest() int { return bits.TrailingZeros32(uint32(f)) / 4 }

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

// parts lists the fleets that can be taken from f. A part's place in the list is
// a number whose digits are its counts, the longest ships' the lowest.
func (f Fleet) parts() []Fleet {
	parts := []Fleet{0}
	for length := range f.Kinds {
		for i := range len(parts) * f.Count(length) {
			parts = append(parts, parts[i]+one(length))
		}
	}
	return parts
}

// orders is the number of ways to number the ships of each length.
func (f Fleet) orders() int64 {
	n := int64(1)
	for ; f != 0; f = f.Without(f.Longest()) {
		n *= int64(f.Count(f.Longest()))
	}
	return n
}

// A Position is all that decides where the ships afloat may lie.
type Position struct {
	Size     engine.Size
	Touching bool
	Afloat   Fleet
	// Free holds the cells that a ship afloat may cover. Hits holds the cells
	// that one must cover; no ship lies wholly on them, as it would have sunk.
	Free, Hits engine.CellSet
}

// PositionOf returns the position of a player who has seen this.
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

// Counts is the number of layouts that fit, and of those that cover each slot.
// Ships of one length are interchangeable. The figures are unbiased estimates
// unless Exact; exact ones above 2^53 are rounded as any float64 is.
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

// Best returns the cells that tie for the highest figure.
func Best(cells engine.CellSet, figures *[Slots]float64) (best engine.CellSet) {
	// Rounding can part equal figures, but by less than this.
	const tolerance = 1e-13
	most := 0.0
	for slot := range maskOf(cells).all {
		most = max(most, figures[slot])
	}
	for slot := range maskOf(cells).all {
		if figures[slot] >= most*(1-tolerance) {
			best = best.With(cellAt(slot))
		}
	}
	return best
}
