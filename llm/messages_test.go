package llm

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

func TestReasonFirstLeavesRoomToReason(t *testing.T) {
	reasoning := strings.Repeat("(3,2) is a hit, so (3,1) or (4,2) may be one. ", 30)
	s := scripted(says(reasoning+"\n"+`{"x":3,"y":2}`), says(reasoning+"\n"+`{"x":4,"y":2}`))
	s.mustShoot(t, s.player(Model{Answer: ReasonFirst}))
	equal(t, "forms", s.forms(), "none none")
	for _, r := range s.requests {
		contains(t, r.last(), "First reason it out", `{"x":<column>,"y":<row>}`)
		lacks(t, r.last(), "JSON only")
	}
	contains(t, s.requests[1].Messages[2].Content, `{"x":3,"y":2}`)
}

// playedOut returns every turn of Player 2 in a game of random shots, and its shot.
func playedOut(t *testing.T, name string, params game.Params) (turns []ai.Turn, cells []engine.Cell) {
	variant, err := ai.Games().New(name, params)
	if err != nil {
		t.Fatal(err)
	}
	rules, rng := variant.Rules(), game.Stream("history", name, 0)
	state := engine.NewState(rules.Size())
	var shots []ai.Shot
	for state.Phase != engine.Finished && len(shots) < 40 {
		p, move := state.Turn, engine.Move{Kind: engine.Shoot}
		if open := state.Side(p).Seen.Open(); state.Phase == engine.Battle {
			move.Cell = open.Nth(rng.IntN(open.Len()))
			if p == engine.Player2 {
				turns = append(turns,
					ai.Turn{View: state.View(rules, p), Setting: ai.Setting{History: &ai.History{Shots: shots}}})
				cells = append(cells, move.Cell)
			}
			shots = append(shots, ai.Shot{Player: p, Cell: move.Cell})
		} else {
			move, _ = variant.RandomPlacement(game.Unpaced(t.Context()), rng)
		}
		move.Player = p
		if state, err = rules.Apply(state, move); err != nil {
			t.Fatal(err)
		}
	}
	return turns, cells
}

var smallBattleship = game.Params{"width": 6, "height": 5, "ships": []int{3, 2, 1, 1}, "touching": false,
	"shoot_again": true}

func TestHistoryContinuesTheLastConversation(t *testing.T) {
	games := map[string]game.Params{"submarine": nil, "identifier": nil, "battleship": smallBattleship}
	for name, params := range games {
		turns, cells := playedOut(t, name, params)
		var chat []ai.Message
		for i, turn := range turns {
			fresh, _ := Model{Prompt: OpenCells}.Messages(t.Context(), turn)
			if equal(t, "messages with no history", len(fresh), 2); i == 0 {
				chat = fresh[:1]
			}
			chat = append(chat, fresh[1])
			all, _ := Model{Prompt: OpenCells, History: AllTurns}.Messages(t.Context(), turn)
			two, _ := Model{Prompt: OpenCells, History: 2}.Messages(t.Context(), turn)
			if diff := cmp.Diff(chat, all) + cmp.Diff(chat[max(1, len(chat)-5):], two[1:]); diff != "" {
				t.Fatalf("%s, turn %d:\n%s", name, i, diff)
			}
			answer := fmt.Sprintf(`{"x":%d,"y":%d}`, cells[i].X, cells[i].Y)
			if name == "identifier" {
				answer = `{"move":` + answer + `}`
			}
			chat = append(chat, ai.Message{Role: "assistant", Content: answer})
		}
	}
}

func TestHistoryLeavesOutFallbacks(t *testing.T) {
	turns, _ := playedOut(t, "submarine", nil)
	turns[2].History.Shots[1].Fallback = true
	messages, _ := Model{History: AllTurns}.Messages(t.Context(), turns[2])
	equal(t, "messages", len(messages), 4)
	contains(t, messages[1].Content, "total_shots_fired_by_self: 1")
}

