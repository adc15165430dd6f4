// Package engine defines the types that all games share: cells, ships, moves, the state
// of a game and each player's view of it. It is pure: no I/O, clocks or global randomness.
//
// Start at [Rules], whose Apply turns a [State] and a [Move] into the next state.
// [View] is the part of a state that one player may know. The packages submarine,
// battleship and identifier below this one each implement Rules.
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

// Transposed returns s with its width and height swapped.
func (s Size) Transposed() Size { return Size{s.Height, s.Width} }

// Index returns the index of c in a slice that lists the board row by row.
func (s Size) Index(c Cell) int { return c.Y*s.Width + c.X }

// Cells returns every cell of the board.
func (s Size) Cells() CellSet {
	var all CellSet
	for y := range s.Height {
		all[y/rowsPerWord] |= (1<<s.Width - 1) << (y % rowsPerWord * stride)
	}
	return all
}
