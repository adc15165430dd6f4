package web_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// wantMarks checks the top rows of Player 1's board.
// # is a black mark, ! is one that breaks a rule, and - is a white one.
func wantMarks(p tab, rows ...string) {
	p.t.Helper()
	p.await(`$$("#board1 [role=row]").slice(0, %d).map((row) => [...row.children].map(({ ariaLabel: label }) =>
		/breaks a rule/.test(label) ? "!" : /marked black/.test(label) ? "#" : /marked white/.test(label) ? "-" : "."
	).join("")).join(" ") === %q`, len(rows), strings.Join(rows, " "))
}

func TestMarksArePaintedCheckedUndoneAndTickedOff(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", `{`+smallGame+`,"fleet":"standard"}`)))

	p.drag(cell(1, at(0, 0)), cell(1, at(3, 0)))
	wantMarks(p, "!!!!.")
	p.read("#advice", "The shape at A1 is larger than any here")
	p.count(".joins-left", 3)
	p.press("u")
	wantMarks(p, ".....")
	p.press("r")
	p.drag(cell(1, at(3, 0)), cell(1, at(4, 0)))
	wantMarks(p, "!!!!!")
	p.press("u")
	p.click(cell(1, at(3, 0)))
	wantMarks(p, "###..")
	p.see("li.done #tick0")

	p.click(cell(1, at(0, 2)), chromedp.ButtonRight)
	p.press(kb.ArrowDown + kb.ArrowUp)
	p.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(kb.ModifierShift)))
	wantMarks(p, "###..", ".....", "##...")
	p.click("#undo")
	wantMarks(p, "###..", ".....", "-....")
	p.click("#restart")
	wantMarks(p, ".....", ".....", ".....")
	p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	wantMarks(p, "###..", ".....", "-....")

	p.click("#tick1")
	p.count("#shapes .done", 2)
	p.click("#turn1")
	p.await(`$("#turn1 .shape").ariaLabel.endsWith("1; 1")`)

	p.asPhone()
	p.swipe(cell(1, at(4, 2)), cell(1, at(4, 3)))
	wantMarks(p, "###..", ".....", "-...#", "....#")
}

func TestMarksMadeInTwoTabsAreAllKept(t *testing.T) {
	t.Parallel()
	s := serve(t)
	link := s.seat(s.post("/games", "", `{`+smallGame+`}`))
	first := openTab(t, link)
	first.see("#board1")
	second := first.anotherTab(link)
	second.click(cell(1, at(4, 0)))
	wantMarks(first, "....#")
	first.click(cell(1, at(0, 0)))
	first.click(cell(1, at(2, 0)))
	first.click("#undo")
	second.do(chromedp.Reload())
	wantMarks(second, "#...#")
}

func TestEachMarkOfAnExampleFollowsFromItsAnswers(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	for mode, config := range map[string]string{"duel": "2*3", "puzzle": "2*4"} {
		p.visit(screenAt(mode, s.seat(s.post("/games", "", `{`+smallGame+`,"mode":"`+mode+`"}`)), nil))
		p.click("#example")
		var analysis reply
		for range 4 {
			eval[any](p, `$("#example-next").click() ?? null`)
			rows := eval[[]string](p, `$$(".example [role=row]").map((row) => [...row.children].map(({ classList }) =>
				"Xo#-"[["hit", "miss", "black", "white"].findIndex((name) => classList.contains(name))] ?? ".").join(""))`)
			answers := strings.NewReplacer("#", ".", "-", ".").Replace(strings.Join(rows, "\n"))
			position := marshal(t, map[string]any{"game": "identifier", "config": config, "board": answers})
			analysis = s.post("/analysis", "", position)
			for y, row := range rows {
				for x, mark := range row {
					want, marked := map[rune]float64{'#': 1, '-': 0}[mark]
					if marked && analysis.Probabilities[y][x] != want {
						t.Errorf("in %v, %v has a chance of %v", rows, at(x, y), analysis.Probabilities[y][x])
					}
				}
			}
		}
		if analysis.Solution == nil {
			t.Errorf("the example of a %s ends before one board fits", mode)
		}
		p.click("#example-next")
		p.count("dialog", 0)
	}
}

