// Package polyomino handles shapes made of cells joined edge to edge.
// Start at [Shape]. [Enumerate] lists the shapes of one size, and [Split] finds those on a board.
package polyomino

import (
	"math"
	"math/bits"
	"slices"

	"periscope/engine"
)

// MaxCells is the size of the largest shape.
const MaxCells = 12

// A Shape is a set of cells moved to the top-left corner, so that two
// shapes that differ only by position are equal.
type Shape struct{ cells engine.CellSet }

// Of returns the shape of cells, wherever they lie.
func Of(cells engine.CellSet) Shape {
	return turn{1, 0, 0, 1}.apply(slices.AppendSeq(make([]engine.Cell, 0, MaxCells), cells.All()))
}

// Line returns a horizontal line of n cells.
func Line(n int) Shape { return Shape{engine.Size{Width: n, Height: 1}.Cells()} }

// Cells returns the shape as it lies in the top-left corner.
func (s Shape) Cells() engine.CellSet { return s.cells }

// Size is the shape's bounding box.
func (s Shape) Size() engine.Size {
	var columns uint16
	height := 0
	for y := range engine.MaxSide {
		if row := s.cells.Row(y); row != 0 {
			columns |= row
			height = y + 1
		}
	}
	return engine.Size{Width: bits.Len16(columns), Height: height}
}

// Rows draws the shape with '#' and '.'.
func (s Shape) Rows() []string { return engine.SolutionRows(s.Size(), s.cells) }

// A Symmetry says how each copy of a shape may be turned.
type Symmetry string

// All allows the eight turns and flips, Rotate the four quarter turns, Mirror
// the two flips and both together, and None only the shape as given.
const (
	All    Symmetry = "all"
	Rotate Symmetry = "rotate"
	Mirror Symmetry = "mirror"
	None   Symmetry = "none"
)

// A turn is a rotation or reflection, as a matrix: it maps (x,y) to (ax+by, cx+dy).
type turn struct{ a, b, c, d int }

var turns = map[Symmetry][]turn{
	None:   {{1, 0, 0, 1}},
	Mirror: {{1, 0, 0, 1}, {-1, 0, 0, 1}, {1, 0, 0, -1}, {-1, 0, 0, -1}},
	Rotate: {{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0}},
	All: {
		{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0},
		{-1, 0, 0, 1}, {0, 1, 1, 0}, {1, 0, 0, -1}, {0, -1, -1, 0},
	},
}

func (t turn) apply(cells []engine.Cell) Shape {
	left, top := math.MaxInt, math.MaxInt
	for _, c := range cells {
		left = min(left, t.a*c.X+t.b*c.Y)
		top = min(top, t.c*c.X+t.d*c.Y)
	}
	var s Shape
	for _, c := range cells {
		// Setting the bit in place is several times faster than CellSet.With.
		bit := uint(16*(t.c*c.X+t.d*c.Y-top) + t.a*c.X + t.b*c.Y - left)
		s.cells[bit/64] |= 1 << (bit % 64)
	}
	return s
}

// Orientations returns the distinct rotations and reflections of s that symmetry allows, starting with s.
func (s Shape) Orientations(symmetry Symmetry) []Shape {
	cells := slices.AppendSeq(make([]engine.Cell, 0, MaxCells), s.cells.All())
	ways := make([]Shape, 0, len(turns[symmetry]))
	for _, t := range turns[symmetry] {
		if way := t.apply(cells); !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	return ways
}

// Canonical returns the same orientation for every copy of one shape.
func (s Shape) Canonical(symmetry Symmetry) Shape {
	return slices.MinFunc(s.Orientations(symmetry), compare)
}

func compare(a, b Shape) int { return slices.Compare(a.cells[:], b.cells[:]) }
