package web_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"periscope/engine"
)

// drawSecret draws smallBoard and keeps it secret.
func drawSecret(t *testing.T, s server, fields string) (tab, reply) {
	game := s.post("/games", "", `{`+smallGame+fields+`}`)
	p := openTab(t, s.seat(game))
	p.see("#board1")
	markUnhit(p, mouse{p}, 1, smallBoard(t))
	p.click("#secret")
	p.see("#board2")
	return p, game
}

func cellJSON(c engine.Cell) string { return fmt.Sprintf(`{"x":%d,"y":%d}`, c.X, c.Y) }

func TestASlipIsWarnedOfAndNamedWhenTheBoardIsShown(t *testing.T) {
	t.Parallel()
	opponent := model{board: smallBoard(t), moves: make(chan scripted)}
	s := serve(t, opponent.entry())
	p, game := drawSecret(t, s, `,"opponent":"llm:scripted"`)
	ask(p, mouse{p}, at(4, 4))
	opponent.moves <- shot(at(1, 0))
	p.click("#answer-miss")
	p.read("dialog", "B1 is a ship in your drawing")
	p.click("#confirm")
	p.see(cell(1, at(1, 0)) + ".slip")

	s.move(game, "guess?wait=0", smallBoardJSON)
	p.read("#detail", "You identified the board in 1 query")
	p.see("#resign")
	opponent.moves <- scripted{move: engine.Move{Kind: engine.Guess, Board: smallBoard(t)}}
	p.read("#disclose", "5/5")
	p.click("#disclose")
	p.read("dialog", "Miss at B1")
	p.click("#confirm")
	p.read("#headline", "Defeat")
	p.read("#detail", "differs from the answers given: Miss at B1.")
}

// answerWithASlip answers the solver from a board that is not quite smallBoard, until the solver guesses.
func answerWithASlip(s server, game reply) {
	t := s.t
	answered := drawn(t, `
		# # . . .
		# . . . .
		. . . . .
		. . . # .
		. . . # .`)
	for i := 0; ; i++ {
		var view struct {
			Query *engine.Cell `json:"pending_query"`
		}
		if err := json.Unmarshal(s.move(game, "attacks?wait=30", cellJSON(at(i%5, i/5))).Game, &view); err != nil {
			t.Fatal(err)
		}
		if view.Query == nil {
			t.Fatal("the solver has neither asked nor guessed")
		}
		answer := fmt.Sprintf(`{"hit":%t}`, answered.Has(*view.Query))
		if len(s.move(game, "answers?wait=30", answer).Guesses) > 0 {
			break
		}
	}
}

func TestABoardProvedByWrongAnswersIsShownBesideTheDrawing(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p, game := drawSecret(t, s, "")
	answerWithASlip(s, game)
	p.read("#detail", "Guess now to draw")
	p.read("#detail", "the only board that fits your answers. Answers that differ from your marks:")
	p.count("#board1 .wrong", 2)
	p.see(cell(1, at(4, 3)) + ".wrong")
	p.see(cell(1, at(3, 4)) + ".wrong")
	p.see("#board1 .slip")
	p.read("#advice", "+ is a ship left out")
}

func TestAnswersThatNoBoardFitsAreComparedWithTheMarks(t *testing.T) {
	t.Parallel()
	opponent := model{board: smallBoard(t), moves: make(chan scripted, 4)}
	s := serve(t, opponent.entry())
	p, game := drawSecret(t, s, `,"opponent":"llm:scripted"`)
	// No shape has four cells.
	for x := range 4 {
		opponent.moves <- shot(at(x, 0))
		s.move(game, "attacks?wait=30", cellJSON(at(x, 4)))
		s.move(game, "answers?wait=30", `{"hit":true}`)
	}
	p.read("#detail", "You gave answers that no board can fit")
	p.read("#detail", "differ from your marks: Hit at C1, Hit at D1.")
	p.count("#board1 .slip", 2)
	p.read("#compare", "Find the wrong answer")
}

func TestTheOwnerOfASecretBoardLearnsWhoResigned(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host := s.post("/games", "", `{`+smallGame+`,"opponent":"human"}`)
	guest := s.post("/games/"+host.ID+"/join", "", marshal(t, map[string]string{"invite": host.Invite}))
	s.move(host, "placement", `{"secret":true}`)
	s.move(guest, "placement", `{"random":true}`)
	s.move(guest, "resignation", "")
	p := openTab(t, s.seat(host))
	p.read("#detail", "Player 2 resigned. The result stands once your board is seen to fit your answers.")
	p.see("#disclose")
}

func TestASlipIsFoundThoughNothingWasDrawn(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", `{`+smallGame+`}`)
	p := openTab(t, s.seat(game))
	p.asPhone()
	p.tap("#secret")
	p.see("#board2")
	answerWithASlip(s, game)
	p.read("#detail", "It is the only board that fits your answers.")
	p.await(`$("#board1 .cells").ariaLabel === "What your answers give"`)
	if hidden := eval[[]string](p, outOfSight, `["#compare"]`); len(hidden) > 0 {
		t.Errorf("%v is out of sight", hidden)
	}
	s.move(game, "resignation", "")
	p.read("#headline", "Defeat")

	p.read("#compare", "That is not my board")
	p.tap("#compare")
	p.read("#finding", "0 of 5 cells drawn")
	for c := range smallBoard(t).All() {
		p.tap(fmt.Sprintf(`#own-drawing [data-cell="%d,%d"]`, c.X, c.Y))
	}
	// The solver need not have asked about both cells that differ.
	p.await(`/^Answers that differ from your marks: ((Hit at D5|Miss at E4)(, |.$))+/.test($("#finding").innerText)`)
	p.see("#own-drawing .slip")
	p.tap("#compare-close")
	p.count("#board1 .wrong", 2)
	p.read("#headline", "Defeat")
}

func TestAnAnswerIsAwayFromQueryAndCanBeUndone(t *testing.T) {
	t.Parallel()
	opponent := model{board: smallBoard(t), moves: make(chan scripted, 2)}
	s := serve(t, opponent.entry())
	game := s.post("/games", "", `{`+smallGame+`,"opponent":"llm:scripted"}`)
	s.move(game, "placement", `{"secret":true}`)
	p := openTab(t, s.seat(game))
	p.asPhone()
	opponent.moves <- shot(at(2, 2))
	opponent.moves <- shot(at(3, 3))
	x, y := p.centre("#query")
	p.tap("#query")
	p.see("#answer-hit")
	if under := eval[string](p, `document.elementFromPoint(%v, %v).id`, x, y); under != "query" {
		t.Errorf("#%s has come under the finger that pressed Query", under)
	}

	// Both clicks are made at once, so that a busy machine cannot outlast the moment.
	offer := eval[string](p, `($("#answer-hit").click(), [$("#undo-answer").innerText, $("#undo-answer").click()][0])`)
	if offer != "Undo Hit at C3" {
		t.Errorf("the page offered %q", offer)
	}
	p.tap("#answer-miss")
	p.see(cell(1, at(2, 2)) + ".miss")

	// The keyboard stays on the board that it was on.
	p.do(chromedp.EmulateViewport(1280, 800))
	p.click(cell(2, at(1, 1)))
	p.press(kb.Enter)
	p.see("#answer-hit")
	p.press(kb.ArrowRight + " ")
	p.see(cell(2, at(2, 1)) + ".black")
	p.count("#board1 .black", 0)
	// The next query need not wait for the answer to be sent.
	p.press("y" + kb.Enter)
	p.see(cell(1, at(3, 3)) + ".hit")
	p.see(cell(2, at(2, 1)) + ".miss")
}