func TestAnIllegalDrawingIsNeitherTickedOffNorKeptSecret(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", `{`+smallGame+`}`)))
	p.read("#shape-rules", "Each group is copies of one shape")
	markUnhit(p, mouse{p}, 1, drawn(t, "###..", "...##"))
	wantMarks(p, "!!!..", "...!!")
	p.count("#shapes .on", 0)
	p.click("#secret")
	p.read("#notice", "touch")

	p.press("uu")
	p.count("#shapes .on", 1)
	p.click("#secret")
	p.read("dialog", "3 of its 5 cells")
	p.click("#confirm")
	p.see("#board2")
}

// scatter puts each group's copies anywhere, often in another shape, until the board has the right number of cells.
func scatter(random *rand.Rand, rules identifier.Rules) engine.CellSet {
	for {
		var board engine.CellSet
		for i, group := range rules.Groups {
			all := polyomino.Enumerate(group.Cells, polyomino.None)
			shape := all[random.IntN(len(all))]
			if rules.Shapes != nil {
				shape = rules.Shapes[i]
			}
			for range group.Copies {
				ways := shape.Orientations(polyomino.All)
				if random.IntN(4) == 0 {
					ways = all
				}
				dx, dy := random.IntN(rules.Width), random.IntN(rules.Height)
				for c := range ways[random.IntN(len(ways))].Cells().All() {
					if c = at(c.X+dx, c.Y+dy); rules.Size().Contains(c) {
						board = board.With(c)
					}
				}
			}
		}
		if board.Len() == rules.ShipCells() {
			return board
		}
	}
}

func TestThePageFindsFaultWithTheBoardsThatTheRulesRefuse(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	random := rand.New(rand.NewPCG(1, 2))
	for _, game := range []struct {
		symmetry polyomino.Symmetry
		groups   []identifier.Group
		shapes   [][]string
	}{
		{polyomino.All, []identifier.Group{{Copies: 2, Cells: 4}, {Copies: 1, Cells: 4}}, nil},
		{polyomino.Mirror, []identifier.Group{{Copies: 2, Cells: 3}, {Copies: 2, Cells: 1}}, nil},
		{polyomino.None, []identifier.Group{{Copies: 1, Cells: 8}, {Copies: 2, Cells: 2}}, nil},
		{polyomino.Rotate, []identifier.Group{{Copies: 2, Cells: 4}, {Copies: 1, Cells: 4}},
			[][]string{{"###", "#.."}, {"##.", ".##"}}},
	} {
		params := identifier.Params{
			Mode: identifier.Duel, Width: 9, Height: 9,
			Fleet: identifier.Unknown, Symmetry: game.symmetry, Groups: game.groups,
		}
		if game.shapes != nil {
			params.Fleet = identifier.Random
		}
		shapes, err := identifier.ParseShapes(game.shapes)
		if err != nil {
			t.Fatal(err)
		}
		rules, err := identifier.NewRules(params, shapes)
		if err != nil {
			t.Fatal(err)
		}

		var boards [][]string
		var refused []bool
		for range 150 {
			board := scatter(random, rules)
			rows := engine.SolutionRows(rules.Size(), board)
			boards, refused = append(boards, rows), append(refused, rules.CheckBoard(board) != nil)
			if !refused[len(refused)-1] {
				// Marks on the way to a legal board are never at fault.
				boards, refused = append(boards, partlyMarked(random, rows)), append(refused, false)
			}
		}
		if !slices.Contains(refused, true) || !slices.Contains(refused, false) {
			t.Fatalf("the boards for %s are all legal, or none is", params.Config())
		}
		fleet := marshal(t, map[string]any{"config": params.Config(), "symmetry": game.symmetry, "shapes": game.shapes})
		got := eval[[]bool](p, `await import("./assets/identifier/faults.js").then(({ faultsOf }) =>
			%s.map((rows) => faultsOf(%s, rows).length > 0))`, marshal(t, boards), fleet)
		for i := range boards {
			if got[i] != refused[i] {
				t.Errorf("%s: the page finds a fault: %t, want %t, in\n%s",
					fleet, got[i], refused[i], strings.Join(boards[i], "\n"))
			}
		}
	}
}

// partlyMarked leaves a third of a board's cells undecided, and marks the other empty ones "o".
func partlyMarked(random *rand.Rand, board []string) (rows []string) {
	for _, row := range board {
		rows = append(rows, strings.Map(func(mark rune) rune {
			if random.IntN(3) == 0 {
				return '.'
			}
			return mark
		}, strings.ReplaceAll(row, ".", "o")))
	}
	return rows
}
