// Package engine is the vocabulary that the games share: cells, what a player
// has seen, moves, and the state that rules turn into the next state. It is
// pure: no I/O, no clocks and no global randomness.
package engine

import "fmt"

// MaxSide is the longest side of any board.
const MaxSide = 15

// A Cell is a position. (0,0) is top left, X runs right and Y runs down.
type Cell struct{ X, Y int }

func (c Cell) String() string { return fmt.Sprintf("(%d,%d)", c.X, c.Y) }

// A Size is a board's dimensions.
type Size struct{ Width, Height int }

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Contains reports whether c lies on the board.
func (s Size) Contains(c Cell) bool {
	return c.X >= 0 && c.X < s.Width && c.Y >= 0 && c.Y < s.Height
}

// Area is the number of cells.
func (s Size) Area() int { return s.Width * s.Height }

// Index is c's place in a slice that lists the board row by row.
func (s Size) Index(c Cell) int { return c.Y*s.Width + c.X }

// Cells is the whole board.
func (s Size) Cells() CellSet {
	var all CellSet
	for y := range s.Height {
		all[y/rowsPerWord] |= (1<<s.Width - 1) << (y % rowsPerWord * stride)
	}
	return all
}
