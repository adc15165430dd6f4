package submarine

import (
	"math"
	"slices"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/internal/enginetest"
)

const exampleBoard = `
	SS..SSS
	SS.....
	.......
	S..SS..
	S.....S
	.......
	..S....`

func ship(piece string, x, y int, o string) engine.Placement {
	return engine.Placement{Piece: piece, Corner: engine.Cell{X: x, Y: y}, Orientation: o}
}

func exampleShips() []engine.Placement {
	return []engine.Placement{
		ship("2x2", 0, 0, ""), ship("3x1", 4, 0, "H"), ship("2x1", 0, 3, "V"),
		ship("2x1", 3, 3, "H"), ship("1x1", 6, 4, ""), ship("1x1", 2, 6, ""),
	}
}

func TestAListedPlacementGivesItsBoard(t *testing.T) {
	loose := []engine.Placement{
		ship("1X1", 2, 6, "v"), ship(" 2×2", 0, 0, "V"), ship("3X1", 4, 0, " h"),
		ship("2x1", 0, 3, "v"), ship("2x1", 3, 3, "h"), ship("1x1", 6, 4, "H"),
	}
	for _, ships := range [][]engine.Placement{exampleShips(), loose} {
		if got, err := (Rules{}).List(ships); err != nil || got.Cells() != enginetest.Ships(t, exampleBoard) {
			t.Errorf("%v gives %v, %v", ships, got, err)
		}
	}
}

func TestEachFaultNamesItsShip(t *testing.T) {
	for _, c := range []struct {
		index      int
		ship       engine.Placement
		path, want string
	}{
		{1, ship("3x1", 5, 0, "H"), "placements/1", "leaves the board"},
		{1, ship("3x1", 4, 5, "V"), "placements/1", "leaves the board"},
		{4, ship("1x1", -1, 0, ""), "placements/4", "leaves the board"},
		{0, ship("2x2", math.MaxInt, math.MinInt, ""), "placements/0", "leaves the board"},
		{5, ship("1x1", 1, 1, ""), "placements/5", "overlaps ship 0 at (1,1)"},
		{2, ship("2x1", 0, 3, ""), "placements/2/o", `"H" (across) or "V" (down)`},
		{4, ship("1x1", 6, 4, "up"), "placements/4/o", `"H" (across) or "V" (down)`},
	} {
		ships := exampleShips()
		ships[c.index] = c.ship
		_, err := Rules{}.List(ships)
		f := enginetest.Faults(t, err, engine.InvalidPlacement)
		if len(f) != 1 || f[0].Path != c.path || !strings.Contains(f[0].Detail, c.want) {
			t.Errorf("%v: got %+v, want %q at %s", c.ship, f, c.want, c.path)
		}
	}
}

func TestEveryFaultIsReportedAtOnce(t *testing.T) {
	_, err := Rules{}.List([]engine.Placement{
		ship("2x2", 6, 6, ""), ship("4x1", 0, 0, "H"), ship("2x1", 0, 3, ""),
		ship("2x1", 5, 6, "H"), ship("1x1", 2, 2, ""), ship("1x1", 3, 2, ""), ship("1x1", 4, 2, ""),
	})
	var got []string
	for _, f := range enginetest.Faults(t, err, engine.InvalidPlacement) {
		got = append(got, f.Path)
	}
	want := []string{"placements/0", "placements/1/piece", "placements/2/o", "placements/3", "placements", "placements"}
	if !slices.Equal(got, want) {
		t.Errorf("faults at %v, want %v: %v", got, want, err)
	}
}

func TestADrawnBoardMustSplitIntoTheFleet(t *testing.T) {
	for _, c := range []struct{ rule, board, want string }{
		{"ships apart", exampleBoard, ""},
		{"ships may touch", "SSSSS\nSSSS.\nSSSS.", ""},
		{"a square is needed", "SSSSSSS\n.......\nSSSSSS.", "cannot be split"},
		{"only two ships are single", "SS.SSS.\nSS.....\n...SS.S\nS.S..S.", "cannot be split"},
		{"there are 13 cells", "SSSS\nSSSS\nSSSS", "has 12 ship cells and needs 13"},
		{"ships stay inside", "...SSSSS\n...SSSS.\n...SSSS.", "inside the 7x7 board"},
	} {
		err := Rules{}.CheckBoard(enginetest.Ships(t, c.board))
		if c.want == "" && err == nil {
			continue
		}
		f := enginetest.Faults(t, err, engine.InvalidPlacement)
		if c.want == "" || !strings.Contains(f[0].Detail, c.want) {
			t.Errorf("%s: got %v, want %q", c.rule, err, c.want)
		}
	}
}
