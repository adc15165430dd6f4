package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"periscope/engine"
	"periscope/engine/internal/text"
)

// Split returns up to limit ways to divide a drawn board into the fleet's ships, or an
// error if there is none.
func (s Spec) Split(cells engine.CellSet, limit int) ([]engine.Fleet, error) {
	var faults engine.Faults
	switch {
	case !cells.Minus(s.Size.Cells()).Empty():
		faults.Add("board", "off_board", "ships must stay inside the %v board", s.Size)
	case cells.Len() != s.ShipCells():
		faults.Add("board", "cell_count", "the board has %d ship cells and needs %d: %s",
			cells.Len(), s.ShipCells(), s.inWords())
	default:
		search := splitter{Spec: s, limit: limit, failed: map[remainder]bool{}}
		search.split(remainder{cells, 1<<len(s.Pieces) - 1}, nil)
		if search.found != nil {
			return search.found, nil
		}
		faults.Add("board", "no_split", "the ship cells cannot be split into %s", s.inWords())
		if s.Apart {
			faults[0].Detail += ", of which no two touch, even at a corner"
		}
	}
	return nil, engine.Faulty(engine.InvalidPlacement, faults)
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
	numbers := strings.Fields("one two three four five six seven eight nine ten eleven twelve")
	var parts []string
	for _, piece := range s.kinds() {
		parts = append(parts, fmt.Sprintf("%s %v", numbers[count(s.Pieces, piece)-1], piece))
	}
	return text.List(parts, "and")
}

// A remainder is the cells not yet assigned to a ship, and a bit for each unused piece.
type remainder struct {
	cells  engine.CellSet
	pieces uint16
}

type splitter struct {
	Spec
	limit int
	found []engine.Fleet
	// failed remembers dead ends, so that a solid block of ships does not take exponential time.
	failed map[remainder]bool
}

// split tries each unused piece at the first remaining cell, which must be a ship's top-left corner.
func (s *splitter) split(left remainder, ships []engine.Ship) {
	if left.pieces == 0 {
		s.found = append(s.found, s.inOrder(ships))
		return
	}
	if s.failed[left] {
		return
	}
	before := len(s.found)
	unused := func(piece int) bool { return left.pieces>>piece&1 != 0 }
	for i, piece := range s.Pieces {
		// Equal pieces are used in order, so that each split is found once.
		if !unused(i) || i > 0 && s.Pieces[i-1] == piece && unused(i-1) {
			continue
		}
		for _, size := range slices.Compact([]engine.Size{piece, piece.Transposed()}) {
			ship := engine.Ship{Corner: left.cells.Nth(0), Size: size}
			cells := ship.Cells().Intersect(left.cells)
			touches := s.Apart && halo(ship).Intersect(left.cells) != cells
			if cells.Len() == size.Area() && !touches && len(s.found) < s.limit {
				s.split(remainder{left.cells.Minus(cells), left.pieces &^ (1 << i)}, append(ships, ship))
			}
		}
	}
	if len(s.found) == before {
		s.failed[left] = true
	}
}

// inOrder returns ships as a fleet in the order of the pieces.
func (s Spec) inOrder(ships []engine.Ship) engine.Fleet {
	byPiece := func(a, b engine.Ship) int {
		return cmp.Compare(slices.Index(s.Pieces, a.Piece()), slices.Index(s.Pieces, b.Piece()))
	}
	return engine.FleetOf(slices.SortedStableFunc(slices.Values(ships), byPiece)...)
}
