package api

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestEitherPersonPlacesFirst(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{"opponent":"human"}`)
	two := one.join()
	two.post("/placement", boardBody(smallBoard)).refused(422, "invalid_placement")
	held := two.place(fleet...).view()
	want(t, "phase", held.Phase, "placementP1")
	want(t, "own board", fmt.Sprint(*held.OwnBoard), fmt.Sprint(fleet))
	want(t, "placed", [2]bool{held.Players[0].Placed, held.Players[1].Placed}, [2]bool{false, true})
	two.post("/placement", boardBody(fleet)).refused(409, "wrong_phase")
	for _, other := range []seat{one, one.spectator()} {
		want(t, "the held fleet is shown", strings.Contains(other.get("").Body.String(), fleet[0]), false)
	}
	want(t, "phase", one.place(fleet...).view().Phase, "battle")
	want(t, "result", *one.attack(0, 0).Result, "hit")
}

func TestAClockThatRunsOutBeforeBothHavePlacedAbortsTheGame(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		for placer := range 2 {
			one := c.create(`{"opponent":"human","move_seconds":10}`)
			[]seat{one, one.join()}[placer].place(fleet...)
			time.Sleep(50 * time.Second)
			g := one.view()
			want(t, "end_reason", *g.EndReason, "aborted")
			want(t, "winner", g.Winner, nil)
			want(t, "the saved game's review", c.send("POST", "/v1/reviews", one.get("/record").Body.String()).Code, 200)
		}
		alone := c.create(`{"move_seconds":10}`)
		time.Sleep(50 * time.Second)
		want(t, "end_reason against a computer", *alone.view().EndReason, "timeout")
	})
}

func TestLastSeenFollowsRequestsAndStreams(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		one := c.create(`{"opponent":"human"}`)
		want(t, "a vacant seat was seen", one.view().Players[1].LastSeen.IsZero(), true)
		two := one.join()
		version := one.view().Version
		wantAway := func(want time.Duration) {
			t.Helper()
			g := one.spectator().view()
			if away := g.Now.Sub(g.Players[1].LastSeen); (away-want).Abs() > 3*time.Second || g.Version != version {
				t.Errorf("away for %v at version %d, want %v at %d", away, g.Version, want, version)
			}
		}
		time.Sleep(time.Minute)
		wantAway(time.Minute)
		two.view()
		time.Sleep(10 * time.Second)
		wantAway(10 * time.Second)
		hangUp := two.hold()
		time.Sleep(100 * time.Second)
		wantAway(0)
		hangUp()
		time.Sleep(20 * time.Second)
		wantAway(20 * time.Second)
		go two.get("?after=99&wait=25")
		time.Sleep(20 * time.Second)
		wantAway(0)
		time.Sleep(time.Minute)
	})
}

func TestAClaimNeedsAMinuteOfTheOthersTurn(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		one, two := c.pair()
		time.Sleep(10 * time.Minute)
		one.post("/claim", "").refused(409, "cannot_claim")
		one.attack(0, 0)
		time.Sleep(59 * time.Second)
		one.post("/claim", "").refused(409, "cannot_claim")
		hangUp := two.hold()
		time.Sleep(10 * time.Minute)
		one.post("/claim", "").refused(409, "cannot_claim")
		hangUp()
		time.Sleep(10 * time.Second)
		want(t, "time to wait", time.Until(one.view().ClaimableAt), 50*time.Second)
		time.Sleep(50 * time.Second)
		one.spectator().post("/claim", "").refused(401, "unauthorized")
		for range 2 {
			g := one.post("/claim", "", "Idempotency-Key", "k").game()
			want(t, "result", fmt.Sprint(*g.Winner, " ", *g.EndReason), "1 abandoned")
			want(t, "away", g.Now.Sub(g.Players[1].LastSeen), time.Minute)
		}
		one.post("/claim", "").refused(409, "wrong_phase")
	})
}

func TestSomeGamesCannotBeClaimed(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		slow := c.create(`{"opponent":"human","move_seconds":3600}`).place(fleet...)
		slow.join()
		seats := []seat{slow, c.create(`{"opponent":"human"}`).place(fleet...), c.create("")}
		time.Sleep(10 * time.Minute)
		for _, s := range seats {
			s.post("/claim", "").refused(409, "cannot_claim")
			want(t, "claimable", s.view().ClaimableAt.IsZero(), true)
		}
	})
}

func TestAClaimEndsAnIdentifierDuelAfterARightGuess(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		for _, wantEnd := range []string{"abandoned", "identified"} {
			one := c.create(`{` + smallDuel + `,"opponent":"human"}`).place(smallBoard...)
			two := one.join().place(smallBoard...)
			one.post("/guess", boardBody(smallBoard))
			if wantEnd == "identified" {
				two.attack(0, 0) // More queries than the right guess took, which decides the game.
			}
			time.Sleep(time.Minute)
			g := one.post("/claim", "").game()
			want(t, "result", fmt.Sprintf("%s %d %s", g.Phase, *g.Winner, *g.EndReason), "finished 1 "+wantEnd)
		}
	})
}

func TestSpectatorsReadTwoPeoplesTalkOnlyIfTheCreatorSaysSo(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, public := range []bool{false, true} {
		one := c.create(fmt.Sprintf(`{"opponent":"human","public_talk":%t}`, public))
		two := one.join()
		one.post("/messages", `{"text":"between us"}`).game()
		one.post("/resignation", "")
		for _, path := range []string{"", "/events", "/record"} {
			hears := func(s seat) bool { return strings.Contains(s.get(path).Body.String(), "between us") }
			want(t, "the guest reads it in "+path, hears(two), true)
			want(t, "a spectator reads it in "+path, hears(one.spectator()), public)
		}
		want(t, "events", names(one.spectator().get("/events").events()), "ready joined talk finished")
		reviewed := c.send("POST", "/v1/reviews", two.get("/record").Body.String()).Body.String()
		want(t, "a saved game shows it", strings.Contains(reviewed, "between us"), true)
	}
}
