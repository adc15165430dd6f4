package battleship

import (
	"math"
	"strings"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/polyomino"
)

func variantWith(t *testing.T, p game.Params) variant {
	t.Helper()
	v, err := Definition.New(p)
	if err != nil {
		t.Fatal(err)
	}
	return v.(variant)
}

func analyze(t *testing.T, p game.Params, board string) (game.Analysis, error) {
	t.Helper()
	drawing, err := engine.ParseDrawing(board)
	if err != nil {
		t.Fatal(err)
	}
	v, seen, err := game.Catalog{Definition}.Position(Definition.Name, p, drawing)
	if err != nil {
		return game.Analysis{}, err
	}
	return v.Analyze(game.Unpaced(t.Context()), seen, game.Quick)
}

func TestShipAfloatIsNeverWhollyHit(t *testing.T) {
	a, err := analyze(t, game.Params{"ships": []int{3, 2}}, `
		o o o o o
		o X X . o
		o o o o o
		. . . o o
		o o o o o`)
	if err != nil {
		t.Fatal(err)
	}
	// The hits are the 3-cell ship's, so the other has two places in row 3.
	want := engine.SetOf(engine.Cell{X: 3, Y: 1}, engine.Cell{X: 1, Y: 3})
	if a.Layouts != 2 || a.Best != want || !a.Solution.Empty() {
		t.Errorf("%v layouts, best\n%v", a.Layouts, engine.Drawing{Seen: engine.Seen{Size: a.Seen.Size}, Ships: a.Best})
	}
}

func TestSunkCellsAreCertainAndWorthNothing(t *testing.T) {
	const board = `
		# # # . .
		. . . . .
		o o o o o
		o o o o o
		o o o o o`
	for _, p := range []game.Params{{"ships": []int{3, 2}}, {"ships": []int{3, 2}, "afloat": []int{2}}} {
		a, err := analyze(t, p, board)
		if err != nil || a.Layouts != 7 || a.Chance[0] != 1 || a.Worth[0] != 0 || a.Seen.Sunk.Len() != 1 {
			t.Errorf("%v: %+v, %v", p, a, err)
		}
	}
	a, err := analyze(t, game.Params{"ships": []int{3, 2}, "touching": false}, board)
	if err != nil || a.Layouts != 1 || a.Solution.Len() != 5 {
		t.Errorf("with no touching: %+v, %v", a, err)
	}
}

func TestBadPositionsNameTheirCause(t *testing.T) {
	const fiveSunk = "#####.\n......\n......\n......\n......\n......"
	small := func(more game.Params) game.Params {
		if !more.Has("ships") {
			more["ships"] = []int{5, 3, 2}
		}
		return more
	}
	for name, c := range map[string]struct {
		params game.Params
		board  string
		code   engine.Code
		says   string
	}{
		"a length that the fleet lacks": {
			game.Params{"afloat": []int{4}}, fiveSunk,
			engine.InvalidParameters, "length 4",
		},
		"a length beyond any ship": {
			game.Params{"afloat": []int{-3, 99}}, fiveSunk,
			engine.InvalidParameters, "length -3",
		},
		"a ship listed twice": {
			game.Params{"afloat": []int{3, 3}}, fiveSunk,
			engine.InvalidParameters, "length 3",
		},
		"too few ships sunk": {
			game.Params{"afloat": []int{5, 3}}, fiveSunk,
			engine.InconsistentBoard, "the board shows 5",
		},
		"nothing afloat": {
			game.Params{"afloat": []int{}}, fiveSunk,
			engine.InconsistentBoard, "have 10 cells",
		},
		"sunk ships that touch": {
			game.Params{"afloat": []int{5}, "touching": false}, fiveSunk,
			engine.InconsistentBoard, "no two touch",
		},
		"a 5, or a 3 and a 2": {
			game.Params{}, fiveSunk,
			engine.InvalidParameters, "afloat is needed",
		},
		"sunk cells that are no ship": {
			game.Params{}, "#.....\n......\n......\n......\n......\n......",
			engine.InconsistentBoard, "cannot be split",
		},
		"a hit beside a sunk ship": {
			game.Params{"touching": false}, "##....\n..X...\n......\n......\n......\n......",
			engine.InconsistentBoard, "(2,1) touches",
		},
		"a sunk ship marked as hits": {
			game.Params{}, "XXo...\noo....\n......\n......\n......\n......",
			engine.InconsistentBoard, "marked '#'",
		},
		"no room for the longest": {
			game.Params{}, "....o.\n...o..\n..o...\n.o....\no....o\n....o.",
			engine.InconsistentBoard, "length 5 or more",
		},
		"another size": {
			game.Params{"width": 7}, "......\n......\n......\n......\n......\n......",
			engine.InvalidParameters, "7x6",
		},
		"a fleet that cannot fit": {
			game.Params{"ships": []int{7, 7, 7, 7}, "touching": false}, strings.Repeat("......\n", 14),
			engine.InvalidParameters, "cannot all lie",
		},
	} {
		_, err := analyze(t, small(c.params), c.board)
		if engine.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v (%s), want %s with %q", name, err, engine.CodeOf(err), c.code, c.says)
		}
	}
}

