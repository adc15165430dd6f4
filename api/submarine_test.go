package api

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/api/internal/wire"
)

func TestAWholeGameKeepsItsCommitment(t *testing.T) {
	for _, opponent := range []string{"solver", "master", "density", "hunt", "random"} {
		t.Run(opponent, func(t *testing.T) {
			s := newTestServer(t, Config{}).create(`{"opponent":"` + opponent + `"}`).place(fleet...)
			commitment := s.view().Players[1].Commitment
			g := s.sweep()

			want(t, "end_reason", *g.EndReason, "fleet_destroyed")
			revealed := g.Revealed.Boards[1]
			hash := sha256.Sum256([]byte(*revealed.Salt + "\n" + strings.Join(revealed.Board, "\n")))
			want(t, "commitment", fmt.Sprintf("%x", hash), commitment)
			hits := 0
			for _, shot := range g.Shots {
				target := g.Revealed.Boards[2-shot.Player].Board
				want(t, "hit", *shot.Result == "hit", target[shot.Y][shot.X] == 'S')
				want(t, "source", shot.Source, map[bool]string{true: opponent}[shot.Player == 2])
				if shot.Player == *g.Winner && *shot.Result == "hit" {
					hits++
				}
			}
			want(t, "the winner's hits", hits, 13)
		})
	}
}

func TestAnAttackBringsTheReplyAndTheTalk(t *testing.T) {
	outcome := newTestServer(t, Config{}).create("").place(fleet...).attack(3, 3)
	g := outcome.Game
	want(t, "version", g.Version, 6)
	want(t, "reply", outcome.Reply.Cell, g.Shots[1].Cell)
	want(t, "message", g.Messages[0], message{Player: 2, AfterShot: 1, Text: *outcome.Talk})
	want(t, "mark", (*g.OpponentBoard)[3][3], map[string]byte{"hit": 'X', "miss": 'o'}[*outcome.Result])
}

func TestTalkCanBeTurnedOff(t *testing.T) {
	outcome := newTestServer(t, Config{}).create(`{"talk":false}`).place(fleet...).attack(3, 3)
	want(t, "talk", outcome.Talk, nil)
	want(t, "messages", len(outcome.Game.Messages), 0)
}

func TestASeedReproducesAGameButNotItsToken(t *testing.T) {
	c := newTestServer(t, Config{})
	play := func(body string) (seat, string) {
		s := c.create(body)
		s.post("/placement", `{"random":true}`).game()
		s.sweep()
		g := s.get("").timeless().game()
		g.ID, g.Seeded = "", false
		text, _ := json.Marshal(g)
		return s, string(text)
	}
	first, number := play(`{"seed":7}`)
	second, text := play(`{"seed":"7"}`)
	if diff := cmp.Diff(number, text); diff != "" || first.token == second.token {
		t.Errorf("tokens %s and %s; games differ by\n%s", first.token, second.token, diff)
	}
	want(t, "seeded", first.view().Seeded, true)

	unseeded, original := play("")
	want(t, "seeded", unseeded.view().Seeded, false)
	if _, again := play(`{"seed":"` + unseeded.view().Revealed.Seed + `"}`); original != again || original == number {
		t.Error("a revealed seed must reproduce its own game and no other")
	}
}

