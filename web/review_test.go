package web_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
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
	p.read("#sentence", "You were on course for")
	p.read("#standing", "Win chance")
	p.see("#graph")
	p.await(`/^\d+$/.test($("#reviewed-1 .accuracy").innerText)`)
	p.click("#next")
	p.press(kb.ArrowRight)
	p.read("#verdict", "Move 3 of 3: A7")
	p.read("#verdict", "A hit was left unfinished.")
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
	p.read("#board1 .fallback .badge", "!★")
	p.do(chromedp.Reload())
	p.read("#verdict", "Fallback Move 2 of 3")
	p.see("#figures[open]")
}

// sweptAlone plays a solo game of Battleship row by row, to its end, and returns it with its number of shots.
func sweptAlone(s server) (game reply, shots int) {
	game = s.post("/games", "", `{"game":"battleship","mode":"single","width":7,"height":7,"ships":[4,3],"seed":1}`)
	for over := false; !over; shots++ {
		var after struct{ Phase string }
		_ = json.Unmarshal(s.move(game, "attacks", cellJSON(at(shots%7, shots/7))).Game, &after)
		over = after.Phase == "finished"
	}
	return game, shots
}

func TestASoloGameIsSummedUpAndItsCostliestMoveTriedAgain(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game, shots := sweptAlone(s)
	p := openTab(t, s.seat(game)+"&review", "status of 502")

	p.see("#par")
	par := eval[float64](p, `Number($("#par").innerText.match(/[\d.]+/))`)
	over := shots - int(math.Round(par))
	p.read("#sentence", fmt.Sprintf("You needed %d shots more than par: ", over))
	sum := 0
	sentence := eval[string](p, `$("#sentence").innerText`)
	for _, part := range regexp.MustCompile(`(\d+) (from|saved by)`).FindAllStringSubmatch(sentence, -1) {
		n, _ := strconv.Atoi(part[1])
		sum += map[string]int{"from": n, "saved by": -n}[part[2]]
	}
	if sum != over {
		t.Errorf("the parts of %q add up to %d", sentence, sum)
	}
	p.read("#standing", "On course for")
	p.count("#costliest button", 3)

	p.click("#costliest button")
	p.read("#verdict", "Blunder")
	best := eval[string](p, `$("#board2 .cell.best").dataset.cell`)
	played := eval[string](p, `$("#board2 .cell.latest").dataset.cell`)
	inBoard := func(c string) string { return fmt.Sprintf(`#board2 [data-cell=%q]`, c) }
	p.click("#try-again")
	// Nothing may give the answer away.
	p.count("#board2 :is(.best, .ship:not(.sunk))", 0)
	p.click(inBoard(played))
	p.read("#verdict", "Blunder New choice")
	s.cut.Store(true)
	p.click(inBoard(best))
	p.read("#verdict", "cannot be reached")
	s.cut.Store(false)
	p.click(inBoard(best))
	p.read("#verdict", "Best New choice")
	p.press(kb.Escape)
	p.read("#verdict", "Blunder Move")
}
