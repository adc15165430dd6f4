package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"periscope/api/internal/wire"
	"periscope/engine"
)

const small = `"game":"identifier","width":5,"height":5,"config":"2*3","seed":1`

var (
	corners = []string{
		"##...",
		"#....",
		".....",
		"....#",
		"...##",
	}
	lines = []string{
		"###..",
		".....",
		".....",
		".....",
		"..###",
	}
)

// analysis asks the server about a seat's position, as a front end would.
func (s seat) analysis() wire.Analysis {
	s.Helper()
	g := s.view()
	request := map[string]any{
		"game": "identifier", "board": g.OpponentBoard, "fleet": g.Fleet, "symmetry": g.Symmetry, "config": g.Config,
	}
	if g.Shapes != nil {
		request["shapes"] = g.Shapes
	}
	body, _ := json.Marshal(request)
	return into[wire.Analysis](s.send("POST", "/v1/analysis", string(body)), http.StatusOK)
}

// solve queries until one board fits, and guesses it.
func (s seat) solve() guessOutcome {
	s.Helper()
	for {
		a := s.analysis()
		if a.Solution != nil {
			return s.guess(*a.Solution)
		}
		s.attack(a.Best[0].X, a.Best[0].Y)
	}
}

func (s seat) guess(rows []string) guessOutcome {
	s.Helper()
	return into[guessOutcome](s.post("/guess", boardBody(rows)), http.StatusOK)
}

// answerFor plays a secret board until the solver stops asking.
func (s seat) answerFor(hit func(wire.Cell) bool) view {
	s.Helper()
	g := s.view()
	for i := 0; g.Phase == engine.Battle && !g.Players[1].Stopped; {
		if g.PendingQuery != nil {
			want(s, "an unanswered result", g.Shots[len(g.Shots)-1].Result, nil)
			g = s.post("/answers", fmt.Sprintf(`{"hit":%t}`, hit(*g.PendingQuery))).game()
		} else {
			g = *s.attack(i%g.Width, i/g.Width).Game
			i++
		}
	}
	return g
}

func TestEachModeAndFleetIsPlayedToItsEnd(t *testing.T) {
	for _, mode := range []string{"duel", "single", "puzzle"} {
		for _, fleet := range []string{"unknown", "random", "standard"} {
			t.Run(mode+" "+fleet, func(t *testing.T) {
				s := newTestServer(t, Config{}).create(`{` + small + `,"mode":"` + mode + `","fleet":"` + fleet + `"}`)
				g := s.view()
				want(t, "has shapes", g.Shapes != nil, fleet != "unknown")
				want(t, "has a goal", g.Goal != nil, mode == "single")
				want(t, "has clues", strings.Contains(fmt.Sprint(*g.OpponentBoard), "o"), mode == "puzzle")
				if mode == "duel" {
					s.post("/placement", `{"random":true}`).game()
				}
				outcome := s.solve()
				want(t, "correct", *outcome.Correct, true)
				want(t, "phase", outcome.Game.Phase, engine.Finished)
				last := outcome.Game.Revealed.Boards[len(outcome.Game.Revealed.Boards)-1]
				want(t, "revealed", strings.ReplaceAll(fmt.Sprint(*outcome.Solution), "#", "S"), fmt.Sprint(last.Board))
				want(t, "graded", len(into[wire.Review](s.get("/review"), 200).Shots), len(outcome.Game.Shots))
				want(t, "events", len(s.get("/events").events()), outcome.Game.Version)
			})
		}
	}
}

func TestTheSolverMeetsItsOwnGoal(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{` + small + `,"mode":"single","player1":"solver"}`)
	s.get("/events")
	want(t, "end_reason", *s.view().EndReason, engine.Identified)
}

func TestAGameCanComeBackUnmade(t *testing.T) {
	c := newTestServer(t, Config{})
	created := c.send("POST", "/v1/games?wait=0", `{`+small+`,"mode":"puzzle"}`)
	want(t, "phase", into[view](created, 201).Phase, engine.Preparing)
	s := c.seatFrom(created)
	want(t, "phase", s.get("?after=0").game().Phase, engine.Battle)
	s.post("/attacks", cellBody(0, 0)).refused(409, "wrong_phase")
}

func TestABoardsFaultsPointAtCells(t *testing.T) {
	p := newTestServer(t, Config{}).create(`{`+small+`}`).post("/placement", boardBody([]string{
		"###..",
		"...##",
		"...#.",
		".....",
		".....",
	})).refused(422, "invalid_placement")
	if len(p.Errors) == 0 || len(p.Errors[0].Cells) == 0 {
		t.Errorf("no cells in %+v", p)
	}
}

func TestAGuessStaysFromSpectatorsWhileTheOtherPlaysOn(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{` + small + `,"opponent":"human"}`).place(corners...)
	two := one.join().place(lines...)
	one.post("/guess", `{"board":"#....\n.....\n.....\n.....\n....."}`).refused(422, "invalid_guess")
	one.post("/guess", `{"board":"?"}`).refused(422, "invalid_guess")

	outcome := one.guess(corners)
	want(t, "correct", *outcome.Correct, false)
	want(t, "differences", fmt.Sprint(outcome.Differences), "[{2 0} {0 1} {4 3} {2 4}]")
	want(t, "winner", *outcome.Game.Winner, 2)
	one.post("/guess", `{"board":"?"}`).refused(409, "already_guessed")

	watched := one.spectator().view()
	want(t, "phase", watched.Phase, engine.Battle)
	want(t, "guesses", len(watched.Guesses), 0)
	want(t, "revealed", watched.Revealed, nil)
	two.attack(0, 0)
	two.attack(1, 1)
	want(t, "queries", two.guess(corners).Game.Queries, [2]int{0, 2})
	want(t, "guesses", len(one.spectator().view().Guesses), 2)
	want(t, "events", names(one.get("/events").events()), "ready placed joined placed guess shot shot guess finished")
}