func TestSolidBlockOfSunkShipsIsSplit(t *testing.T) {
	ships := []int{7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2}
	board := strings.Repeat("#########......\n", 6) + strings.Repeat("...............\n", 9)
	if a, err := analyze(t, game.Params{"ships": ships, "afloat": []int{}}, board); err != nil || a.Layouts != 1 {
		t.Errorf("%v layouts, %v", a.Layouts, err)
	}
}

func TestPresetsFitAndAreQueuedAsShortWork(t *testing.T) {
	counting := map[string]game.Cost{"classic": game.Short, "quick": game.Short, "sea battle": game.Long}
	for _, preset := range Definition.Presets {
		v := variantWith(t, preset.Params)
		err := v.Check(game.Unpaced(t.Context()))
		if err != nil || v.Cost(game.Moving) != game.Short || v.Cost(game.Counting) != counting[preset.Name] {
			t.Errorf("%s: %v, costs %v and %v", preset.Name, err, v.Cost(game.Moving), v.Cost(game.Counting))
		}
	}
}

// Each result is weighed here by an analysis of the game's own, so a result that
// Luck overlooks, such as one of two ships that the shot could sink, would show.
func TestLuckOfAnyShotHasMeanZero(t *testing.T) {
	for _, p := range []game.Params{
		{"width": 6, "height": 6, "ships": []int{4, 3, 2, 1}},
		{"width": 7, "height": 5, "ships": []int{3, 2, 2, 1}, "touching": false},
	} {
		v, rng, pacer := variantWith(t, p), game.Stream("luck", "", 0), game.Unpaced(t.Context())
		largest := 0.0
		check := func(view engine.PublicView, c engine.Cell) {
			before, err := v.Analyze(pacer, view.Seen, game.Quick)
			if err != nil {
				t.Fatal(err)
			}
			var mean, total float64
			for _, result := range resultsOf(v, view.Seen, c) {
				after, err := v.Analyze(pacer, result, game.Quick)
				if err != nil {
					continue
				}
				luck, err := v.Luck(pacer, before, c, result)
				if err != nil {
					t.Fatal(err)
				}
				mean += luck * after.Layouts / before.Layouts
				total += after.Layouts
				largest = max(largest, -luck)
			}
			if total != before.Layouts || math.Abs(mean) > 1e-9 {
				t.Fatalf("on\n%v\n%v has mean luck %g over %v of %v layouts", view.Seen, c, mean, total, before.Layouts)
			}
		}
		for range 5 {
			sink(t, v, Definition.Strategy("hunt"), randomFleet(t, v, rng), rng, check)
		}
		if largest < 0.5 {
			t.Errorf("%v: no shot was unluckier than %g", p, largest)
		}
	}
}

func resultsOf(v variant, seen engine.Seen, c engine.Cell) []engine.Seen {
	hit := seen.With(c, true)
	results, barred := []engine.Seen{seen.With(c, false), hit}, seen.Sunk.Cells()
	for length := range v.opening().Afloat.Kinds {
		known := map[engine.Ship]bool{}
		for back := range length {
			left := engine.Cell{X: max(0, c.X-back), Y: c.Y}
			top := engine.Cell{X: c.X, Y: max(0, c.Y-back)}
			known[engine.Ship{Corner: left, Size: engine.Size{Width: length, Height: 1}}] = true
			known[engine.Ship{Corner: top, Size: engine.Size{Width: 1, Height: length}}] = true
		}
		for ship := range known {
			sunk := hit
			sunk.Sunk = hit.Sunk.With(ship)
			apart := v.opening().Touching || polyomino.Halo(barred).Intersect(ship.Cells()).Empty()
			if apart && ship.Cells().Minus(hit.Hits.Minus(barred)).Empty() && len(v.Afloat(sunk)) < len(v.Afloat(hit)) {
				results = append(results, sunk)
			}
		}
	}
	return results
}
