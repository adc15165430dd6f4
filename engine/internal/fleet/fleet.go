// Package fleet holds the rules common to the games in which a fleet of
// rectangular ships is placed and then shot at.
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
	// Pieces has each ship's size lying across, with like pieces together.
	Pieces []engine.Size
	// Apart says that no two ships meet, even at a corner.
	Apart bool
}

func (s Spec) kinds() []engine.Size { return slices.Compact(slices.Clone(s.Pieces)) }

// List returns the fleet of a listed placement, or an error with every fault.
func (s Spec) List(placements []engine.Placement) (engine.Fleet, error) {
	var (
		faults []engine.Fault
		kinds  = s.kinds()
		given  = make([]int, len(kinds))
		ships  = make([]engine.Ship, len(placements))
		taken  engine.CellSet
	)
	for i, p := range placements {
		fault := func(field, code string, cells engine.CellSet, format string, args ...any) {
			faults = append(faults, engine.Fault{
				Path: fmt.Sprintf("placements/%d%s", i, field), Code: code, Cells: cells,
				Detail: fmt.Sprintf("ship %d ", i) + fmt.Sprintf(format, args...),
			})
		}
		name := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(p.Piece)), "×", "x")
		kind := slices.IndexFunc(kinds, func(piece engine.Size) bool { return piece.String() == name })
		if kind < 0 {
			fault("/piece", "unknown_piece", engine.CellSet{}, "is a %.20q: the pieces are %s", p.Piece, text.List(kinds, "and"))
			continue
		}
		given[kind]++
		ship, square := engine.Ship{Corner: p.Corner, Size: kinds[kind]}, kinds[kind].Width == kinds[kind].Height
		switch o := strings.ToUpper(strings.TrimSpace(p.Orientation)); {
		case o == "V":
			ship.Size = turned(ship.Size)
		case o != "H" && (o != "" || !square):
			fault("/o", "no_orientation", engine.CellSet{}, `(%s) needs "o" to be "H" (across) or "V" (down)`, name)
			if !square {
				ship.Size = engine.Size{Width: 1, Height: 1} // Its corner can still be checked.
			}
		}
		cells := ship.Cells().Intersect(s.Size.Cells())
		if cells.Len() < ship.Size.Area() {
			fault("", "off_board", cells, "(%s at %v) leaves the board: all its cells need %s", name, p.Corner, s.limits())
		}
		if j, shared := firstMeeting(ships[:i], cells); j >= 0 {
			fault("", "overlap", taken.Intersect(cells), "(%s at %v) overlaps ship %d at %v", name, p.Corner, j, shared)
		} else if j, near := firstMeeting(ships[:i], halo(ship)); j >= 0 && s.Apart {
			fault("", "touching", cells.Union(ships[j].Cells()).Intersect(s.Size.Cells()),
				"(%s at %v) touches ship %d at %v: leave a gap, even between corners", name, p.Corner, j, near)
		}
		ships[i], taken = ship, taken.Union(cells)
	}
	for kind, piece := range kinds {
		if wanted := count(s.Pieces, piece); given[kind] != wanted {
			faults = append(faults, engine.Fault{
				Path: "placements", Code: "piece_count",
				Detail: fmt.Sprintf("the fleet needs %d of piece %v, not %d", wanted, piece, given[kind]),
			})
		}
	}
	var fleet engine.Fleet
	for i := 0; i < len(ships) && faults == nil; i++ {
		fleet = fleet.With(ships[i])
	}
	return fleet, engine.Faulty(engine.InvalidPlacement, faults)
}

// firstMeeting returns the first ship with one of cells, and that cell, or -1.
func firstMeeting(ships []engine.Ship, cells engine.CellSet) (int, engine.Cell) {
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

func turned(size engine.Size) engine.Size { return engine.Size{Width: size.Height, Height: size.Width} }

func count(pieces []engine.Size, piece engine.Size) (n int) {
	for _, p := range pieces {
		if p == piece {
			n++
		}
	}
	return n
}
