package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"periscope/ai"
	"periscope/engine"
)

func TestTheReviewGradesMovesAndSetsFallbacksApart(t *testing.T) {
	t.Parallel()
	opponent := model{board: submarineFleet(t), moves: make(chan scripted, 3)}
	s := serve(t, opponent.entry())
	game := s.post("/games", "", `{"opponent":"llm:scripted"}`)
	rows := engine.SolutionRows(engine.Size{Width: 7, Height: 7}, submarineFleet(t))
	s.move(game, "placement?wait=30", marshal(t, map[string]any{"board": rows}))
	opponent.moves <- shot(at(2, 2))
	opponent.moves <- scripted{failure: ai.Reason("unreadable")}
	opponent.moves <- shot(at(6, 6))
	// A best opening, then a hit, then a corner far from that hit.
	for _, c := range []engine.Cell{at(2, 2), at(3, 3), at(0, 6)} {
		s.move(game, "attacks?wait=30", cellJSON(c))
	}
	s.move(game, "resignation", "")
	p := openTab(t, s.seat(game), "status of 502")
	release := s.delay("review")
	p.click("#review")
	p.read(".stage-holder", "Grading")
	s.cut.Store(true)
	release()
	p.read(".stage-holder", "cannot be reached")
	s.cut.Store(false)

	p.read("#verdict", "Best Move 1 of 3: C3")
	p.count("#board2 .ship", 6)
	p.count("#board2 .figure:not(:empty)", 0)
	p.await(`/luck/i.test($("#luck").innerText) && /^-?\d+$/.test($("#reviewed-1 .accuracy").innerText)`)
	p.click("#next")
	p.press(kb.ArrowRight)
	p.read("#verdict", "Blunder Move 3 of 3: A7")
	p.click(cell(2, at(3, 3)))
	p.read("#verdict", "Move 2 of 3")
	p.press(kb.ArrowLeft)
	p.read("#verdict", "Move 1 of 3")
	p.click("#figures summary")
	p.read("#figures", "2,844,849,784 layouts")
	p.count("#board2 .figure:not(:empty)", 48)

	p.click("#reviewed-2")
	p.read("#fallbacks", "Best moves: 1 of its own 2")
	p.press(kb.ArrowRight)
	p.read("#verdict", "Fallback Move 2 of 3")
	p.see("#board1 .fallback")
	p.do(chromedp.Reload())
	p.read("#verdict", "Fallback Move 2 of 3")
	p.see("#figures[open]")
}
