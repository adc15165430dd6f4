package fleet

import (
	"cmp"
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/engine/internal/text"
)

// Split returns up to limit ways to cut a drawn board into the fleet, or an
// error if there is none.
func (s Spec) Split(cells engine.CellSet, limit int) ([]engine.Fleet, error) {
	fault := engine.Fault{Path: "board"}
	switch outside := cells.Minus(s.Size.Cells()); {
	case !outside.Empty():
		fault.Code, fault.Detail = "off_board", fmt.Sprintf("ships must stay inside the %v board", s.Size)
	case cells.Len() != s.ShipCells():
		fault.Code, fault.Detail = "cell_count", fmt.Sprintf("the board has %d ship cells and needs %d: %s", cells.Len(), s.ShipCells(), s.inWords())
	default:
		search := splitter{Spec: s, limit: limit, failed: map[remainder]bool{}}
		if search.cut(remainder{cells, 1<<len(s.Pieces) - 1}, nil); search.found != nil {
			return search.found, nil
		}
		fault.Code, fault.Detail = "no_split", "the ship cells cannot be split into "+s.inWords()
		if s.Apart {
			fault.Detail += ", of which no two touch, even at a corner"
		}
	}
	return nil, engine.Faulty(engine.InvalidPlacement, []engine.Fault{fault})
}

// ShipCells is the number of cells in the fleet.
func (s Spec) ShipCells() (n int) {
	for _, piece := range s.Pieces {
		n += piece.Area()
	}
	return n
}

// inWords writes the fleet as "one 2x2 and two 2x1".
func (s Spec) inWords() string {
	numbers := [engine.MaxShips]string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
	var parts []string
	for _, piece := range s.kinds() {
		parts = append(parts, fmt.Sprintf("%s %v", numbers[count(s.Pieces, piece)-1], piece))
	}
	return text.List(parts, "and")
}

// A remainder is the cells not yet cut, and a bit for each piece not yet used.
type remainder struct {
	cells  engine.CellSet
	pieces uint16
}

type splitter struct {
	Spec
	limit int
	found []engine.Fleet
	// failed keeps a solid block of ships from taking exponential time.
	failed map[remainder]bool
}

// cut tries each piece at the first cell left, which must be a ship's corner.
func (s *splitter) cut(left remainder, ships []engine.Ship) {
	if left.pieces == 0 {
		s.found = append(s.found, s.inOrder(ships))
		return
	}
	if s.failed[left] {
		return
	}
	before := len(s.found)
	for i, piece := range s.Pieces {
		// Like pieces are used in order, so that each split is found once.
		if left.pieces>>i&1 == 0 || i > 0 && s.Pieces[i-1] == piece && left.pieces>>(i-1)&1 != 0 {
			continue
		}
		for _, size := range slices.Compact([]engine.Size{piece, turned(piece)}) {
			ship := engine.Ship{Corner: left.cells.Nth(0), Size: size}
			cells := ship.Cells().Intersect(left.cells)
			if cells.Len() == size.Area() && len(s.found) < s.limit && (!s.Apart || halo(ship).Intersect(left.cells) == cells) {
				s.cut(remainder{left.cells.Minus(cells), left.pieces &^ (1 << i)}, append(ships, ship))
			}
		}
	}
	if len(s.found) == before {
		s.failed[left] = true
	}
}

// inOrder returns ships as a fleet in the order of the pieces.
func (s Spec) inOrder(ships []engine.Ship) (fleet engine.Fleet) {
	for _, ship := range slices.SortedStableFunc(slices.Values(ships), func(a, b engine.Ship) int {
		return cmp.Compare(slices.Index(s.Pieces, a.Piece()), slices.Index(s.Pieces, b.Piece()))
	}) {
		fleet = fleet.With(ship)
	}
	return fleet
}
