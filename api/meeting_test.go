package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"periscope/api/internal/wire"
)

const anyone = `{"opponent":"anyone"}`

func TestNamesAreShownAsOneLineOfText(t *testing.T) {
	c := newTestServer(t, Config{})
	one := c.create(`{"opponent":"human","name":" <b>Ada</b>\n\u202eL. "}`)
	long := strings.Repeat("波", 40)
	tooLong := fmt.Sprintf(`{"invite":%q,"name":"%s!"}`, one.invite, long)
	one.spectator().post("/join", tooLong).refused(422, "invalid_parameters")
	g := one.spectator().post("/join", fmt.Sprintf(`{"invite":%q,"name":%q}`, one.invite, long)).game()
	want(t, "names", [2]string{g.Players[0].Name, g.Players[1].Name}, [2]string{"<b>Ada</b> L.", long})
	one.post("/resignation", "")
	want(t, "the event's name", one.get("/events").events()[1].Data["name"], any(long))
	c.send("POST", "/v1/games", `{"name":"`+long+`!"}`).refused(422, "invalid_parameters")
}

func TestAJoinIsRepeatedByItsKey(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{"opponent":"human"}`).place(fleet...)
	join := func(invite string, headers ...string) reply {
		return one.spectator().post("/join", fmt.Sprintf(`{"invite":%q}`, invite), headers...)
	}
	first := join(one.invite, "Idempotency-Key", "k").game()
	two := seat{testServer: one.testServer, id: one.id, token: join(one.invite, "Idempotency-Key", "k").game().Token}
	want(t, "token", two.token, first.Token)
	want(t, "version", two.view().Version, first.Version)
	want(t, "you", *two.place(fleet...).view().You, 2)
	join(one.invite, "Idempotency-Key", "other").refused(409, "seat_taken")
	join(one.invite).refused(409, "seat_taken")
	join("wrong", "Idempotency-Key", "k").refused(401, "unauthorized")
}

func TestAnyoneMeetsWhoeverWaitsWithTheSameSettings(t *testing.T) {
	c := newTestServer(t, Config{})
	one := c.create(`{"opponent":"anyone","name":"Ada","move_seconds":60}`)
	want(t, "invite", one.invite, "")
	one.spectator().post("/join", `{"invite":""}`).refused(401, "unauthorized")
	for _, other := range []string{
		anyone, `{"opponent":"anyone","move_seconds":30}`, `{"opponent":"anyone","move_seconds":60,` + smallDuel + `}`,
	} {
		want(t, "you in "+other, *c.create(other).view().You, 1)
	}
	two := c.create(`{"opponent":"Anyone","name":"Bo","move_seconds":60,"locale":"ja"}`)
	g := two.view()
	want(t, "game", two.id, one.id)
	want(t, "you", *g.You, 2)
	want(t, "names", g.Players[0].Name+" "+g.Players[1].Name, "Ada Bo")
	want(t, "the next to ask", *c.create(`{"opponent":"anyone","move_seconds":60}`).view().You, 1)
	for _, body := range []string{`"seed":1`, `"player1":"solver"`, `"game":"identifier","mode":"puzzle"`} {
		c.send("POST", "/v1/games", `{"opponent":"anyone",`+body+`}`).refused(422, "invalid_parameters")
	}
}

func TestStrangersMeetInWhateverOrderTheyListTheFleet(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, pair := range [][2]string{
		{`"identifier"`, `"identifier","config":"3x4, 2x6"`},
		{`"battleship"`, `"battleship","ships":[2,3,3,4,5]`},
	} {
		one := c.create(`{"opponent":"anyone","game":` + pair[0] + `}`)
		two := c.create(`{"opponent":"anyone","game":` + pair[1] + `}`)
		want(t, pair[1], two.id, one.id)
	}
}

func TestARequestForAStrangerIsRepeatedByItsKey(t *testing.T) {
	c := newTestServer(t, Config{})
	ask := func(from string) seat {
		var (
			repeats [4]seat
			racers  sync.WaitGroup
		)
		for i := range repeats {
			racers.Go(func() {
				repeats[i] = c.seatFrom(c.send("POST", "/v1/games", anyone, "Idempotency-Key", "k", "From", from))
			})
		}
		racers.Wait()
		for _, repeat := range repeats {
			want(t, "a repeat's seat", repeat, repeats[0])
		}
		return repeats[0]
	}
	one := ask("192.0.2.1:1")
	want(t, "vacant", one.view().Players[1].Vacant, true)
	two := ask("192.0.2.2:1")
	want(t, "game", two.id, one.id)
	want(t, "you", *two.view().You, 2)
	want(t, "the creator's seat, once met", ask("192.0.2.1:1"), one)

	deleted := ask("192.0.2.3:1")
	deleted.do("DELETE", "", "")
	want(t, "you, after deleting the game", *ask("192.0.2.3:1").view().You, 1)
}

func TestRacingStrangersAllGetOneSeat(t *testing.T) {
	const strangers = 40
	c := newTestServer(t, Config{})
	seats := make([]seat, strangers)
	var racers sync.WaitGroup
	for i := range seats {
		racers.Go(func() { seats[i] = c.create(anyone) })
	}
	racers.Wait()
	players := map[string]int{}
	for _, s := range seats {
		players[s.id] += int(*s.view().You)
	}
	for id, sum := range players {
		want(t, "the sum of the seats in "+id, sum, 1+2)
	}
	stored, _ := c.server.store.Len(t.Context())
	want(t, "games, asked for and stored", [2]int{len(players), stored}, [2]int{strangers / 2, strangers / 2})
}

// hold keeps a stream open until hangUp is called.
func (s seat) hold() (hangUp func()) { return s.holdAt("/events?follow=true") }

func (s seat) holdAt(path string) (hangUp func()) {
	ctx, cancel := context.WithCancel(s.Context())
	request := httptest.NewRequestWithContext(ctx, "GET", "/v1/games/"+s.id+path, nil)
	request.Header.Set("Authorization", "Bearer "+s.token)
	go s.server.ServeHTTP(httptest.NewRecorder(), request)
	return cancel
}

func TestAGameIsOfferedOnlyWhileItsCreatorIsThere(t *testing.T) {
	for name, test := range map[string]struct {
		creator func(seat)
		offered bool
	}{
		"deleted":       {func(s seat) { s.do("DELETE", "", "") }, false},
		"resigned":      {func(s seat) { s.post("/resignation", "") }, false},
		"silent":        {func(seat) { time.Sleep(31 * time.Second) }, false},
		"back again":    {func(s seat) { time.Sleep(time.Hour); s.view() }, true},
		"still watched": {func(s seat) { s.hold(); time.Sleep(5 * time.Minute) }, true},
		"watched in one of two tabs": {func(s seat) {
			s.hold()
			hangUp := s.hold()
			time.Sleep(time.Second / 2)
			hangUp()
			time.Sleep(3 * time.Second)
		}, true},
		"hung up a long poll": {func(s seat) {
			hangUp := s.holdAt("?after=99&wait=20")
			time.Sleep(time.Second)
			hangUp()
			time.Sleep(3 * time.Second)
		}, false},
		"hung up": {func(s seat) {
			hangUp := s.hold()
			time.Sleep(time.Second)
			hangUp()
			time.Sleep(3 * time.Second)
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			timed(t, Config{}, func(t *testing.T, c testServer) {
				one := c.create(anyone)
				test.creator(one)
				want(t, "offered", c.create(anyone).id == one.id, test.offered)
			})
		})
	}
}

func TestDeletingResignsWhileAnotherPersonPlays(t *testing.T) {
	c := newTestServer(t, Config{})
	one, two := c.pair()
	want(t, "status", one.do("DELETE", "", "").Code, http.StatusNoContent)
	g := two.view()
	want(t, "winner", *g.Winner, 2)
	want(t, "end_reason", *g.EndReason, "resignation")

	for _, alone := range []seat{c.create(""), c.create(`{"opponent":"human"}`), c.create(anyone)} {
		want(t, "status", alone.do("DELETE", "", "").Code, http.StatusNoContent)
		alone.get("").refused(404, "not_found")
	}
}

func TestCallingOffAWaitNeverResignsToWhoeverJustJoined(t *testing.T) {
	c := newTestServer(t, Config{})
	one, two := c.pair()
	one.do("DELETE", "?vacant=true", "").refused(409, "seat_taken")
	want(t, "phase", two.view().Phase, "battle")

	alone := c.create(anyone)
	alone.do("DELETE", "?vacant=maybe", "").refused(400, "malformed_request")
	want(t, "status", alone.do("DELETE", "?vacant=true", "").Code, http.StatusNoContent)
	alone.get("").refused(404, "not_found")
}

func TestALoserCannotEraseAGameThatTheWinnerPlaysOn(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{` + smallDuel + `,"opponent":"human"}`).place(smallBoard...)
	two := one.join().place(smallBoard...)
	one.post("/guess", boardBody([]string{"##...", ".#...", ".....", "...##", "....."}))
	want(t, "status", one.do("DELETE", "", "").Code, http.StatusNoContent)
	want(t, "phase", two.attack(0, 0).Game.Phase, "battle")
}

