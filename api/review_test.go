package api

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai"
	"periscope/api/internal/wire"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func (s seat) review() wire.Review { s.Helper(); return into[wire.Review](s.get("/review"), 200) }

func TestEachShotIsGradedByWhatItGaveUp(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	// A corner that hits, a cell far from that hit, and then the best cell there is.
	one.attack(0, 0)
	two.attack(3, 2)
	one.attack(6, 6)
	two.attack(0, 6)
	one.attack(1, 0)
	one.post("/resignation", "")
	review := one.review()
	far, best := review.Shots[2], review.Shots[4]
	want(t, "the far cell's reason", far.Reason, "unfinished_hit")
	want(t, "the best cell's grade and reason", string(best.Grade)+string(best.Reason), "best")
	near(t, "a best shot's skill", *best.Skill, 100)
	near(t, "par", review.Par, 38.69)
	for _, p := range review.Players {
		near(t, "the sum", review.Par+*p.Cost-p.Luck-*p.Foresight, float64(p.Shots)+*p.Needed)
	}
	if *best.WinChance <= 0.5 || *review.Shots[3].WinChance >= 0.5 {
		t.Errorf("win chances are %v ahead and %v behind", *best.WinChance, *review.Shots[3].WinChance)
	}
	if lucky, unlucky := review.Players[0].Luck, review.Players[1].Luck; lucky <= 0 || unlucky >= 0 {
		t.Errorf("two hits in three had luck %v, and two misses %v", lucky, unlucky)
	}
}

func TestAnAnalysisGradesACellAsTheReviewDid(t *testing.T) {
	c := newTestServer(t, Config{})
	s := c.create(`{"game":"battleship","mode":"single"}`)
	s.attack(0, 0)
	s.post("/resignation", "")
	shot := s.review().Shots[0]
	want(t, "a solo game's win chance", shot.WinChance, nil)
	grade := func(rows []string, cell string) reply {
		return c.send("POST", "/v1/analysis",
			strings.Replace(boardBody(rows), "{", `{"game":"battleship","shot":`+cell+`,`, 1))
	}
	board := slices.Repeat([]string{".........."}, 10)
	if diff := cmp.Diff(&shot.Choice, into[wire.Analysis](grade(board, cellBody(0, 0)), 200).Shot); diff != "" {
		t.Errorf("(-review +analysis)\n%s", diff)
	}
	board[0] = "o........."
	mentions(t, grade(board, cellBody(0, 0)).refused(422, "invalid_parameters").Detail, "shot")
	grade(board, cellBody(-1, 10)).refused(422, "invalid_parameters")
	grade(board, `"A1"`).refused(400, "malformed_request")
}

func TestAGameWithNoShotsHasAPar(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"game":"battleship"}`)
	s.post("/resignation", "")
	review := s.review()
	near(t, "par", review.Par, 43.78)
	near(t, "the shots needed", *review.Players[0].Needed, review.Par)
}

func TestAModelGetsNoCreditForTheSolversShots(t *testing.T) {
	againstModel(t, &fakeModel{fail: &ai.Failure{Reason: ai.Timeout}}, Config{}, func(t *testing.T, s seat) {
		s.attack(0, 0)
		s.attack(1, 0)
		s.post("/resignation", "")
		model := s.review().Players[1]
		want(t, "fallbacks and own best moves", [2]int{model.Fallbacks, model.Grades["best"]}, [2]int{2, 0})
		want(t, "accuracy", model.Accuracy, nil)
	})
}

func TestIdentifiersLuckIsTheBitsBeyondTheExpected(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{` + smallDuel + `,"mode":"single","seed":1}`)
	hit := *s.attack(0, 0).Result == "hit"
	s.post("/resignation", "")
	shot := s.review().Shots[0]
	p := shot.Chance
	if !hit {
		p = 1 - p
	}
	near(t, "luck", shot.Luck, -math.Log2(p)+p*math.Log2(p)+(1-p)*math.Log2(1-p))
}

