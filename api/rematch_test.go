package api

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"periscope/ai"
	"periscope/engine"
)

// in returns a seat with the same token in another game.
func (s seat) in(id string) seat { return seat{testServer: s.testServer, id: id, token: s.token} }

func (s seat) rematch() seat {
	s.Helper()
	return s.in(*s.post("/rematch", "").game().Rematch.ID)
}

func TestTwoPeopleSwapSeatsAndKeepTheScore(t *testing.T) {
	c := newTestServer(t, Config{})
	ada := c.create(`{"opponent":"anyone","name":"Ada","move_seconds":600}`)
	bo := c.create(`{"opponent":"anyone","name":"Bo","move_seconds":600}`)
	ada.post("/rematch", "").refused(409, "wrong_phase")
	for round, want := range []string{
		"Bo Ada, Ada is 2, game 2 at [0 1]",
		"Ada Bo, Ada is 1, game 3 at [2 0]",
		"Bo Ada, Ada is 2, game 4 at [0 3]",
	} {
		bo.post("/resignation", "").game()
		first := ada.post("/rematch", "").game()
		if again := ada.post("/rematch", "").game(); again.Rematch.ID != nil || again.Version != first.Version {
			t.Fatalf("asking twice gave %+v", again.Rematch)
		}
		old := bo.id
		bo, ada = bo.rematch(), ada.rematch()
		g := ada.view()
		got := fmt.Sprintf("%s %s, Ada is %d, game %d at %v",
			g.Players[0].Name, g.Players[1].Name, *g.You, g.Series.Game, g.Series.Wins)
		if got != want || bo.id != ada.id || g.Series.Previous != old ||
			g.Deadline == nil || *bo.view().You != g.You.Other() {
			t.Errorf("round %d: got %s, want %s", round, got, want)
		}
	}
	bo.place(fleet...)
	bo.do("DELETE", "", "").refused(401, "unauthorized")
	ada.do("DELETE", "", "")
	want(t, "the score once it is decided", bo.view().Series.Wins, [2]int{1, 3})
}

func TestARematchIsReadyToPlay(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"game":"identifier","mode":"single"}`)
	s.post("/resignation", "").game()
	want(t, "phase", s.rematch().view().Phase, engine.Battle)
}

func TestRacingRematchesMakeOneGame(t *testing.T) {
	c := newTestServer(t, Config{})
	one, two := c.pair()
	one.post("/resignation", "")
	var racers sync.WaitGroup
	for _, s := range slices.Repeat([]seat{one, two}, 8) {
		racers.Go(func() { s.post("/rematch", "").game() })
	}
	racers.Wait()
	stored, _ := c.server.store.Len(t.Context())
	want(t, "games", stored, 2)
	want(t, "asked_by", fmt.Sprint(one.view().Rematch.AskedBy), "[1 2]")
	want(t, "phase", one.rematch().view().Phase, "placementP1")
}

func TestNobodyIsAskedForARematchOfAnEmptySeat(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"opponent":"human"}`)
	s.post("/resignation", "")
	s.post("/rematch", "").refused(409, "wrong_phase")
}

func TestARematchHasANewFleetAndTheSameSettings(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, body := range []string{
		`{"opponent":"hunt"}`,
		`{"seed":7}`,
		`{` + smallDuel + `,"mode":"puzzle"}`,
		`{"player1":"random","opponent":"random"}`,
	} {
		s := c.create(body)
		if s.view().You != nil {
			s.post("/resignation", "")
		}
		s.get("/events")
		s.post("/locale", `{"locale":"ja"}`)
		next := s.rematch()
		next.get("?after=0")
		if next.view().You != nil {
			next.post("/resignation", "")
		}
		next.get("/events")
		old, g := s.view(), next.view()
		if g.Revealed.Seed == old.Revealed.Seed || g.Seeded != old.Seeded || g.Mode != old.Mode ||
			g.Players[1].Kind != old.Players[1].Kind || g.Locale != "ja" {
			t.Errorf("%s: the rematch is %+v", body, g)
		}
	}
}

func TestARematchNeedsTheKeyOnlyAgainstAComputer(t *testing.T) {
	c := newTestServer(t, Config{APIKey: "key"})
	alone := c.seatFrom(c.send("POST", "/v1/games", "", "X-API-Key", "key"))
	alone.post("/resignation", "")
	alone.post("/rematch", "").refused(401, "unauthorized")
	alone.post("/rematch", "", "X-API-Key", "key").game()

	one := c.seatFrom(c.send("POST", "/v1/games", `{"opponent":"human"}`, "X-API-Key", "key"))
	two := one.join()
	one.post("/resignation", "")
	two.post("/rematch", "").game()
	one.rematch().view()
}

func TestAnOfferIsWithdrawnOrDeclined(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	one.post("/resignation", "")
	before := one.view().Version
	want(t, "version, with no offer", one.do("DELETE", "/rematch", "").game().Version, before)
	for _, canceller := range []seat{one, two} {
		one.post("/rematch", "").game()
		one.spectator().do("DELETE", "/rematch", "").refused(401, "unauthorized")
		want(t, "an offer stands", canceller.do("DELETE", "/rematch", "").game().Rematch != nil, false)
	}
	want(t, "the new game", two.post("/rematch", "").game().Rematch.ID, nil)
	one.rematch().view()
	one.do("DELETE", "/rematch", "").refused(409, "wrong_phase")
}