func TestTwoPeopleShareAGame(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{"opponent":"Human"}`)
	want(t, "vacant", one.view().Players[1].Vacant, true)
	one.spectator().post("/join", `{"invite":"wrong"}`).refused(401, "unauthorized")
	two := one.join()
	one.spectator().post("/join", `{"invite":"`+one.invite+`"}`).refused(409, "seat_taken")

	one.place(fleet...)
	two.place(fleet...)
	two.post("/attacks", cellBody(0, 0)).refused(409, "not_your_turn")
	want(t, "reply", one.attack(0, 0).Reply, nil)
	want(t, "Player 2's board", (*two.view().OwnBoard)[0], "XS..SSS")
	remark := two.post("/messages", `{"text":" <b>Ouch</b>\n!"}`).game().Messages[0]
	want(t, "remark", remark, message{Player: 2, AfterShot: 1, Text: "<b>Ouch</b> !"})
	one.post("/explanation", "").refused(409, "wrong_phase")

	g := one.post("/resignation", "").game()
	want(t, "winner", *g.Winner, 2)
	want(t, "end_reason", *g.EndReason, "resignation")
	two.post("/resignation", "").refused(409, "wrong_phase")
}

func TestTheTextStateIsTheSeats(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	one.attack(0, 0)
	text := two.get("/state").Body.String()
	if !strings.HasPrefix(text, "SubmarineGameState\nphase: battle\ncurrent_player: 2\n\n[PLAYER 2 PERSPECTIVE]\n") ||
		!strings.Contains(text, "\nrow0: XS..SSS\n") || !strings.HasSuffix(text, "\ntotal_hits_on_opponent: 0") {
		t.Errorf("text state:\n%s", text)
	}
	one.spectator().get("/state").refused(401, "unauthorized")
}

func TestTwoComputersPlayThemselves(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"player1":"solver","opponent":"hunt"}`)
	events := s.spectator().get("/events").events()
	g := s.view()
	want(t, "events", len(events), g.Version)
	want(t, "end_reason", *g.EndReason, "fleet_destroyed")
	want(t, "you", g.You, nil)
	want(t, "Player 1's source", g.Shots[0].Source, "solver")
	s.post("/resignation", "").refused(401, "unauthorized")
	want(t, "delete", s.do("DELETE", "", "").Code, http.StatusNoContent)
}

func TestAComputerCanHostAPerson(t *testing.T) {
	two := newTestServer(t, Config{}).create(`{"player1":"solver","opponent":"human"}`).join().place(fleet...)
	want(t, "shots before Player 2's first", len(two.view().Shots), 1)
	want(t, "replying player", two.attack(0, 0).Reply.Player, 1)
}

func TestOnlyTheCreatorDeletes(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	two.do("DELETE", "", "").refused(401, "unauthorized")
	one.spectator().do("DELETE", "", "").refused(401, "unauthorized")
	want(t, "phase", two.view().Phase, "battle")
}

func TestOfRacingRequestsOneWins(t *testing.T) {
	one, _ := newTestServer(t, Config{}).pair()
	var won atomic.Int32
	var racers sync.WaitGroup
	for i := range 49 {
		racers.Go(func() {
			if r := one.post("/attacks", cellBody(i%7, i/7)); r.Code == http.StatusOK {
				won.Add(1)
			} else {
				want(t, "a loser's status", r.Code, http.StatusConflict)
			}
		})
	}
	racers.Wait()
	want(t, "winners", won.Load(), 1)
	want(t, "shots", len(one.view().Shots), 1)
}

func TestARepeatedKeyMovesOnce(t *testing.T) {
	s := newTestServer(t, Config{}).create("").place(fleet...)
	bodies := make([]string, 8)
	var repeats sync.WaitGroup
	for i := range bodies {
		repeats.Go(func() {
			bodies[i] = s.post("/attacks", cellBody(1, 1), "Idempotency-Key", "a").timeless().Body.String()
		})
	}
	repeats.Wait()
	for _, body := range bodies {
		want(t, "repeat", body, bodies[0])
	}
	first := s.view()
	want(t, "shots", len(first.Shots), 2)

	s.post("/attacks", cellBody(2, 2), "Idempotency-Key", "a").refused(422, "idempotency_key_reused")
	s.post("/resignation", "", "Idempotency-Key", "a").refused(422, "idempotency_key_reused")
	s.post("/attacks", cellBody(9, 9), "Idempotency-Key", "b").refused(422, "out_of_bounds")
	reused := s.post("/attacks", cellBody(2, 2), "Idempotency-Key", "b")
	want(t, "a refused request's key is free", reused.Code, http.StatusOK)

	late := into[attackOutcome](s.post("/attacks", `{ "y": 1, "x": 1 }`, "Idempotency-Key", "a"), http.StatusOK)
	want(t, "reply", late.Reply.Cell, first.Shots[1].Cell)
	want(t, "talk", *late.Talk, first.Messages[0].Text)
	want(t, "shots", len(late.Game.Shots), 4)
}

