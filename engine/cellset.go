package engine

import (
	"iter"
	"math/bits"
)

const (
	stride      = 16
	rowsPerWord = 64 / stride
)

// A CellSet is a comparable set of cells: (x,y) is bit 16y+x. Its methods
// return new sets. Cells added to it must lie within MaxSide.
type CellSet [4]uint64

// SetOf returns the set of the given cells.
func SetOf(cells ...Cell) CellSet {
	var s CellSet
	for _, c := range cells {
		s = s.With(c)
	}
	return s
}

// UnionOf returns the cells that are in any of the sets.
func UnionOf(sets []CellSet) (all CellSet) {
	for _, set := range sets {
		all = all.Union(set)
	}
	return all
}

// Has reports whether c is in s. It accepts any cell, on a board or off it.
func (s CellSet) Has(c Cell) bool {
	return uint(c.X) < stride && uint(c.Y) < stride && s.Row(c.Y)>>c.X&1 != 0
}

// Row returns row y, with cell x as bit x.
func (s CellSet) Row(y int) uint16 {
	return uint16(s[y/rowsPerWord] >> (y % rowsPerWord * stride))
}

// With returns s with c added.
func (s CellSet) With(c Cell) CellSet {
	s[c.Y/rowsPerWord] |= 1 << (c.Y%rowsPerWord*stride + c.X)
	return s
}

// Union returns the cells in either set.
func (s CellSet) Union(t CellSet) CellSet {
	return CellSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

// Intersect returns the cells in both sets.
func (s CellSet) Intersect(t CellSet) CellSet {
	return CellSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

// Minus returns the cells of s that are not in t.
func (s CellSet) Minus(t CellSet) CellSet {
	return CellSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

// Differences returns the cells in exactly one of the sets.
func (s CellSet) Differences(t CellSet) CellSet {
	return CellSet{s[0] ^ t[0], s[1] ^ t[1], s[2] ^ t[2], s[3] ^ t[3]}
}

// Empty reports whether s has no cells.
func (s CellSet) Empty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

// Len is the number of cells.
func (s CellSet) Len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// All yields the cells in reading order.
func (s CellSet) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				bit := w*64 + bits.TrailingZeros64(word)
				if !yield(Cell{bit % stride, bit / stride}) {
					return
				}
			}
		}
	}
}

// Nth returns the cell at index n in reading order. It panics unless n < Len.
func (s CellSet) Nth(n int) Cell {
	for c := range s.All() {
		if n == 0 {
			return c
		}
		n--
	}
	panic("engine: CellSet.Nth out of range")
}
