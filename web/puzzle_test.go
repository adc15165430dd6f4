package web_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/engine"
)

const (
	easyPuzzle = `"game":"identifier","mode":"puzzle","width":6,"height":6,"config":"3*4","difficulty":"easy"`
	// easyPuzzleLink leaves B2 and C2 open.
	easyPuzzleLink = "/#new=identifier&mode=puzzle&width=6&height=6&config=3*4&difficulty=easy&seed=link"
)

// solutionOf returns the board that fits the puzzle on the screen.
func solutionOf(s server, p tab, config string) engine.CellSet {
	p.see("#board2 .miss")
	position := marshal(s.t, map[string]any{"game": "identifier", "config": config, "board": p.known(2)})
	return drawn(s.t, s.post("/analysis", "", position).Solution...)
}

// takeHint presses H, and waits until the hint is marked.
func takeHint(p tab) {
	marked := eval[int](p, `$$("#board2 :is(.black, .white)").length`)
	p.usable("#hint")
	p.press("h")
	p.await(`$("#board2 .hinted") && $$("#board2 :is(.black, .white)").length !== %d`, marked)
}

func TestANewcomerIsLedThroughAnEasyPuzzleByHints(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	d := keyboard{p}
	d.choose("#game-identifier")
	d.choose("#mode-puzzle")
	p.see("#difficulty-easy:checked")
	d.push("#launch")
	p.read("#headline", "Easy puzzle")
	p.read("#shape-rules", "The 3 shapes are copies of one shape")
	p.count("#shapes .shape", 1)
	eval[bool](p, `$$("details").map((details) => (details.open = true)) && true`)
	text := strings.ToLower(eval[string](p, `$("#game").innerText`))
	for word, want := range map[string]int{"give up": 1, "seal": 0, "watch": 0, "resign": 0, "guess": 0, "quer": 0} {
		if got := strings.Count(text, word); got != want {
			t.Errorf("a puzzle says %q %d times, want %d: %s", word, got, want, text)
		}
	}

	for p.myTurn() {
		takeHint(p)
		p.await(`/covers|touch|fits over|grow only/.test($("#advice").innerText)`)
	}
	p.read("#headline", "Solved")
	p.read("#detail", "hints")

	solved := p.known(2)
	p.press("n")
	p.read("#headline", "Easy puzzle")
	if slices.Equal(p.known(2), solved) {
		t.Error("N gave the same puzzle")
	}
}

func TestEveryReasonIsWordedInBothLanguages(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	broken := eval[[]string](p, `await Promise.all(["identifier/reasons", "lib/language"].map((name) =>
		import("./assets/" + name + ".js"))).then(([{ hintInWords }, language]) => ["en", "ja"].flatMap((locale) => {
			language.useLanguage(locale);
			const [cells, from] = [[{ x: 2, y: 3 }], [{ x: 0, y: 0 }]];
			const facts = { cells, from, models: from, places: [cells, cells], group: 1, missing: 2 };
			return Object.keys(language.t.hints.reasons).flatMap((reason) => ["ship", "empty"].map((mark) =>
				hintInWords({ config: "1*2,3*5" }, { ...facts, reason, mark, fitting: { group: 1, shapes: [[]] } }),
			).filter((words) => /undefined|NaN/.test(words) || (reason !== "solved" && !words.includes("C4"))));
		}))`)
	if len(broken) > 0 {
		t.Errorf("these hints are incomplete: %q", broken)
	}
}

func TestAHintShowsEachPlaceAndRubsOutAWrongMark(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL+easyPuzzleLink)
	wrong := solutionOf(s, p, "3*4").Nth(0)
	p.click(cell(2, wrong), chromedp.ButtonRight)
	p.click("#hint")
	p.read("#advice", "No board fits with your mark")
	p.see(cell(2, wrong) + ".hinted:not(.white)")

	const manyPlaces = "/#new=identifier&mode=puzzle&config=2*6,3*4&fleet=random&difficulty=easy&seed=3"
	p.do(chromedp.Navigate(s.URL + manyPlaces))
	p.count("#shapes .shape", 2)
	takeHint(p)
	takeHint(p)
	p.read("#advice", "Every place for it covers")
	all := eval[int](p, `$$("#board2 .place").length`)
	p.click("#next-place")
	p.read("#next-place", "1 of 2")
	p.await(`$$("#board2 .place").length === $$("#advice .shape .on").length && $$("#board2 .place").length < %d`, all)
}

