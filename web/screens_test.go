package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/ai"
	"periscope/internal/browsertest"
)

// The longest names: a person's has 40 characters, and none is wider than W.
var (
	longModel = "meta-llama-4-maverick-17b-128e-instruct-fp8"
	longNames = [2]string{strings.Repeat("W", 40), strings.Repeat("潜", 40)}
)

// A screen is a URL, and the elements that a phone must show there without scrolling.
type screen struct {
	name, address string
	together      []string
	// clicks lead from the address to the screen.
	clicks []string
}

func screenAt(name, address string, together []string, clicks ...string) screen {
	return screen{name, address, together, clicks}
}

// screens sets up a game in each state that has a layout of its own.
func screens(t *testing.T) []screen {
	opponent := model{
		board: submarineFleet(t),
		moves: make(chan scripted, 1),
		words: strings.Repeat("A long remark on (3,4). ", 11),
	}
	entry := opponent.entry()
	entry.Title = longModel
	s := serve(t, entry)
	const status, controls = ".status", ".slot-controls"
	playing := []string{status, ".slot-board .cells", controls}

	all := []screen{screenAt("start", s.URL+"/#", []string{"#launch"})}
	for game, fields := range map[string]string{
		"submarine":  ``,
		"battleship": `,"game":"battleship","ships":[4,3,3,2,2,2,1,1,1,1],"touching":false`,
		"identifier": `,"game":"identifier","fleet":"random"`,
	} {
		// With so long a clock, an offer of a rematch does not lapse before its screen is visited.
		create := fmt.Sprintf(`{"opponent":"anyone","move_seconds":86400%s,"name":%%q}`, fields)
		pair := func() (host, guest reply) {
			return s.post("/games", "", fmt.Sprintf(create, longNames[0])),
				s.post("/games", "", fmt.Sprintf(create, longNames[1]))
		}
		_, placing := pair()
		all = append(all, screenAt(game+"-placing", s.seat(placing), playing))
		for _, finished := range []bool{false, true} {
			host, guest := pair()
			s.move(host, "placement", `{"random":true}`)
			s.move(guest, "placement", `{"random":true}`)
			s.move(host, "attacks", `{"x":3,"y":3}`)
			s.move(guest, "attacks", `{"x":4,"y":4}`)
			s.move(guest, "messages", fmt.Sprintf(`{"text":%q}`, strings.Repeat("W", 280)))
			if !finished {
				all = append(all, screenAt(game+"-battle", s.seat(host),
					append(playing, "#countdown", "#board1 .latest", "#radio")))
				continue
			}
			s.move(guest, "resignation", "")
			s.move(guest, "rematch", "")
			all = append(all,
				screenAt(game+"-finished", s.seat(host), append(playing, "#again", "#decline")),
				screenAt(game+"-review", s.URL+"/#game="+host.ID+"&review",
					append(playing, "#sentence", "#next", "#verdict")))
		}
	}

	versus := s.post("/games", "", `{"opponent":"llm:scripted"}`)
	s.move(versus, "placement", `{"random":true}`)
	opponent.moves <- scripted{failure: ai.Timeout}
	s.move(versus, "attacks", `{"x":0,"y":0}`)
	s.move(versus, "attacks?wait=0", `{"x":1,"y":0}`)
	watched, _ := s.friends(`,"game":"battleship"`)
	return append(all,
		screenAt("model", s.seat(versus), append(playing, "#board1 .fallback", "#radio")),
		screenAt("puzzle", s.seat(s.post("/games", "", `{"game":"identifier","mode":"puzzle","seed":1}`)),
			append(playing, "#hint")),
		screenAt("hint", s.seat(s.post("/games", "", `{`+easyPuzzle+`,"seed":1}`)),
			append(playing, "#advice"), "#hint"),
		screenAt("single", s.seat(s.post("/games", "", `{"game":"identifier","mode":"single","seed":1}`)),
			append(playing, "#query")),
		screenAt("watching", s.URL+"/#game="+watched.ID, playing),
		screenAt("radio", s.seat(versus), []string{"#remark", "#explain"}, "#radio"),
		screenAt("question", s.seat(versus), []string{"#confirm", "#cancel"}, "#resign"),
		screenAt("invite", s.URL+"/#", append(playing, "#copy-invite"),
			"#game-battleship", "#opponent-human", "#launch", "#random"),
		screenAt("search", s.URL+"/#", append(playing, "#meanwhile"), "#opponent-anyone", "#launch", "#random"),
		screenAt("start-with-games", s.URL+"/#", []string{"#launch", ".cover"}),
	)
}

// visit goes to a screen, and waits until it is drawn.
func (p tab) visit(s screen) {
	p.t.Helper()
	eval[bool](p, `(window.left = $("#screen > *"),
		location.href === %q ? dispatchEvent(new Event("hashchange")) : !!(location.href = %[1]q))`, s.address)
	p.await(`!left?.isConnected && $("#game .cells, #launch")`)
	for _, selector := range s.clicks {
		// Only a phone has the radio's bar.
		if selector != "#radio" || p.has(selector) {
			p.click(selector)
		}
	}
	eval[bool](p, `await new Promise((done) =>
		requestAnimationFrame(() => requestAnimationFrame(() => done(!scrollTo(0, 0)))))`)

	// SCREENSHOTS names a folder, for a person to look through after changing the page.
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		for range 2 {
			variant := eval[string](p, `($("#theme").click(),
				[innerWidth, document.documentElement.lang, document.documentElement.dataset.theme].join("-"))`)
			p.screenshot(filepath.Join(folder, s.name+"-"+variant+".png"))
		}
	}
}