func TestAKeyBelongsToItsSeat(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	one.post("/attacks", cellBody(1, 1), "Idempotency-Key", "1")
	two.post("/attacks", cellBody(1, 1), "Idempotency-Key", "1")
	want(t, "shots", len(one.view().Shots), 2)
}

func TestTheSolverExplainsItsLastShot(t *testing.T) {
	s := newTestServer(t, Config{}).create("").place(fleet...)
	s.post("/explanation", "").refused(409, "wrong_phase")
	shot := s.attack(0, 0).Reply
	s.spectator().post("/explanation", "").refused(401, "unauthorized")
	text := into[wire.Explanation](s.post("/explanation", "{}"), http.StatusOK).Text
	if !strings.Contains(text, fmt.Sprintf("(%d,%d)", shot.X, shot.Y)) || !strings.Contains(text, "2,844,849,784") {
		t.Errorf("explanation of %v: %s", shot.Cell, text)
	}
}

func TestTheReviewGradesEveryShot(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"seed":1}`).place(fleet...)
	s.get("/review").refused(409, "wrong_phase")
	g := s.sweep()
	review := into[wire.Review](s.spectator().get("/review"), http.StatusOK)
	want(t, "shots", len(review.Shots), len(g.Shots))
	want(t, "the solver's regret", review.Players[1].Regret, 0)
	want(t, "the solver's best moves", review.Players[1].BestMoves, review.Players[1].Shots)
	corner := review.Shots[0]
	want(t, "layouts", corner.Layouts, 2844849784)
	regret := (882021244.0 - 476429908) / 2844849784
	if math.Abs(corner.Regret-regret) > 1e-12 || review.Players[0].Regret <= regret {
		t.Errorf("regret of a corner opening = %v, want %v; in all %v", corner.Regret, regret, review.Players[0].Regret)
	}
}

func TestAnalysisNeedsNoGame(t *testing.T) {
	c := newTestServer(t, Config{})
	a := into[wire.Analysis](c.send("POST", "/v1/analysis", boardBody([]string{
		".......",
		".......",
		".......",
		".......",
		".o...X.",
		".......",
		".....o.",
	})), http.StatusOK)
	want(t, "layouts", a.Layouts, 494352530)
	want(t, "hit and miss", [2]float64{a.Probabilities[4][5], a.Probabilities[4][1]}, [2]float64{1, 0})
	want(t, "best", fmt.Sprint(a.Best), "[{4 4}]")
	want(t, "solution", a.Solution, nil)

	c.send("POST", "/v1/analysis", `{"board":"`+strings.Repeat(`ooooooo\n`, 7)+`"}`).refused(422, "inconsistent_board")
	c.send("POST", "/v1/analysis", `{"board":["...","...","..."]}`).refused(422, "invalid_parameters")
}

func TestShipsStayAsTheyWerePlaced(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{"opponent":"human"}`)
	g := one.post("/placement", `{"placements":[
		{"piece":"2x2","x":0,"y":0}, {"piece":"3x1","x":0,"y":2,"o":"H"}, {"piece":"2x1","x":2,"y":0,"o":"V"},
		{"piece":"2x1","x":3,"y":0,"o":"V"}, {"piece":"1x1","x":3,"y":2}, {"piece":"1x1","x":6,"y":6}]}`).game()
	want(t, "board", fmt.Sprint(g.Width, g.Height, g.Pieces), "7 7 [2x2 3x1 2x1 2x1 1x1 1x1]")
	two := one.join().place(fleet...)
	one.attack(0, 0)
	two.attack(2, 2)

	const placed = "[{{2x2 {0 0} H} 0} {{3x1 {0 2} H} 1} {{2x1 {2 0} V} 0} " +
		"{{2x1 {3 0} V} 0} {{1x1 {3 2} H} 0} {{1x1 {6 6} H} 0}]"
	want(t, "own_ships", fmt.Sprint(one.view().OwnShips), placed)
	want(t, "a drawn board's ships", len(two.view().OwnShips), 6)
	want(t, "a spectator's ships", len(one.spectator().view().OwnShips), 0)
	want(t, "revealed", fmt.Sprint(two.post("/resignation", "").game().Revealed.Boards[0].Ships), placed)
}
