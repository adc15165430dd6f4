package api

import (
	"fmt"
	"strings"
	"testing"

	"periscope/engine"
)

func TestASingleGameIsPlayedAloneAndReviewed(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, choice := range []string{`"game":"submarine"`, smallBattleship} {
		s := c.create(`{` + choice + `,"mode":"single","seed":1}`)
		start := s.view()
		want(t, "phase", start.Phase, engine.Battle)
		want(t, "hidden until the end", start.Revealed == nil, true)
		mentions(t, s.get("/state").Body.String(), "mode: single")
		s.post("/placement", `{"random":true}`).refused(409, "wrong_phase")

		shots := len(s.sweepOf(start.Width))
		end := s.view()
		want(t, "shots, all Player 1's", len(end.Shots), shots)
		want(t, "messages", len(end.Messages), 0)
		want(t, "winner", *end.Winner, engine.Player1)
		want(t, "end_reason", *end.EndReason, engine.FleetDestroyed)
		want(t, "boards revealed", len(end.Revealed.Boards), 1)

		review := s.get("/review").Body.String()
		mentions(t, review, fmt.Sprintf(`"shots":%d`, shots))
		saved := s.get("/record").Body.String()
		reopened := c.send("POST", "/v1/reviews", saved).Body.String()
		want(t, "the saved game has the same review", strings.Contains(reopened, strings.TrimSpace(review)), true)
	}
}

func TestResigningASingleGameLeavesNoWinner(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"mode":"single"}`)
	end := s.post("/resignation", "").game()
	want(t, "end_reason", *end.EndReason, engine.Resignation)
	want(t, "winner", end.Winner, nil)
}

func TestASingleGameTakesNoGuestAndAPuzzleIsIdentifiers(t *testing.T) {
	c := newTestServer(t, Config{})
	c.send("POST", "/v1/games", `{"mode":"single","opponent":"human"}`).refused(422, "invalid_parameters")
	refusal := c.send("POST", "/v1/games", `{"mode":"puzzle"}`).refused(422, "invalid_parameters")
	mentions(t, refusal.Detail, `"game": "identifier"`)
}

func TestAnAssistantPlaysASingleGame(t *testing.T) {
	a := newTestServer(t, Config{}).assistant()
	report := a.call("new-game", `{`+smallBattleship+`,"mode":"single"}`)
	mentions(t, report.State, "mode: single", "own_ships_afloat: none")
	for i := 0; report.Phase != "finished"; i++ {
		want(t, "your_turn", report.YourTurn, true)
		report = a.call("player2-attack-position", cellBody(i%5, i/5))
		want(t, "told of another shot for a hit", strings.Contains(report.Next, "earns another"), false)
	}
	want(t, "winner", report.Winner, 1)
}
