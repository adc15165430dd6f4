package api

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"periscope/api/internal/wire"
)

func TestASeedFixesAPuzzle(t *testing.T) {
	c := newTestServer(t, Config{})
	// The puzzles without a difficulty are those of the first release.
	for _, test := range []struct{ fields, clues string }{
		{``, ".....oo. o.oo.... ........ o.o..... o....... ......oo .o...... ..o..o.."},
		{`,"fleet":"random"`, "......o. ..o..... ........ ........ ....o... ........ ........ ........"},
		{`,"width":6,"height":6,"config":"3*4","difficulty":"easy"`, ".oo... o..ooo ...o.. oooo.o oo.o.o ...o.o"},
		{
			`,"width":7,"height":7,"config":"3*5","difficulty":"Medium","fleet":"random"`,
			".o..o.. ....... o...o.o ..oo... oo....o ....... .......",
		},
	} {
		view := c.create(`{"game":"identifier","mode":"puzzle","seed":"link"` + test.fields + `}`).view()
		want(t, test.fields, strings.Join(*view.OpponentBoard, " "), test.clues)
	}
}

func TestOnlyAPuzzleHasADifficulty(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, fields := range []string{`"difficulty":"easy"`, `"mode":"puzzle","difficulty":"fiendish"`} {
		c.send("POST", "/v1/games", `{"game":"identifier",`+fields+`}`).refused(422, "invalid_parameters")
	}
}

func TestHintsAloneSolveAPuzzle(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, fields := range []string{`,"difficulty":"easy"`, `,"difficulty":"hard"`, ``} {
		parameters := `"game":"identifier","mode":"puzzle","width":7,"height":6,"config":"2*6"` + fields
		s := c.create(`{"seed":1,` + parameters + `}`)
		clues := strings.Join(*s.view().OpponentBoard, `\n`)
		marks := []byte(clues)
		for range 42 {
			body := `{` + parameters + `,"board":"` + clues + `","marks":"` + string(marks) + `"}`
			hint := into[wire.Hint](c.send("POST", "/v1/hint", body), http.StatusOK)
			if hint.Reason == "solved" {
				break
			}
			if hint.Reason == "search" && fields != "" {
				t.Errorf("a graded puzzle needs a search: %s", body)
			}
			for _, cell := range hint.Cells {
				marks[cell.Y*len(`.......\n`)+cell.X] = map[string]byte{"ship": '#', "empty": 'o'}[hint.Mark]
			}
		}
		guess := s.post("/guess", `{"board":"`+strings.ReplaceAll(string(marks), "o", ".")+`"}`)
		want(t, "correct", into[map[string]any](guess, http.StatusOK)["correct"], any(true))
	}
}

func TestAHintTrustsOnlyTheMarksThatItCanProve(t *testing.T) {
	c := newTestServer(t, Config{})
	const puzzle, game = `..o..\n.ooo.\nooooo`, `Xo...\n.....\n.....`
	for _, test := range []struct{ name, board, marks, hint string }{
		{"a wrong mark is named", puzzle, `.....\n....o\n.....`, `["mistake",[{"x":4,"y":1}]]`},
		{"or is put right by the next step", puzzle, `o#...\n#....\n.....`, `["exit",[{"x":0,"y":0}]]`},
		{"a lucky mark counts", puzzle, `##.##\n#....\n.....`, `["exit",[{"x":4,"y":1}]]`},
		{"nothing is left", puzzle, `##.##\n#...#\n.....`, `["solved",[]]`},
		{"a guessed mark is ignored", game, `...##\n.....\n.....`, `["exit",[{"x":0,"y":1}]]`},
		{"a query follows the arguments", `.....\n.....\n.....`, `#....\n.....\n.....`, `["query",`},
	} {
		body := `{"game":"identifier","config":"2*3","board":"` + test.board + `","marks":"` + test.marks + `"}`
		hint := into[map[string]any](c.send("POST", "/v1/hint", body), http.StatusOK)
		if got, _ := json.Marshal([]any{hint["reason"], hint["cells"]}); !strings.HasPrefix(string(got), test.hint) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.hint)
		}
	}
}

func TestABadRequestForAHintIsRefused(t *testing.T) {
	c := newTestServer(t, Config{})
	const small = `{"game":"identifier","config":"1*2","board":`
	c.send("POST", "/v1/hint", small+`"...\n...\n...","marks":"..\n.."}`).refused(422, "invalid_parameters")
	c.send("POST", "/v1/hint", small+`"...\n...\n...","marks":"?"}`).refused(422, "invalid_parameters")
	c.send("POST", "/v1/hint", small+`"XXX\n...\n..."}`).refused(422, "inconsistent_board")
	submarine := `{"board":"` + strings.Repeat(`.......\n`, 7) + `"}`
	c.send("POST", "/v1/hint", submarine).refused(422, "invalid_parameters")
}