func TestOffersAreLimited(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	one.post("/resignation", "")
	for range 20 {
		one.post("/rematch", "").game()
		two.do("DELETE", "/rematch", "").game()
	}
	one.post("/rematch", "").refused(422, "invalid_parameters")
	two.post("/rematch", "").game()
	one.rematch().view()
}

func TestAnOfferLapsesWhenItsMakerLeaves(t *testing.T) {
	hangUpFor := func(away time.Duration) func(seat) {
		return func(s seat) {
			hangUp := s.hold()
			time.Sleep(time.Minute)
			hangUp()
			time.Sleep(away)
		}
	}
	for name, test := range map[string]struct {
		clock  int
		maker  func(seat)
		stands bool
	}{
		"silent":              {600, func(seat) { time.Sleep(31 * time.Second) }, false},
		"polling":             {600, func(s seat) { time.Sleep(20 * time.Second); s.view(); time.Sleep(20 * time.Second) }, true},
		"holding a stream":    {600, func(s seat) { s.hold(); time.Sleep(5 * time.Minute) }, true},
		"reloading":           {600, hangUpFor(3 * time.Second), true},
		"hung up":             {600, hangUpFor(6 * time.Second), false},
		"with an hour a move": {3600, hangUpFor(10 * time.Minute), true},
	} {
		t.Run(name, func(t *testing.T) {
			timed(t, Config{}, func(t *testing.T, c testServer) {
				one := c.create(fmt.Sprintf(`{"opponent":"human","move_seconds":%d}`, test.clock))
				two := one.join()
				one.post("/resignation", "")
				one.post("/rematch", "").game()
				test.maker(one)
				want(t, "seated", two.post("/rematch", "").game().Rematch.ID != nil, test.stands)
			})
		})
	}
}

// A fleetSpy plays at random, and notes the earlier fleets that it is given.
type fleetSpy struct {
	ai.Player
	fleets *[]engine.Fleet
}

func (s fleetSpy) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	*s.fleets = turn.History.Fleets
	return s.Player.Move(ctx, turn)
}

func TestAComputerIsGivenTheLastFleetsThatWereRevealed(t *testing.T) {
	random, _ := ai.Builtins().Find("random")
	var given, placed []engine.Fleet
	roster := ai.Roster{{Name: "spy", Games: random.Games, Player: fleetSpy{random.Player, &given}}}
	s := newTestServer(t, Config{Roster: roster}).create(`{"opponent":"spy"}`)
	for range ai.MaxRememberedFleets + 2 {
		s.post("/placement", `{"random":true}`)
		s.attack(0, 0)
		if want := placed[max(0, len(placed)-ai.MaxRememberedFleets):]; !slices.Equal(given, want) {
			t.Fatalf("it was given %v, want %v", given, want)
		}
		g, _ := s.server.store.Load(t.Context(), s.id)
		placed = append(placed, g.State.Side(engine.Player1).Fleet)
		s.post("/resignation", "")
		s = s.rematch()
	}
}

func TestMasterCatchesAFleetThatIsUsedAgain(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"opponent":"master","seed":1}`).place(fleet...)
	s.post("/resignation", "")
	g := s.rematch().place(fleet...).sweep()
	if shots := len(g.Shots) / 2; *g.Winner != 2 || shots > 13+7 {
		t.Errorf("Player %d won after %d shots each", *g.Winner, shots)
	}
	want(t, "the shot that its last words follow", g.Messages[len(g.Messages)-1].AfterShot, len(g.Shots))
}

func TestOnlyAFollowerHearsWhatComesAfterTheEnd(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		one, two := c.pair()
		end := one.post("/resignation", "").game().Version
		after := fmt.Sprint("?after=", end)
		followed, polled := make(chan []event), make(chan view)
		go func() { followed <- one.get("/events" + after + "&follow=true").events() }()
		go func() { polled <- one.get(after + "&follow=true").game() }()
		time.Sleep(time.Second)
		two.post("/messages", `{"text":"Again?"}`).game()
		want(t, "the long poll's message", (<-polled).Messages[0].Text, "Again?")
		two.post("/rematch", "")
		next := one.rematch()
		time.Sleep(time.Second)

		want(t, "a released client's stream", names(one.get("/events").events()), "ready placed joined placed finished")
		want(t, "its reconnection", one.get("/events"+after).Code, http.StatusNoContent)
		one.get("/events?follow=maybe").refused(400, "malformed_request")
		c.server.Drain()
		events := <-followed
		want(t, "events", names(events), "talk rematch rematch")
		want(t, "rematches", fmt.Sprint(events[1].Data["rematch"], events[2].Data["rematch"]),
			"map[asked_by:[2] id:<nil>] map[asked_by:[1 2] id:"+next.id+"]")
	})
}