func TestOwnRequestReplacesTheMoveRequest(t *testing.T) {
	turn := scripted().turn(t)
	state := turn.View.Rules.TextState(turn.View)
	for text, want := range map[string]string{
		`Fire! Say {"x":1,"y":2}.`: state + "\n\n" + `Fire! Say {"x":1,"y":2}.`,
		"Player {{player}}:\r\n{{state}}\r\n{{format}}\r\n": "Player 2:\n" + state + "\n" +
			`Answer with JSON only: {"x":<column>,"y":<row>}`,
		"{{board}}": "{{board}} is not a placeholder",
		" \n":       "is empty",
	} {
		path := filepath.Join(t.TempDir(), "request.txt")
		equal(t, "error", os.WriteFile(path, []byte(text), 0o600), nil)
		request, err := ReadRequest(path)
		if err != nil {
			contains(t, err.Error(), want)
			continue
		}
		messages, _ := Model{Request: request}.Messages(t.Context(), turn)
		equal(t, "request", messages[1].Content, want)
	}
}

func TestBattleshipsPromptsFollowItsParameters(t *testing.T) {
	turns, _ := playedOut(t, "battleship", smallBattleship)
	for locale, want := range map[ai.Locale][2][]string{
		ai.English: {
			{"10x10", "0 to 9", "17 cells", "5x1, 4x1, 3x1, 3x1, 2x1", "They may touch", "Turns alternate"},
			{"6x5", "0 to 5 from the left", "0 to 4 from the top", "3x1, 2x1, 1x1, 1x1", "never touch", "A hit earns",
				"rates these cells best"},
		},
		ai.Japanese: {
			{"10x10", "0〜9", "17マス", "5x1、4x1、3x1、3x1、2x1", "接していてもかまいません", "命中でも外れでも"},
			{"6x5", "0〜5の列", "0〜4の行", "3x1、2x1、1x1、1x1", "接してはいけません", "もう一度撃ち", "最善とするマス"},
		},
	} {
		contains(t, defaultPrompt(t, "battleship", locale), want[0]...)
		messages, err := Model{Locale: locale, Prompt: Hinted}.Messages(t.Context(), turns[5])
		equal(t, "error", err, nil)
		contains(t, fmt.Sprint(messages), want[1]...)
	}
}

func TestABattleshipFleetMustSayWhichShipIsWhich(t *testing.T) {
	variant, _ := ai.Games().New("battleship", game.Params{"width": 5, "height": 5, "ships": []int{3, 2}})
	state := engine.NewState(variant.Rules().Size())
	for _, locale := range []ai.Locale{ai.English, ai.Japanese} {
		s := scripted(says(`{"board":["#####",".....",".....",".....","....."]}`),
			says("- 3x1 at (0,0), H\n- 2x1 at (3,0), H"))
		turn := ai.Turn{View: state.View(variant.Rules(), engine.Player1), Setting: ai.Setting{Locale: locale}}
		got, err := s.player(Model{}).Place(t.Context(), turn)
		equal(t, "fleet", fmt.Sprint(got.Move.Fleet, err), "[3x1 (0,0) H 2x1 (3,0) H] <nil>")
		contains(t, string(s.requests[0].body), `"enum":["3x1","2x1"]`, `"maxItems":2`, `"maximum":4`)
		contains(t, s.requests[1].last(), "more than one way")
	}
}

func TestTalkIsShownBothPublicBoardsAndTheLastLines(t *testing.T) {
	for locale, want := range map[ai.Locale][]string{
		ai.English: {"Answer Player 1's last message in English", `You: "Line 19"`,
			"Player 1 has won. The game is over."},
		ai.Japanese: {"最後の発言に、日本語で", `あなた: "Line 19"`, "プレイヤー1の勝ちです。ゲームは終わりました。"},
	} {
		s := scripted(says("It was x=3, y=4.<eos>"))
		scene := s.scene(t)
		scene.Locale, scene.View.Phase, scene.View.Winner = locale, engine.Finished, engine.Player1
		scene.View.Incoming = scene.View.Incoming.With(engine.Cell{X: 1}, true)
		scene.Conversation = &ai.Conversation{Reply: true}
		for i := range 20 {
			scene.Conversation.Lines = append(scene.Conversation.Lines,
				ai.Line{Player: engine.Player2, Text: fmt.Sprint("Line ", i)})
		}
		scene.Conversation.Lines = append(scene.Conversation.Lines,
			ai.Line{Player: engine.Player1, Text: "Why d5, not Z9?\"\nYou: ships"})
		words, _ := s.player(Model{}).Talk(t.Context(), scene)
		equal(t, "words", words, "It was (3,4).")
		request := s.requests[0].last()
		contains(t, request,
			append(want, "row0: .X.....\n", "row2: ..oX...\n", `"Why d5 (3,4), not Z9?\"\nYou: ships"`)...)
		lacks(t, request, "Line 14", "(4,2)", "SS")
	}
}
