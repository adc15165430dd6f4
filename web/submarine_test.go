package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"periscope/engine"
)

// fleetOnScreen draws the cells that the page labels as holding a boat.
func fleetOnScreen(p tab) engine.CellSet {
	return drawn(p.t, eval[[]string](p, `$$("#board1 [role=row]").map((row) =>
		[...row.children].map(({ ariaLabel }) => /boat|ship/.test(ariaLabel) ? "S" : ".").join(""))`)...)
}

func wantFleet(p tab, rows ...string) {
	p.t.Helper()
	if got := fleetOnScreen(p); got != drawn(p.t, rows...) {
		p.t.Fatalf("the board shows %v, want %v", engine.SolutionRows(engine.Size{Width: 7, Height: 7}, got), rows)
	}
}

func (p tab) drag(from, to string) {
	p.t.Helper()
	fromX, fromY := p.centre(from)
	toX, toY := p.centre(to)
	p.apart(press{x: fromX, y: fromY}, press{x: toX, y: toY}, chromedp.DragAndDropXY(fromX, fromY, toX, toY))
}

func TestSubmarineIsPlayedToTheEndAndReviewed(t *testing.T) {
	t.Parallel()
	withEachDevice(t, func(_ server, p tab, d device) {
		d.choose("#opponent-master")
		d.push("#launch")
		d.use(1, at(0, 0))
		d.use(1, at(4, 0))
		d.use(1, at(0, 3))
		d.push("#rotate")
		for _, c := range []engine.Cell{at(3, 3), at(6, 4), at(2, 6)} {
			d.use(1, c)
		}
		d.push("#start")
		p.see("#board2")
		if fleetOnScreen(p) != submarineFleet(p.t) {
			p.t.Fatal("the fleet in battle is not the one that was placed")
		}

		for i := 0; p.myTurn(); i++ {
			d.use(2, at(i%7, i/7))
			p.count("#board2 :is(.hit, .miss)", i+1)
		}
		p.read("#detail", "sank the whole fleet")
		p.read("#announcer", "sank the whole fleet")
		p.count("#board2 .ship", 6)
		p.read("#commitments .verified", "Master’s fleet never moved")

		d.push("#review")
		p.read("#verdict", "Move 1 of")
		// No corner is a best first shot.
		p.read("#verdict", "It lost")
		p.see("#board2 .best")
		d.push("#next")
		p.read("#verdict", "B1")
		d.push("#reviewed-2")
		p.see("#board1 .latest")

		d.push("#again")
		p.read("#headline", "Hide your fleet")
	})
}

func TestBoatsAreDraggedRotatedAndUndone(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", "")))

	// A preview would look like a placed boat to someone who sees no cursor.
	p.click("#dock0")
	p.count(".ship.ghost", 0)
	p.press(kb.ArrowRight)
	p.count(".ship.ghost", 1)

	p.drag("#dock1", cell(1, at(6, 0)))
	wantFleet(p, "....SSS")
	p.drag(cell(1, at(5, 0)), cell(1, at(2, 1)))
	wantFleet(p, ".......", ".SSS...")
	p.click(cell(1, at(1, 1)), chromedp.ButtonRight)
	wantFleet(p, ".......", ".S.....", ".S.....", ".S.....")

	p.click(cell(1, at(0, 0)))
	p.read("#notice", "in the way")
	p.press("u")
	wantFleet(p, ".......", ".SSS...")

	p.click("#random")
	p.usable("#start")
	p.click("#undo")
	p.do(chromedp.Reload())
	p.see("#board1")
	wantFleet(p, ".......", ".SSS...")
}

func TestRotateTurnsTheBoatJustPlacedAndARefusedBoatGoesBack(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", "")))
	p.read("#dock1", "Hunter")
	p.click(cell(1, at(0, 1)))
	p.click(cell(1, at(0, 0)))
	p.click(cell(1, at(2, 1)))
	wantFleet(p, "SSS....", "SSSS...", "SS.....")
	p.click("#rotate")
	wantFleet(p, "SSS....", "SSS....", "SSS....")
	wantLabel(p, 1, at(2, 2), "C3, ship, Scout")

	p.click(cell(1, at(1, 0)))
	p.click("#rotate")
	p.read("#notice", "The Hunter has no room to turn")
	if eval[bool](p, `$("#announcer").innerText.includes("The Hunter lies down")`) {
		t.Error("a boat that did not turn is announced as turned")
	}
	p.see(".ship.held")
	p.press(kb.Escape)
	p.count(".ship.held, .dock [aria-pressed=true]", 0)

	p.drag(cell(1, at(0, 0)), cell(1, at(0, 2)))
	p.read("#notice", "in the way")
	p.count(".ship.held, .dock [aria-pressed=true]", 0)
	wantFleet(p, "SSS....", "SSS....", "SSS....")
}