func secretGame(c testServer, extra string) seat {
	s := c.create(`{` + small + extra + `}`)
	want(c, "secret", s.post("/placement", `{"secret":true}`).game().Players[0].Secret, true)
	return s
}

func TestTheSolverFindsASecretBoard(t *testing.T) {
	s := secretGame(newTestServer(t, Config{}), "")
	s.post("/answers", `{"hit":true}`).refused(409, "not_your_turn")
	g := s.answerFor(func(c wire.Cell) bool { return corners[c.Y][c.X] == '#' })
	want(t, "the solver's guess", fmt.Sprint(g.Guesses[0].Board), fmt.Sprint(corners))
	want(t, "it guessed as soon as it knew", g.Queries[0], g.Queries[1])
	want(t, "winner", *s.post("/resignation", "").game().Winner, 2)
}

func TestImpossibleAnswersLoseToAModel(t *testing.T) {
	s := secretGame(newTestServer(t, withModel(&fakeModel{}, Config{})), `,"opponent":"llm","talk":false`)
	g := s.answerFor(func(wire.Cell) bool { return true })
	want(t, "end_reason", *g.EndReason, engine.Inconsistent)
	want(t, "queries until four in a row", g.Queries[1], 4)
}

func TestImpossibleAnswersLoseToAPerson(t *testing.T) {
	one := secretGame(newTestServer(t, Config{}), `,"opponent":"human"`)
	two := one.join().place(lines...)
	for x := range 4 {
		one.attack(x, 0)
		two.attack(x, 0)
		g := one.post("/answers", `{"hit":true}`).game()
		want(t, "finished, as no shape has four cells", g.Phase == engine.Finished, x == 3)
	}
	g := two.view()
	want(t, "end_reason", *g.EndReason, engine.Inconsistent)
	want(t, "winner", *g.Winner, 2)
	want(t, "guesses made for the person", len(g.Guesses), 0)
}

func TestTheSolverNeedsNoQueryWhereOneBoardFits(t *testing.T) {
	only := []string{
		"#.#",
		"...",
		"#.#",
	}
	s := newTestServer(t, Config{}).create(`{"game":"identifier","width":3,"height":3,"config":"4*1"}`).place(only...)
	want(t, "guesses", len(s.view().Guesses), 1)
	want(t, "end_reason", *s.guess(only).Game.EndReason, engine.Draw)
}

func TestADisclosedBoardMustFitItsAnswers(t *testing.T) {
	one := secretGame(newTestServer(t, Config{}), `,"opponent":"human"`)
	two := one.join().place(lines...)
	one.attack(0, 0)
	want(t, "result", two.attack(4, 4).Result, nil)
	one.post("/answers", `{"hit":false}`).game()
	outcome := two.guess(corners)
	want(t, "correct", outcome.Correct, nil)
	want(t, "phase", outcome.Game.Phase, engine.Disclosure)

	one.post("/answers", `{"board":["#"]}`).refused(422, "invalid_placement")
	g := one.post("/answers", boardBody(lines)).game()
	want(t, "end_reason", *g.EndReason, engine.Inconsistent)
	want(t, "names the answer", strings.Contains(g.EndDetail, "(4,4)"), true)
}

func TestIdentifierAnalysisCountsBoards(t *testing.T) {
	empty := strings.Repeat(`.....\n`, 5)
	body := `{"game":"identifier","config":"2 x 4","exact":true,"board":"` + empty + `"}`
	a := into[wire.Analysis](newTestServer(t, Config{}).send("POST", "/v1/analysis", body), 200)
	want(t, "layouts", a.Layouts, 806)
	want(t, "exact", a.Exact, true)
}
