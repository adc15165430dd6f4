package engine

import "strings"

// Seen is what a player knows of one board: its hits and its misses.
type Seen struct {
	Size         Size
	Hits, Misses CellSet
	// Sunk holds the ships announced as sunk, in order. Their cells are hits too.
	Sunk Fleet
}

// Known returns the cells that have an answer.
func (s Seen) Known() CellSet { return s.Hits.Union(s.Misses) }

// Open returns the cells that may still be shot.
func (s Seen) Open() CellSet { return s.Size.Cells().Minus(s.Known()) }

// With returns s after one more answer.
func (s Seen) With(c Cell, hit bool) Seen {
	if hit {
		s.Hits = s.Hits.With(c)
	} else {
		s.Misses = s.Misses.With(c)
	}
	return s
}

// CheckShot refuses a cell that is off the board or already known.
func (s Seen) CheckShot(c Cell) error {
	if !s.Size.Contains(c) {
		return Errorf(OutOfBounds, "%v is off the board: x runs from 0 to %d and y from 0 to %d",
			c, s.Size.Width-1, s.Size.Height-1)
	}
	if s.Known().Has(c) {
		return Errorf(AlreadyAttacked, "%v has been shot already: choose a cell shown as '.'", c)
	}
	return nil
}

// Rows draws s with '#' for a sunk ship, 'X' for any other hit, 'o' for a miss
// and '.' for the rest.
func (s Seen) Rows() []string { return Drawing{Seen: s}.rows('S', s.Sunk.Cells()) }

func (s Seen) String() string { return strings.Join(s.Rows(), "\n") }
