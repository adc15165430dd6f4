package llm

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/identifier"
)

func TestThePlainPromptIsTheRulesAndTheTextState(t *testing.T) {
	s := scripted(shootsWell)
	s.mustShoot(t, s.player(Model{}))
	view, got := s.turn(t).View, s.requests[0].Messages
	equal(t, "system message", got[0], ai.Message{Role: "system", Content: defaultPrompt(t, "submarine", ai.English)})
	equal(t, "user message", got[1].Content, view.Rules.TextState(view)+"\n\nYou are Player 2. "+
		`Shoot a cell shown as '.' in OPPONENT_BOARD_KNOWLEDGE. Answer with JSON only: {"x":<column>,"y":<row>}`)
	equal(t, "recorded prompt", fmt.Sprint(s.calls[0].Prompt), fmt.Sprint(got))
	equal(t, "recorded reply", s.calls[0].Reply, `{"x":4,"y":2}`)
}

func TestOpenCellsListsTheCellsNotYetShot(t *testing.T) {
	s := scripted(shootsWell)
	s.mustShoot(t, s.player(Model{Prompt: OpenCells}))
	contains(t, s.requests[0].last(), ": (0,0) (1,0)", "(1,2) (4,2)", "(6,6)\n")
}

func TestHintedListsTheSolversBestCells(t *testing.T) {
	s := scripted(shootsWell)
	turn := s.turn(t)
	turn.View.Seen = drawn(t, `
		X X o . . . .
		X . . . . . .
		o . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .`).Seen
	if _, err := s.player(Model{Prompt: Hinted}).Move(t.Context(), turn); err != nil {
		t.Fatal(err)
	}
	contains(t, s.requests[0].last(), "rates these cells best: (1,1)\n")
}

func TestARetryNamesTheMistakeAndTheOpenCells(t *testing.T) {
	s := scripted(says(`<think>Easy.</think>{"x":3,"y":2}`), says(`{"x":7,"y":0}`), shootsWell)
	s.mustShoot(t, s.player(Model{}))
	equal(t, "calls", s.outcomes(), "illegal illegal used")
	equal(t, "replayed reply", s.requests[1].Messages[2], ai.Message{Role: "assistant", Content: `{"x":3,"y":2}`})
	contains(t, s.requests[1].last(), "(3,2) is already used", "(1,2) (4,2)")
	contains(t, s.requests[2].last(), "(7,0) is off the board", "(1,2) (4,2)")
	equal(t, "messages in the third try", len(s.requests[2].Messages), 4)
}

func TestEachTurnStartsAfresh(t *testing.T) {
	s := scripted(says(strings.Repeat("Let me see. ", 500)))
	p := s.player(Model{Tries: 2})
	s.mustFail(t, p, ai.Unreadable)
	s.mustFail(t, p, ai.Unreadable)
	equal(t, "prompts", fmt.Sprint(s.requests[2:]), fmt.Sprint(s.requests[:2]))
	equal(t, "a long reply is clipped", len(s.requests[1].Messages[2].Content) < 700, true)
}

func TestOutOfTriesIsTheModelsFault(t *testing.T) {
	s := scripted(says("C4"), says(`{"x":2,"y":2}`))
	equal(t, "permanent", s.mustFail(t, s.player(Model{}), ai.Illegal).Permanent, false)
	equal(t, "calls", s.outcomes(), "unreadable illegal illegal")
}

func TestTheMeterCanEndATurn(t *testing.T) {
	s := scripted(says("Hmm."))
	s.budget = 1
	s.mustFail(t, s.player(Model{}), ai.Budget)
	equal(t, "requests", len(s.requests), 1)
}

func TestEitherSeatPlacesAFleet(t *testing.T) {
	for _, seat := range []engine.Player{engine.Player1, engine.Player2} {
		s := scripted(says(`[{"piece":"3x1","x":6,"y":0,"o":"H"}]`), says("SSS\n...\n..."),
			says(strings.ReplaceAll(fleet, "\t", "")))
		turn := s.turn(t)
		turn.View.You = seat
		got, err := s.player(Model{}).Place(t.Context(), turn)
		equal(t, "error", err, nil)
		equal(t, "move", got.Move, engine.Move{Kind: engine.Place, Player: seat, Board: drawn(t, fleet).Ships})
		contains(t, s.requests[0].Messages[0].Content, fmt.Sprintf("You are Player %d in", seat),
			fmt.Sprintf("Player %d's turns", seat.Other()))
		contains(t, s.requests[1].last(), "leaves the board", "needs 1 of piece 2x2")
		contains(t, s.requests[2].last(), "7 wide and 7 high")
	}
}

