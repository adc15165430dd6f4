package web_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"periscope/engine"
)

// A small game keeps the tests short.
const (
	smallConfig = "1*3,1*2"
	smallGame   = `"game":"identifier","width":5,"height":5,"config":"` + smallConfig + `"`
	// smallBoardJSON is smallBoard as a request's body.
	smallBoardJSON = `{"board":["##...","#....",".....","...##","....."]}`
)

func smallBoard(t *testing.T) engine.CellSet {
	return drawn(t, `
		# # . . .
		# . . . .
		. . . . .
		. . . # #
		. . . . .`)
}

func marshal(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// startSmall sets a small game up on the start screen.
func startSmall(p tab, d device, mode string) {
	d.choose("#game-identifier")
	d.choose("#mode-" + mode)
	// Headless Chromium draws no list for a mouse to choose from.
	keyboard{p}.reach("#preset", kb.Tab)
	p.press(kb.End)
	p.see("#width")
	d.enter("#width", "5")
	d.enter("#height", "5")
	d.enter("#config", smallConfig)
	d.push("#launch")
	p.see("#game .cell")
}

// solve queries as the solver would until one board fits, then guesses it.
func solve(s server, p tab, d device, config string) {
	for {
		known := p.known(2)
		position := marshal(s.t, map[string]any{"game": "identifier", "config": config, "board": known})
		analysis := s.post("/analysis", "", position)
		if analysis.Solution != nil {
			guess(p, d, drawn(s.t, analysis.Solution...))
			return
		}
		ask(p, d, analysis.Best[0])
	}
}

func ask(p tab, d device, c engine.Cell) {
	p.myTurn()
	d.query(c)
	p.see(cell(2, c) + ":is(.hit, .miss)")
}

func markUnhit(p tab, d device, owner int, board engine.CellSet) {
	known := p.known(owner)
	for c := range board.All() {
		if known[c.Y][c.X] == '.' {
			d.markBlack(owner, c)
		}
	}
}

func guess(p tab, d device, board engine.CellSet) {
	markUnhit(p, d, 2, board)
	p.await(`$("#game").dataset.turn !== "sending"`)
	d.push("#guess")
	d.push("#confirm")
}

func TestADuelIsPlayedOnAfterTheSolverHasWon(t *testing.T) {
	t.Parallel()
	withEachDevice(t, func(s server, p tab, d device) {
		startSmall(p, d, "duel")
		p.read("#shapes", "1 × 3-cell")
		markUnhit(p, d, 1, smallBoard(p.t))
		d.push("#start")
		for i := 0; p.myTurn() && !eval[bool](p, `$("#detail").innerText.includes("learn the margin")`); i++ {
			ask(p, d, at(i%5, i/5))
		}
		p.read("#headline", "Defeat · Your turn")
		p.read("#resign", "Stop playing")
		solve(s, p, d, smallConfig)
		p.read("#detail", "The margin is")
		p.read("#detail", "Solver identified the board")
		p.read("#detail", "You identified the board")
		p.count(".wrong", 0)
	})
}

func TestASingleGameIsSolved(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	startSmall(p, mouse{p}, "single")
	p.read("#detail", "Goal:")
	solve(s, p, mouse{p}, smallConfig)
	p.read("#headline", "Solved")
	p.await(`((_, count, verb, goal) => verb === ["beats", "meets", "misses"][Math.sign(count - goal) + 1])(
		...$("#detail").innerText.match(/in (\d+) queries. That (\w+) the goal of (\d+)/))`)
	p.see("#commitments .verified")
	p.click("#review")
	p.read("#reviewed-1 .accuracy", "100")
	p.count("#board2 .ship-cell", 5)
}

func TestASecretBoardIsAnsweredThenDisclosed(t *testing.T) {
	t.Parallel()
	for name, newDevice := range devices {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			board := smallBoard(t)
			opponent := model{board: board, moves: make(chan scripted)}
			s := serve(t, opponent.entry())
			p := openTab(t, s.seat(s.post("/games", "", `{`+smallGame+`,"opponent":"llm:scripted"}`)))
			d := newDevice(p)
			d.push("#secret")
			for _, c := range []engine.Cell{at(0, 0), at(2, 2)} {
				ask(p, d, c)
				opponent.moves <- shot(c)
				p.see(`#game[data-turn="mine"] ` + cell(1, c) + ".asked")
				d.answer(board.Has(c))
				p.see(cell(1, c) + ":is(.hit, .miss)")
			}
			if got := strings.Join(p.known(1), " "); got != "X.... ..... ..o.. ..... ....." {
				t.Fatalf("the answers recorded are %s", got)
			}

			guess(p, d, board)
			opponent.moves <- scripted{move: engine.Move{Kind: engine.Guess, Board: board}}
			p.read("#headline", "Show your board")
			markUnhit(p, d, 1, board)
			d.push("#disclose")
			p.read("#headline", "A draw")
		})
	}
}