func TestAPhoneIsPlayedByTouchWithoutSidewaysScrolling(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	p.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	tap := func(selector string) {
		p.usable(selector)
		if width := eval[int](p, "document.documentElement.scrollWidth"); width > 360 {
			t.Errorf("with %s on screen the page is %d pixels wide", selector, width)
		}
		p.tap(selector)
	}
	tap("#launch")
	tap(cell(1, at(0, 0)))
	p.count("#board1 .ship-cell", 4)
	p.swipe(cell(1, at(1, 1)), cell(1, at(4, 2)))
	p.see(cell(1, at(4, 2)) + ".ship-cell")
	wantFleet(p, ".......", "...SS..", "...SS..")
	tap("#random")
	tap("#start")
	tap(cell(2, at(3, 3)))
	p.see(cell(2, at(3, 3)) + ".latest")
	p.read("#thread", "Solver")
}

func TestTheHeatMapFollowsTheShots(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", "")
	s.post("/games/"+game.ID+"/placement", game.Token, `{"random":true}`)
	p := openTab(t, s.seat(game), "status of 502")

	p.see("#heat")
	s.cut.Store(true)
	p.click("#heat")
	p.read("#heat-note", "cannot be reached")
	s.cut.Store(false)
	p.read("#heat-note", "likeliest cells")
	if eval[bool](p, `/\d/.test($("#heat-note").innerText)`) {
		t.Error("a count of layouts is in the player's way")
	}
	got := eval[string](p, `(await import("/assets/lib/numbers.js")).largeNumber("en", 1.81e15, false)`)
	if got != "1.8×10¹⁵" {
		t.Errorf("a huge count reads %q", got)
	}
	// The opening's chances lie close together, but each has a shade of its own.
	p.await(`new Set($$("#board2 .cell").map((cell) => getComputedStyle(cell).backgroundColor)).size >= 8`)
	p.do(chromedp.Reload())
	p.count("#board2 :is(.hot, .cool)", 49)
	p.click(cell(2, at(0, 0)))
	p.count("#board2 :is(.hot, .cool)", 48)
	p.read("#heat-note", "likeliest cells")
	best := s.post("/analysis", "", marshal(t, map[string]any{"board": p.known(2)})).Best
	p.count("#board2 .best", len(best))
	p.read(cell(2, best[0]), "★")
	p.click(cell(2, at(0, 0)))
	p.read("#notice", "A1 is already known")
	p.press("h")
	p.count("#board2 :is(.hot, .cool)", 0)

	p.press("h")
	p.see("#board2 .best")
	s.move(game, "resignation", "")
	p.count("#board2 :is(.hot, .cool, .best), #heat:not([hidden])", 0)
}

func TestTheSolverGivesNoHelpAgainstAPerson(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, _ := s.friends("," + smallGame)
	p := openTab(t, s.seat(host))
	p.click(cell(2, at(0, 0)))
	p.press("h")
	if p.has("#heat") || p.has("#hint") || eval[string](p, `$("#heat-note").innerText`) != "" {
		t.Error("the solver's help is on offer against a friend")
	}
}

func TestTouchingShipsAreDrawnAsTheyWerePlaced(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", "")
	// These cells also split into a 3x1 that lies down from (2,0).
	s.post("/games/"+game.ID+"/placement", game.Token, `{"placements":[
		{"piece":"2x2","x":0,"y":0}, {"piece":"3x1","x":0,"y":2,"o":"H"},
		{"piece":"2x1","x":2,"y":0,"o":"V"}, {"piece":"2x1","x":3,"y":0,"o":"V"},
		{"piece":"1x1","x":3,"y":2}, {"piece":"1x1","x":6,"y":6}]}`)
	wantShips := func(p tab) {
		t.Helper()
		p.count("#board1 .ship", 6)
		got := eval[string](p, `$$("#board1 .ship").map(({ style }) =>
			["x", "y", "width", "height"].map((name) => style.getPropertyValue("--" + name))
		).map(([x, y, width, height]) => width + "x" + height + "@" + x + "," + y).sort().join(" ")`)
		if want := "1x1@3,2 1x1@6,6 1x2@2,0 1x2@3,0 2x2@0,0 3x1@0,2"; got != want {
			t.Errorf("ships are drawn as %s, want %s", got, want)
		}
	}
	wantShips(openTab(t, s.seat(game)))

	s.post("/games/"+game.ID+"/resignation", game.Token, "")
	wantShips(openTab(t, s.URL+"/#game="+game.ID))
}