// identifierTurn is in a game of two dominoes on a 4x3 board.
func (s *script) identifierTurn(t *testing.T, mode, seen string) ai.Turn {
	params, err := identifier.Spec{Mode: mode, Fleet: "standard", Config: "2*2", Width: 4, Height: 3}.Params()
	if err != nil {
		t.Fatal(err)
	}
	rules, err := identifier.NewRules(params, nil)
	if err != nil {
		t.Fatal(err)
	}
	state := engine.NewState(rules.Size())
	state.Side(engine.Player2).Seen = drawn(t, seen).Seen
	return ai.Turn{View: state.View(rules, engine.Player2), Setting: ai.Setting{Meter: s}}
}

func TestIdentifierPlacesAsksAndGuesses(t *testing.T) {
	const board = `["##..","....","..##"]`
	s := scripted(
		says(`{"board":["##..","..##","...."]}`), says(`{"board":`+board+`}`),
		says(`{"move":{"x":3,"y":2}}`),
		says(`{"move":{"guess":["##..","....","...#"]}}`), says(`{"move":{"guess":`+board+`}}`))
	p, turn := s.player(Model{}), s.identifierTurn(t, "duel", "X...\n....\n....")
	ships := drawn(t, "##..\n....\n..##").Ships

	got, _ := p.Place(t.Context(), turn)
	equal(t, "placement", got.Move, engine.Move{Kind: engine.Place, Player: engine.Player2, Board: ships})
	got, _ = p.Move(t.Context(), turn)
	equal(t, "query", got.Move, engine.Move{Kind: engine.Shoot, Player: engine.Player2, Cell: engine.Cell{X: 3, Y: 2}})
	got, _ = p.Move(t.Context(), turn)
	equal(t, "guess", got.Move, engine.Move{Kind: engine.Guess, Player: engine.Player2, Board: ships})

	equal(t, "calls", s.outcomes(), "illegal used used illegal used")
	contains(t, s.requests[0].Messages[0].Content, "in Identifier")
	contains(t, s.requests[0].last(), "IdentifierGameState", "3 strings of 4 characters")
	contains(t, s.requests[4].last(), "exactly 4 ship cells, and yours has 3")
}

func TestWithNothingToAskOnlyAGuessIsOffered(t *testing.T) {
	for mode, seen := range map[string]string{"puzzle": "..oo\noooo\noo..", "duel": "XXoo\noooo\nooXX"} {
		s := scripted(says(`{"x":0,"y":0}`), says(`{"guess":["##..","....","..##"]}`))
		got, _ := s.player(Model{Prompt: Hinted}).Move(t.Context(), s.identifierTurn(t, mode, seen))
		equal(t, "move", got.Move.Kind, engine.Guess)
		contains(t, s.requests[0].last(), "only this board fits:\n##..\n....\n..##")
		lacks(t, s.requests[0].last()+fmt.Sprint(s.requests[0].fields["response_format"]), "<column>", "anyOf")
	}
}

func TestEveryRequestSaysJSONInItsLanguage(t *testing.T) {
	for locale, you := range map[ai.Locale]string{ai.English: "You are Player 2", ai.Japanese: "プレイヤー2です"} {
		s := scripted(says("?"), says(`{"x":9,"y":9}`), says("..#\n...\n..."))
		p := s.player(Model{Prompt: OpenCells})
		for _, turn := range []ai.Turn{s.turn(t), s.identifierTurn(t, "duel", "X...\n....\n....")} {
			turn.Locale = locale
			_, _ = p.Move(t.Context(), turn)
			_, _ = p.Place(t.Context(), turn)
		}
		equal(t, "requests", len(s.requests), 12)
		for _, r := range s.requests {
			contains(t, r.Messages[0].Content, you)
			contains(t, r.last(), "JSON")
			schema, _ := json.Marshal(r.fields["response_format"])
			contains(t, string(schema), `"additionalProperties":false`, `"strict":true`)
		}
	}
}

