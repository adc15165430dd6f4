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

func TestAPuzzleGivesHintsALinkAndItsSolution(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	startSmall(p, mouse{p}, "puzzle")
	clues := p.known(2)
	position := marshal(t, map[string]any{"game": "identifier", "config": smallConfig, "board": clues})
	solution := drawn(t, s.post("/analysis", "", position).Solution...)
	link := eval[string](p, `$("#puzzle-link").value`)

	p.click("#hint")
	p.read("#advice", "must be a ship")
	p.count("#board2 .black", 1)
	for c := range solution.All() {
		if p.has(cell(2, c) + ".black") {
			p.click(cell(2, c), chromedp.ButtonRight)
		}
	}
	p.click("#hint")
	p.read("#advice", "is not empty")
	p.count("#board2 .black", 1)
	p.click("#restart")
	guess(p, mouse{p}, solution)
	p.read("#detail", "You took 2 hints")

	friend := openTab(t, link)
	friend.see("#board2 .miss")
	if got := friend.known(2); !slices.Equal(got, clues) {
		t.Errorf("the link gives the puzzle %v, want %v", got, clues)
	}
	friend.read("#resign", "Give up")
	friend.read("#solve", "Give up")
	friend.click("#solve")
	friend.click("#confirm")
	friend.read("#detail", "You gave up")
	for c := range solution.All() {
		friend.see(cell(2, c) + ".ship-cell")
	}
	friend.count("#shapes .done", 0)
}

func TestEachMarkOfTheExampleFollowsFromItsAnswers(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", `{`+smallGame+`}`)))
	p.click("#example")
	var analysis reply
	for range 4 {
		eval[any](p, `$("#example-next").click() ?? null`)
		rows := eval[[]string](p, `$$(".example [role=row]").map((row) => [...row.children].map(({ classList }) =>
			"Xo#-"[["hit", "miss", "black", "white"].findIndex((name) => classList.contains(name))] ?? ".").join(""))`)
		answers := strings.NewReplacer("#", ".", "-", ".").Replace(strings.Join(rows, "\n"))
		position := marshal(t, map[string]any{"game": "identifier", "config": "2*3", "board": answers})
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
		t.Error("the example ends before one board fits")
	}
	p.click("#example-next")
	p.count("dialog", 0)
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
