// Package fleet holds the rules common to the games in which a fleet of
// rectangular ships is placed and then shot at: Submarine and Battleship.
// Start at [Apply], which plays a move. [Spec] validates a fleet.
package fleet

import (
	"fmt"
	"slices"
	"strings"

	"periscope/engine"
	"periscope/engine/internal/text"
)

// A Spec says which fleets are legal.
type Spec struct {
	Size engine.Size
	// Pieces holds the size of each ship when horizontal. Equal sizes must be adjacent.
	Pieces []engine.Size
	// Apart forbids ships to touch, even at a corner.
	Apart bool
}

func (s Spec) kinds() []engine.Size { return slices.Compact(slices.Clone(s.Pieces)) }

// List builds the fleet from a list of placements, or returns an error with every fault.
func (s Spec) List(placements []engine.Placement) (engine.Fleet, error) {
	var (
		faults engine.Faults
		kinds  = s.kinds()
		given  = make([]int, len(kinds))
		ships  = make([]engine.Ship, len(placements))
		taken  engine.CellSet
	)
	for i, p := range placements {
		fault := func(field, code string, cells engine.CellSet, format string, args ...any) {
			path := fmt.Sprintf("placements/%d%s", i, field)
			faults.AddCells(path, code, cells, "ship %d %s", i, fmt.Sprintf(format, args...))
		}
		name := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(p.Piece)), "×", "x")
		kind := slices.IndexFunc(kinds, func(piece engine.Size) bool { return piece.String() == name })
		if kind < 0 {
			fault("/piece", "unknown_piece", engine.CellSet{},
				"is a %.20q: the pieces are %s", p.Piece, text.List(kinds, "and"))
			continue
		}
		given[kind]++
		size, ok := orient(kinds[kind], p.Orientation)
		if !ok {
			fault("/o", "no_orientation", engine.CellSet{}, `(%s) needs "o" to be "H" (across) or "V" (down)`, name)
		}
		ship := engine.Ship{Corner: p.Corner, Size: size}
		cells := ship.Cells().Intersect(s.Size.Cells())
		if cells.Len() < ship.Size.Area() {
			fault("", "off_board", cells, "(%s at %v) leaves the board: all its cells need %s",
				name, p.Corner, s.limits())
		}
		if j, shared := firstCovering(ships[:i], cells); j >= 0 {
			fault("", "overlap", taken.Intersect(cells), "(%s at %v) overlaps ship %d at %v", name, p.Corner, j, shared)
		} else if j, near := firstCovering(ships[:i], halo(ship)); j >= 0 && s.Apart {
			fault("", "touching", cells.Union(ships[j].Cells()).Intersect(s.Size.Cells()),
				"(%s at %v) touches ship %d at %v: leave a gap, even between corners", name, p.Corner, j, near)
		}
		ships[i] = ship
		taken = taken.Union(cells)
	}
	for kind, piece := range kinds {
		if wanted := count(s.Pieces, piece); given[kind] != wanted {
			faults.Add("placements", "piece_count", "the fleet needs %d of piece %v, not %d",
				wanted, piece, given[kind])
		}
	}
	if faults != nil {
		return engine.Fleet{}, engine.Faulty(engine.InvalidPlacement, faults)
	}
	return engine.FleetOf(ships...), nil
}

// orient returns the size of a piece as it lies, and whether the orientation is valid.
// If the size is unknown it returns 1x1, so that the ship's corner can still be checked.
func orient(piece engine.Size, orientation string) (size engine.Size, ok bool) {
	switch o := strings.ToUpper(strings.TrimSpace(orientation)); {
	case o == "H":
		return piece, true
	case o == "V":
		return piece.Transposed(), true
	case piece.Width == piece.Height:
		return piece, o == ""
	}
	return engine.Size{Width: 1, Height: 1}, false
}

// firstCovering returns the index of the first ship that covers one of cells, and that cell, or -1.
func firstCovering(ships []engine.Ship, cells engine.CellSet) (int, engine.Cell) {
	for i, ship := range ships {
		if shared := ship.Cells().Intersect(cells); !shared.Empty() {
			return i, shared.Nth(0)
		}
	}
	return -1, engine.Cell{}
}

func (s Spec) limits() string {
	if s.Size.Width == s.Size.Height {
		return fmt.Sprintf("x and y from 0 to %d", s.Size.Width-1)
	}
	return fmt.Sprintf("x from 0 to %d and y from 0 to %d", s.Size.Width-1, s.Size.Height-1)
}

// halo returns the cells of a ship and those that meet it at an edge or a corner.
func halo(ship engine.Ship) engine.CellSet {
	return engine.Ship{
		Corner: engine.Cell{X: ship.Corner.X - 1, Y: ship.Corner.Y - 1},
		Size:   engine.Size{Width: ship.Size.Width + 2, Height: ship.Size.Height + 2},
	}.Cells()
}

func count(pieces []engine.Size, piece engine.Size) (n int) {
	for _, p := range pieces {
		if p == piece {
			n++
		}
	}
	return n
}