func TestAModelsLocaleIsForPlayAndTheGamesForTalk(t *testing.T) {
	s := scripted(shootsWell, says("Close!"))
	p := s.player(Model{Locale: ai.Japanese})
	s.mustShoot(t, p)
	words, _ := p.Talk(t.Context(), s.scene(t))
	equal(t, "talk", words, "Close!")
	equal(t, "rules for play", s.requests[0].Messages[0].Content, defaultPrompt(t, "submarine", ai.Japanese))
	contains(t, s.requests[1].last(), "(4,2) on your board: a miss", "in English")
}

func TestOwnRulesReplaceTheRulePrompt(t *testing.T) {
	s := scripted(shootsWell)
	s.mustShoot(t, s.player(Model{Rules: "Be {{brief}}."}))
	equal(t, "system message", s.requests[0].Messages[0].Content, "Be {{brief}}.")
}

func TestSpeechIsNeverShownTheFleet(t *testing.T) {
	for _, locale := range []ai.Locale{ai.English, ai.Japanese} {
		s := scripted(shootsWell, says("<think>Be kind.</think>Next to\nmy hit.\x1b[2J"))
		p, scene := s.player(Model{}), s.scene(t)
		scene.Locale = locale
		s.mustShoot(t, p)
		said, _ := p.Talk(t.Context(), scene)
		why, _ := p.Explain(t.Context(), scene)
		equal(t, "speech", said+" "+why, "Next to my hit. Next to my hit.")
		contains(t, s.requests[0].last(), "SS..SSS")
		contains(t, s.requests[2].last(), "row2: ..oX...", "(4,2)")
		for _, r := range s.requests[1:] {
			lacks(t, fmt.Sprint(r.Messages), "SS")
			equal(t, "format", r.ResponseFormat.Type, "")
		}
	}
}

func TestAThinkerGetsItsFullCapForSpeech(t *testing.T) {
	s := scripted(choice(`{"content":""}`, "length"), says("Hello."))
	p := s.player(Model{MaxTokens: 900})
	for range 2 {
		words, _ := p.Talk(t.Context(), s.scene(t))
		equal(t, "talk", words, "Hello.")
	}
	equal(t, "caps", s.caps(), "80 900 900")
}

func TestTalkDoesNotWaitOutAnOutage(t *testing.T) {
	s := scripted(sends(503, ""))
	words, err := s.player(Model{}).Talk(t.Context(), s.scene(t))
	equal(t, "outcome", fmt.Sprint(words, err != nil, len(s.requests)), "true 1")
}

func TestMovesQueueBehindMovesButNotBehindTalk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := scripted(hangs, func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(time.Second)
			shootsWell(w, r)
		})
		p, start := s.player(Model{Concurrency: 1}), time.Now()
		go func() { _, _ = p.Talk(t.Context(), s.scene(t)) }()
		synctest.Wait()
		go func() { _, _ = p.Move(t.Context(), s.turn(t)) }()
		synctest.Wait()
		s.mustShoot(t, p)
		equal(t, "wait", time.Since(start), 2*time.Second)
	})
}

func TestCheckSaysWhatWorks(t *testing.T) {
	s := scripted(refuses(400, "no json_schema"), shootsWell, says("No."), says("No."), says("No."), says("Good luck!"))
	m := s.listen(t)
	m.Price = Price{Input: 100, Output: 1000}
	var out strings.Builder
	equal(t, "usable", Check(t.Context(), m, &out), true)
	contains(t, out.String(), "ok    shot     fired at (4,2)", "JSON mode", "FAIL  fleet", "unreadable: No.",
		`said "Good luck!"`,
		"4815 tokens", "costs 0.77")
}

func TestCheckListsTheModelsOnOffer(t *testing.T) {
	s := scripted(refuses(404, "model 'small' not found"), sends(200, `{"data":[{"id":"large"},{"id":"huge"}]}`))
	var out strings.Builder
	equal(t, "usable", Check(t.Context(), s.listen(t), &out), false)
	contains(t, out.String(), "FAIL  shot", "offers: large, huge")
}

// defaultPrompt returns the rule prompt for a game's default parameters.
func defaultPrompt(t *testing.T, name string, locale ai.Locale) string {
	t.Helper()
	variant, err := ai.Games().New(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return RulePrompt(variant.Rules(), locale)
}
