package engine

import (
	"fmt"
	"iter"
	"slices"
)

// MaxShips is the most ships in a Fleet.
const MaxShips = 12

// A Ship is a rectangle of cells, given by its top-left Corner and its Size on the board.
type Ship struct {
	Corner Cell
	Size   Size
}

// Ships returns every position of a piece on an empty board, in reading order and horizontal first.
func (s Size) Ships(piece Size) (ships []Ship) {
	orientations := slices.Compact([]Size{piece, piece.Transposed()})
	for corner := range s.Cells().All() {
		for _, size := range orientations {
			if corner.X+size.Width <= s.Width && corner.Y+size.Height <= s.Height {
				ships = append(ships, Ship{corner, size})
			}
		}
	}
	return ships
}

// Cells returns the cells of s that are within MaxSide.
func (s Ship) Cells() CellSet {
	var cells CellSet
	left, right := max(s.Corner.X, 0), min(s.Corner.X+s.Size.Width, MaxSide)
	for y := max(s.Corner.Y, 0); y < min(s.Corner.Y+s.Size.Height, MaxSide) && left < right; y++ {
		cells[y/rowsPerWord] |= (1<<right - 1<<left) << (y % rowsPerWord * stride)
	}
	return cells
}

// Piece is the ship's size when horizontal, which is also its name, as in "3x1".
func (s Ship) Piece() Size {
	return Size{max(s.Size.Width, s.Size.Height), min(s.Size.Width, s.Size.Height)}
}

// Placement returns s in the form that users write. A square ship counts as horizontal.
func (s Ship) Placement() Placement {
	if s.Size.Height > s.Size.Width {
		return Placement{s.Piece().String(), s.Corner, "V"}
	}
	return Placement{s.Piece().String(), s.Corner, "H"}
}

func (s Ship) String() string {
	p := s.Placement()
	return fmt.Sprintf("%s %v %s", p.Piece, p.Corner, p.Orientation)
}

// A Placement is one ship as a user wrote it, not yet validated.
type Placement struct {
	// Piece is a name such as "3x1", in any case.
	Piece string
	// Corner is the ship's top-left cell.
	Corner Cell
	// Orientation is "H" or "V" in any case. A square ship needs none.
	Orientation string
}

// A Fleet is a comparable list of ships. Its methods return new fleets.
type Fleet struct {
	// Each ship is four bits each of x, y, width and height. Zero ends the list.
	ships [MaxShips]uint16
}

// FleetOf returns the fleet of the given ships, under the conditions of With.
func FleetOf(ships ...Ship) (f Fleet) {
	for _, s := range ships {
		f = f.With(s)
	}
	return f
}

// With returns f with s added. The ship must lie within MaxSide, and f must
// have fewer than MaxShips.
func (f Fleet) With(s Ship) Fleet {
	f.ships[f.Len()] = uint16(s.Corner.X<<12 | s.Corner.Y<<8 | s.Size.Width<<4 | s.Size.Height)
	return f
}

// Len is the number of ships.
func (f Fleet) Len() int {
	if n := slices.Index(f.ships[:], 0); n >= 0 {
		return n
	}
	return MaxShips
}

// All yields the ships in the order in which they were added.
func (f Fleet) All() iter.Seq[Ship] {
	return func(yield func(Ship) bool) {
		for _, packed := range f.ships[:f.Len()] {
			n := int(packed)
			if !yield(Ship{Cell{n >> 12, n >> 8 & 15}, Size{n >> 4 & 15, n & 15}}) {
				return
			}
		}
	}
}

// Cells returns the cells of all the ships.
func (f Fleet) Cells() CellSet {
	var cells CellSet
	for s := range f.All() {
		cells = cells.Union(s.Cells())
	}
	return cells
}

// At returns the ship that covers c, if one does.
func (f Fleet) At(c Cell) (Ship, bool) {
	for s := range f.All() {
		if s.Size.Contains(Cell{c.X - s.Corner.X, c.Y - s.Corner.Y}) {
			return s, true
		}
	}
	return Ship{}, false
}

// Within returns the ships that lie wholly within cells.
func (f Fleet) Within(cells CellSet) Fleet {
	var within Fleet
	for s := range f.All() {
		if s.Cells().Minus(cells).Empty() {
			within = within.With(s)
		}
	}
	return within
}

// Placements returns the ships in the form that users write.
func (f Fleet) Placements() []Placement {
	list := make([]Placement, 0, f.Len())
	for s := range f.All() {
		list = append(list, s.Placement())
	}
	return list
}

func (f Fleet) String() string { return fmt.Sprint(slices.Collect(f.All())) }