func TestAPuzzlesAddressGivesAFriendTheirOwnCopy(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL+easyPuzzleLink)
	solution := solutionOf(s, p, "3*4")
	p.click(cell(2, solution.Nth(0)))
	address := eval[string](p, `location.href`)

	friend := openTab(t, address)
	friend.see("#board2 .miss")
	if got, want := friend.known(2), p.known(2); !slices.Equal(got, want) {
		t.Errorf("the address gives the puzzle %v, want %v", got, want)
	}
	friend.count("#board2 .black", 0)
	friend.click(cell(2, solution.Nth(1)))
	friend.visit(screenAt("the same link again", address, nil))
	friend.see(cell(2, solution.Nth(1)) + ".black")
	friend.click("#resign")
	friend.click("#confirm")
	friend.read("#detail", "You gave up")
	for c := range solution.All() {
		friend.see(cell(2, c) + ".ship-cell")
	}

	markUnhit(p, mouse{p}, 2, solution.Minus(engine.SetOf(solution.Nth(0))))
	p.read("#headline", "Solved")
}

// ownGame returns the id and token of the game on the screen.
func (p tab) ownGame() reply {
	p.t.Helper()
	link, err := url.ParseQuery(eval[string](p, `location.hash.slice(1)`))
	if err != nil {
		p.t.Fatal(err)
	}
	id := link.Get("game")
	return reply{ID: id, Token: eval[string](p, `JSON.parse(localStorage["periscope.1.game.%s"]).token`, id)}
}

func TestMarksAndUndoOutlastAReloadAndTheServersMemory(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL+easyPuzzleLink, "404")
	p.click(cell(2, at(1, 1)))
	p.click(cell(2, at(2, 1)))
	p.do(chromedp.Reload())
	p.click("#undo")
	p.count("#board2 .black", 1)
	p.click("#notation")
	p.await(`$(%q)?.ariaLabel.startsWith("(1,1)")`, cell(2, at(1, 1)))
	p.click("#redo")
	p.count("#board2 .black", 2)
	clues := p.known(2)

	// First while the puzzle is open.
	game := p.ownGame()
	s.forget(game)
	p.await(`!location.hash.includes(%q) && location.hash.includes("seed") && $$("#board2 .black").length === 2`,
		game.ID)

	// Then while the player is away.
	game = p.ownGame()
	p.click(".brand")
	p.see("#open-" + game.ID)
	s.forget(game)
	p.do(chromedp.Reload())
	p.await(`performance.getEntriesByType("resource").some(({ name }) => name.includes(%q))`, game.ID)
	p.count(".unfinished li", 1)
	p.click("#open-" + game.ID)
	p.count("#board2 .black", 2)
	if got := p.known(2); !slices.Equal(got, clues) {
		t.Errorf("the puzzle came back as %v, want %v", got, clues)
	}
}

func TestASolutionThatCouldNotBeSentIsOfferedAgain(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL+easyPuzzleLink, "502")
	solution := solutionOf(s, p, "3*4")
	s.cut.Store(true)
	markUnhit(p, mouse{p}, 2, solution)
	p.see("#guess")
	s.cut.Store(false)
	p.click("#guess")
	p.read("#headline", "Solved")
}

func TestKnownShapesCanBeReadOnASmallPhone(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", `{"game":"identifier","mode":"puzzle","fleet":"random","seed":1}`)))
	p.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile))
	p.await(`innerWidth === 360 && $("#shapes .shape .on")?.getBoundingClientRect().width >= 9`)
}
