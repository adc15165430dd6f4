// Package layouts counts the Submarine layouts that fit a position, and those that cover each
// cell. The counts are exact, and nothing is allocated. Start at [Count].
//
// The empty board has 2,844,849,784 layouts, so Count enumerates only the pairs of a square (2x2)
// and a line (3x1), and counts the other ships around each pair in closed form:
//
//  1. The two 1x1 ships are a binomial coefficient: they take the hits that the others leave,
//     and any free cells.
//  2. The two dominoes (2x1) are any two placements, less those that share a cell. Shifts and
//     popcounts count both, by the number of hits covered (dominoes.go).
//  3. Each cell's share of the dominoes needs a sum over the pairs that avoid a placement. That is
//     a table's total, less a few rows and columns, plus their crossings (pairs.go).
//
// Tests compare the counts with recorded enumerations and with three plain counters.
package layouts

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"periscope/engine"
	"periscope/engine/submarine"
)

// Bits is a set of cells in one word: (x,y) is bit 8y+x, which is called its slot. The spare column
// keeps a sideways shift from wrapping round to the next row.
type Bits uint64

const (
	// Stride is the distance between a bit and the one below it.
	Stride = 8
	// Slots is the length of an array that is indexed by bit.
	Slots = Stride * submarine.Side
	// Board is every cell.
	Board Bits = 0x7f7f7f7f7f7f7f
)

// BitsOf returns the cells of s that lie on the board.
func BitsOf(s engine.CellSet) Bits {
	var b Bits
	for y := range submarine.Side {
		b |= Bits(uint8(s.Row(y))) << (y * Stride)
	}
	return b & Board
}

// SlotOf returns the bit number of a cell on the board.
func SlotOf(c engine.Cell) int { return c.Y*Stride + c.X }

// CellAt returns the cell of a slot.
func CellAt(slot int) engine.Cell { return engine.Cell{X: slot % Stride, Y: slot / Stride} }

// Cells converts b to an engine.CellSet.
func (b Bits) Cells() engine.CellSet {
	var s engine.CellSet
	for slot := range b.All() {
		s = s.With(CellAt(slot))
	}
	return s
}

// Len is the number of cells.
func (b Bits) Len() int { return bits.OnesCount64(uint64(b)) }

// Has reports whether a slot is in b.
func (b Bits) Has(slot int) bool { return b>>slot&1 != 0 }

// All yields the slots in reading order.
func (b Bits) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := b; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// First returns the lowest slot of a set that is not empty.
func (b Bits) First() int { return bits.TrailingZeros64(uint64(b)) }

// Pick returns a uniformly random slot of a set that is not empty.
func (b Bits) Pick(rng *rand.Rand) int {
	for range rng.IntN(b.Len()) {
		b &= b - 1
	}
	return b.First()
}

// Neighbours returns the cells that share an edge with a cell of b.
func (b Bits) Neighbours() Bits { return (b<<1 | b>>1 | b<<Stride | b>>Stride) & Board }

// Diagonals returns the diagonal neighbours of the cells of b.
func (b Bits) Diagonals() Bits {
	beside := (b<<1 | b>>1) & Board
	return (beside<<Stride | beside>>Stride) & Board
}

// A Position is the hits and misses on one board.
type Position struct{ Hits, Misses Bits }

// PositionOf converts what a Submarine player has seen.
func PositionOf(seen engine.Seen) Position { return Position{BitsOf(seen.Hits), BitsOf(seen.Misses)} }

// Open returns the cells not yet shot.
func (p Position) Open() Bits { return Board &^ (p.Hits | p.Misses) }

// Shots is the number of cells shot.
func (p Position) Shots() int { return (p.Hits | p.Misses).Len() }

// With returns p after one more shot.
func (p Position) With(slot int, hit bool) Position {
	if hit {
		p.Hits |= 1 << slot
	} else {
		p.Misses |= 1 << slot
	}
	return p
}