func TestTwoWhoWaitMeetThoughOneWasAway(t *testing.T) {
	for name, place := range map[string][2]bool{"neither": {}, "first": {true}, "second": {false, true}, "both": {true, true}} {
		t.Run(name+" placed", func(t *testing.T) {
			timed(t, Config{}, func(t *testing.T, c testServer) {
				ada := c.create(`{"opponent":"anyone","name":"Ada"}`)
				if place[0] {
					ada.place(fleet...)
				}
				time.Sleep(time.Minute)
				bo := c.create(`{"opponent":"anyone","name":"Bo"}`)
				if place[1] {
					bo.place(fleet...)
				}
				streamed := make(chan string)
				after := bo.view().Version
				go func() { streamed <- names(bo.get(fmt.Sprint("/events?after=", after)).events()) }()
				time.Sleep(time.Second)

				views := []view{ada.view(), bo.view()}
				want(t, "game", views[0].ID, views[1].ID)
				for i, g := range views {
					own := g.Players[*g.You-1]
					want(t, "name", own.Name, []string{"Ada", "Bo"}[i])
					want(t, "placed", own.Placed, place[i])
				}
				want(t, "waiting", len(c.lobby().Waiting), 0)
				bo.post("/resignation", "").game()
				want(t, "Bo's stream has the join", strings.Contains(<-streamed, "joined"), true)
				stored, _ := c.server.store.Len(t.Context())
				want(t, "games", stored, 1)
			})
		})
	}
}