func TestFaultsAndWrongCellsArePointedAt(t *testing.T) {
	t.Parallel()
	opponent := model{board: smallBoard(t), moves: make(chan scripted)}
	s := serve(t, opponent.entry())
	p := openTab(t, s.seat(s.post("/games", "", `{`+smallGame+`,"opponent":"llm:scripted"}`)))
	p.see("#board1")
	markUnhit(p, mouse{p}, 1, drawn(t, "###..", "...##"))
	p.click("#start")
	p.read("#notice", "touch")
	p.see(cell(1, at(2, 0)) + ".faulty")
	p.click("#restart")
	p.count("#notice > *, .faulty", 0)
	p.click("#random")

	p.see("#board2")
	markUnhit(p, mouse{p}, 2, drawn(t, "##...", "#....", ".....", "...#."))
	p.see(`#guess[aria-disabled="true"]`)
	guess(p, mouse{p}, drawn(t, ".....", ".....", ".....", ".....", "...#."))
	p.read("#detail", "You guessed wrong")
	p.count("#board2 .wrong", 2)
	p.read(cell(2, at(3, 4)), "✕")
	p.read(cell(2, at(4, 3)), "+")
	p.read("#advice", "+ is a ship left out")
}

func wantLabel(p tab, owner int, c engine.Cell, want string) {
	p.t.Helper()
	p.await(`$(%q)?.ariaLabel === %q`, cell(owner, c), want)
}

func TestMarksAndColoursFollowTheControlsAndSurviveAReload(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", `{`+smallGame+`,"fleet":"random"}`)
	s.post("/games/"+game.ID+"/placement", game.Token, `{"secret":true}`)
	p := openTab(t, s.seat(game))
	p.count("#shapes .shape", 2)
	eval[bool](p, `!(window.fetch = () => console.error("a mark left the browser"))`)

	p.click(cell(2, at(0, 0)))
	p.read("#query", "A1")
	p.press(kb.ArrowDown)
	p.click(cell(2, at(0, 0)))
	p.count(".cell.black", 0)
	p.click(cell(2, at(0, 0)))
	p.click(cell(2, at(1, 0)), chromedp.ButtonRight)
	p.press("3" + kb.ArrowRight + "   " + "60" + kb.ArrowRight + "  ")
	// Past the edge, the cursor crosses to the other board.
	p.press(kb.ArrowDown + kb.ArrowRight + kb.ArrowRight + " 1")
	p.click("#pen-5")
	p.click(cell(2, at(4, 4)))
	check := func() {
		wantLabel(p, 2, at(0, 0), "A1, not tried, marked black")
		wantLabel(p, 2, at(1, 0), "B1, not tried, marked white, colour 3")
		wantLabel(p, 2, at(2, 0), "C1, not tried")
		wantLabel(p, 2, at(3, 0), "D1, not tried, marked white")
		wantLabel(p, 2, at(4, 4), "E5, not tried, colour 5")
		wantLabel(p, 1, at(0, 1), "A2, not tried, marked black, colour 1")
		p.read("#guess", "1/5")
	}
	check()
	p.do(chromedp.Reload())
	check()
}

// guessedAtOnce starts a duel between two people, in which the host has guessed right without a query.
func (s server) guessedAtOnce() (host, guest reply) {
	s.t.Helper()
	host = s.post("/games", "", `{`+smallGame+`,"opponent":"human"}`)
	guest = s.post("/games/"+host.ID+"/join", "", marshal(s.t, map[string]string{"invite": host.Invite}))
	s.move(host, "placement", `{"random":true}`)
	s.move(guest, "placement", smallBoardJSON)
	s.move(host, "guess", smallBoardJSON)
	return host, guest
}

func TestARightGuessIsAVerdictThoughTheLoserNeverStops(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, guest := s.guessedAtOnce()
	p := openTab(t, s.seat(host))
	p.read("#detail", "You identified the board in 0 queries. Player 2 plays on.")
	s.move(guest, "attacks", `{"x":0,"y":0}`)
	p.read("#headline", "Victory")
	p.see(`.status a[href="#"]`)
}

func TestADuelsGuessIsConfirmedAndItsHintsAreCounted(t *testing.T) {
	t.Parallel()
	opponent := model{board: smallBoard(t), moves: make(chan scripted, 1)}
	s := serve(t, opponent.entry())
	game := s.post("/games", "", `{`+smallGame+`,"opponent":"llm:scripted"}`)
	s.move(game, "placement", smallBoardJSON)
	p := openTab(t, s.seat(game))
	p.see("#board2")
	p.press("?")
	p.read("#advice", "tells you the most")
	markUnhit(p, mouse{p}, 2, smallBoard(t))
	p.await(`getComputedStyle($("#guess")).backgroundColor !== getComputedStyle($("#query")).backgroundColor`)
	p.click("#guess")
	p.read("dialog", "Make your one guess?")
	p.click("#cancel")
	p.read("#headline", "Your turn")

	opponent.moves <- scripted{move: engine.Move{Kind: engine.Guess, Board: smallBoard(t)}}
	p.click("#guess")
	p.click("#confirm")
	p.read("#headline", "A draw")
	p.read("#detail", "You took 1 hint.")
}