// wantReopened saves a finished game, and opens it on a server that never had it.
func (s seat) wantReopened() {
	s.Helper()
	saved := s.spectator().get("/record").Body.Bytes()
	var indented bytes.Buffer
	if err := json.Indent(&indented, saved, "", "  "); err != nil || bytes.Contains(saved, []byte(s.token)) {
		s.Fatalf("%v: %s", err, saved)
	}
	// As an editor on Windows would save it.
	typed := "\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n")
	other := newTestServer(s.T, Config{Limits: Limits{BodyBytes: 100}})
	opened := into[map[string]any](other.send("POST", "/v1/reviews", typed).timeless(), 200)
	live := map[string]any{
		"game": into[any](s.spectator().get("").timeless(), 200), "review": into[any](s.get("/review"), 200),
	}
	if diff := cmp.Diff(live, opened); diff != "" {
		s.Errorf("(-live +opened)\n%s", diff)
	}
}

func TestASavedGameOpensOnAnyServer(t *testing.T) {
	c := newTestServer(t, Config{})
	s := c.create(`{"name":"Ada","move_seconds":60}`).place(fleet...)
	s.attack(0, 0)
	s.get("/record").refused(409, "wrong_phase")
	s.post("/explanation", "")
	s.post("/resignation", "")
	s.say("Good game")
	s.wantReopened()

	for _, mode := range []string{
		`"fleet":"random"`, `"fleet":"standard","mode":"single"`, `"fleet":"random","mode":"puzzle"`,
	} {
		s = c.create(`{` + smallDuel + `,` + mode + `}`)
		s.post("/placement", `{"random":true}`)
		s.post("/attacks", cellBody(2, 2))
		s.post("/resignation", "").game()
		s.wantReopened()
	}
}

func TestASavedGameThatBreaksTheRulesIsRefused(t *testing.T) {
	c := newTestServer(t, Config{})
	one := c.create(`{` + smallDuel + `,"opponent":"human"}`).place(smallBoard...)
	two := one.join().place(smallBoard...)
	one.attack(0, 0)
	two.post("/guess", boardBody(smallBoard))
	one.post("/resignation", "")
	saved := one.get("/record").Body.String()
	open := func(was, now string) reply { return c.send("POST", "/v1/reviews", strings.Replace(saved, was, now, 1)) }
	want(t, "as saved", open("", "").Code, 200)
	mentions(t, open(`"at":[0,0]`, `"at":[5,0]`).refused(422, "invalid_record").Detail, "event 5", "off the board")
	mentions(t, open(`"do":"guess"`, `"do":"guess","proved":true`).refused(422, "invalid_record").Detail, "proof")
	open(`"version":2`, `"version":3`).refused(422, "invalid_record")
	open(`{`, `[`).refused(400, "malformed_request")
	open(`{`, `{`+strings.Repeat(" ", 1<<20)).refused(413, "body_too_large")
}

func TestAPuzzlesSpectatorsSeeItsClues(t *testing.T) {
	c := newTestServer(t, Config{})
	s := c.create(`{` + smallDuel + `,"mode":"puzzle"}`)
	clues := strings.Join(*s.spectator().view().OpponentBoard, "\n")
	want(t, "clues", clues, strings.Join(*s.view().OpponentBoard, "\n"))
	want(t, "there are some", strings.Contains(clues, "o"), true)

	single := c.create(`{` + smallDuel + `,"mode":"single"}`)
	single.attack(0, 0)
	want(t, "a spectator's board in another mode", single.spectator().view().OpponentBoard, nil)
}

func TestFindingNoLayoutIsNeverACount(t *testing.T) {
	board := slices.Repeat([]string{strings.Repeat(".", 15)}, 15)
	config := strings.Repeat("1*12,", 8)
	body := strings.Replace(boardBody(board), "{", `{"game":"identifier","config":"`+config+`1*12",`, 1)
	r := newTestServer(t, Config{}).send("POST", "/v1/analysis", body)
	if r.Code != 200 {
		r.refused(422, "too_complex")
	} else if a := into[wire.Analysis](r, 200); a.Layouts < 1e9 {
		t.Errorf("layouts = %v, and there are a great many", a.Layouts)
	}
}