func TestARequestForAStrangerIsRepeatedAfterItsGameWasMerged(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		ask := func() seat { return c.seatFrom(c.send("POST", "/v1/games", anyone, "Idempotency-Key", "k")) }
		away := c.create(anyone)
		time.Sleep(time.Minute)
		first := ask()
		want(t, "vacant", away.view().Players[1].Vacant, false)
		repeat := ask()
		want(t, "game", repeat.id, away.id)
		want(t, "token", repeat.token, first.token)
	})
}

func TestAWaiterWhoseKeyHasExpiredIsNotTheirOwnGuest(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		ask := func() seat { return c.seatFrom(c.send("POST", "/v1/games", anyone, "Idempotency-Key", "k")) }
		first := ask()
		time.Sleep(11 * time.Minute)
		first.view()
		want(t, "the repeat's seat", ask(), first)
		want(t, "vacant", first.view().Players[1].Vacant, true)
	})
}

func TestAWaiterWhoHasNotHeardOfAMergeLeavesAsAnyCreatorDoes(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		away := c.create(anyone)
		time.Sleep(time.Minute)
		merged := c.create(anyone)
		want(t, "vacant", away.view().Players[1].Vacant, false)
		want(t, "calling off", merged.do("DELETE", "?vacant=true", "").Code, http.StatusConflict)
		want(t, "deleting", merged.do("DELETE", "", "").Code, http.StatusNoContent)
		want(t, "winner", *away.view().Winner, 1)
	})
}

func TestManyWhoComeBackAtOnceAreSeatedInPairs(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		var seats []seat
		for range 12 {
			seats = append(seats, c.create(anyone))
			time.Sleep(time.Minute)
		}
		var racers sync.WaitGroup
		for _, s := range seats {
			s.hold()
		}
		newcomers := make([]seat, 4)
		for i := range newcomers {
			racers.Go(func() { newcomers[i] = c.create(anyone); newcomers[i].hold() })
		}
		racers.Wait()
		time.Sleep(20 * time.Second)
		players := map[string]int{}
		for _, s := range append(seats, newcomers...) {
			g := s.view()
			players[g.ID] += int(*g.You)
		}
		for id, sum := range players {
			want(t, "the sum of the seats in "+id, sum, 1+2)
		}
	})
}

func (c testServer) lobby() wire.Lobby {
	c.Helper()
	return into[wire.Lobby](c.send("GET", "/v1/lobby", ""), http.StatusOK)
}

func TestTheLobbyGivesTheRequestThatMeetsEachWaiter(t *testing.T) {
	c := newTestServer(t, Config{})
	c.create(`{"opponent":"human"}`)
	c.create(anyone).do("DELETE", "", "")
	waiting := map[string]seat{}
	for name, settings := range map[string]string{
		"Ada": `"move_seconds":60`, "Bo": smallDuel, "Cy": `"game":"battleship","ships":[3,2],"touching":false`,
	} {
		waiting[name] = c.create(fmt.Sprintf(`{"opponent":"anyone","name":%q,%s}`, name, settings))
	}
	listed := c.lobby().Waiting
	want(t, "waiting", len(listed), len(waiting))
	for _, waiter := range listed {
		body, _ := json.Marshal(waiter.Create)
		want(t, string(body), c.create(string(body)).id, waiting[waiter.Name].id)
	}
	want(t, "waiting, once met", len(c.lobby().Waiting), 0)
}

func TestTheLobbyLeavesOutTheAskersOwnGame(t *testing.T) {
	c := newTestServer(t, Config{})
	own := c.create(`{"opponent":"anyone","name":"Ada"}`)
	c.create(`{"opponent":"anyone","name":"Bo","move_seconds":60}`)
	reply := c.send("GET", "/v1/lobby", "", "Authorization", "Bearer "+own.token)
	listed := into[wire.Lobby](reply, http.StatusOK).Waiting
	want(t, "waiting", len(listed), 1)
	want(t, "name", listed[0].Name, "Bo")
}

func TestDeletingAGameThatWasAwayDoesNotFirstSeatAStranger(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		leaver := c.create(anyone)
		time.Sleep(time.Minute)
		waiter := c.create(anyone)
		want(t, "status", leaver.do("DELETE", "", "").Code, http.StatusNoContent)
		want(t, "vacant", waiter.view().Players[1].Vacant, true)
	})
}