func (p tab) screenshot(file string) {
	p.t.Helper()
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(file, picture, 0o600)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// outOfSight lists what is not wholly on screen, or lies under the radio's bar.
const outOfSight = `%s.filter((selector) => {
	const box = $(selector)?.getBoundingClientRect();
	const bar = !$(selector)?.closest(".chat, dialog") && $("#radio")?.checkVisibility()
		&& $("#radio").getBoundingClientRect();
	const floor = bar && box?.right > bar.left ? bar.top : innerHeight;
	return !box?.width || box.top < 0 || box.left < 0 || box.right > innerWidth + 0.5 || box.bottom > floor + 0.5;
})`

func TestAPhoneShowsEachTurnWithoutScrolling(t *testing.T) {
	t.Parallel()
	all := screens(t)
	p := openTab(t, all[0].address)
	p.asPhone()
	for _, language := range []string{"English", "Japanese"} {
		for _, s := range all {
			p.visit(s)
			if hidden := eval[[]string](p, outOfSight, marshal(t, s.together)); len(hidden) > 0 {
				t.Errorf("%s in %s: %v out of sight", s.name, language, hidden)
			}
			p.wantNothingSpilled(s)
			if width := eval[int](p, "document.documentElement.scrollWidth"); width > 390 {
				t.Errorf("%s in %s is %d pixels wide", s.name, language, width)
			}
			side := eval[float64](p, `$(".slot-board .cell")?.getBoundingClientRect().width ?? 24`)
			if side < 24 && !p.has("#game[data-phase=finished]") {
				t.Errorf("%s in %s: a cell is %.0f pixels, too small to tap", s.name, language, side)
			}
		}
		p.click("#language")
	}
}

func TestAPhoneOnItsSideShowsAWholeBoardAndTheStatus(t *testing.T) {
	t.Parallel()
	all := screens(t)
	p := openTab(t, all[0].address)
	p.do(chromedp.EmulateViewport(844, 390, chromedp.EmulateMobile, chromedp.EmulateTouch))
	together := []string{".status", ".slot-board .cells"}
	for _, s := range all {
		if !slices.Contains(s.together, ".status") || len(s.clicks) > 0 {
			continue
		}
		p.visit(s)
		if hidden := eval[[]string](p, outOfSight, marshal(t, together)); len(hidden) > 0 {
			t.Errorf("%s: %v out of sight", s.name, hidden)
		}
		p.wantNothingSpilled(s)
		p.await(`document.documentElement.scrollWidth <= 844 && $(".slot-board .cell").offsetWidth >= 24`)
	}
}

func TestEveryScreenPassesAxe(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		browsertest.Missing(t, "this test needs axe-core: run npm ci")
	}
	all := screens(t)
	p := openTab(t, all[0].address)
	if _, err := chromedp.Run(p.ctx, chromedp.Evaluate[chromedp.Void](string(axe))); err != nil {
		t.Fatal(err)
	}
	for _, s := range all {
		// Screens share most of their parts, so taking the themes in turn covers both at half the cost.
		eval[bool](p, `!$("#theme").click()`)
		p.visit(s)
		violations := eval[[]string](p, `(await axe.run({ resultTypes: ["violations"], preload: false }))
			.violations.map(({ id, nodes }) =>
			id + " at " + nodes.slice(0, 3).map(({ target }) => target).join("; "))`)
		for _, violation := range violations {
			t.Errorf("%s: %s", s.name, violation)
		}
		p.wantNothingSpilled(s)
	}
}

func (p tab) wantNothingSpilled(s screen) {
	p.t.Helper()
	if eval[bool](p, `$$(".board").some((board) => board.scrollWidth > board.parentElement.clientWidth + 8)`) {
		p.t.Errorf("%s: a board spills out of its column", s.name)
	}
	if eval[bool](p, `$$(".toolbar").some((bar) => bar.scrollWidth > bar.clientWidth)`) {
		p.t.Errorf("%s: the pens spill out of their panel", s.name)
	}
}

func TestALowWindowShowsTheWholeBoardAndThePens(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", `{"game":"identifier"}`)
	p := openTab(t, s.seat(game))
	p.do(chromedp.EmulateViewport(1366, 650))
	const inSight = `$(%q)?.getBoundingClientRect().bottom <= innerHeight`
	p.await(inSight, "#board1")
	s.move(game, "placement", `{"random":true}`)
	p.await(inSight, ".duel .toolbar")

	// The panel beside a lone board is at its narrowest just above a phone's width.
	p.do(chromedp.EmulateViewport(700, 650))
	single := screenAt("single", s.seat(s.post("/games", "", `{"game":"identifier","mode":"single","seed":1}`)), nil)
	p.visit(single)
	p.wantNothingSpilled(single)
}
