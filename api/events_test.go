package api

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"periscope/engine"
	"periscope/internal/record"
)

// watch opens a stream, and returns a function that waits for its end.
func (s seat) watch() func() reply {
	done := make(chan reply, 1)
	go func() { done <- s.spectator().get("/events") }()
	synctest.Wait()
	return func() reply { return <-done }
}

func TestALiveStreamAndALaterOneTellTheSameStory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newTestServer(t, Config{}).create("")
		live := s.watch()
		g := s.place(fleet...).sweep()
		events := live().events()
		if diff := cmp.Diff(events, s.get("/events").events()); diff != "" {
			t.Error(diff)
		}
		want(t, "events", len(events), g.Version)
		for i, e := range events {
			want(t, "id", e.ID, strconv.Itoa(i+1))
		}
		want(t, "opening", names(events[:6]), "ready placed placed shot talk shot")
		want[any](t, "commitment", events[2].Data["commitment"], g.Players[1].Commitment)
		last := events[len(events)-1]
		want(t, "last", last.Name, "finished")
		want[any](t, "winner", last.Data["winner"], float64(*g.Winner))
	})
}

func TestAStreamResumesWhereItLeftOff(t *testing.T) {
	one, two := newTestServer(t, Config{}).pair()
	one.attack(0, 0)
	two.post("/resignation", "")
	want(t, "all", names(one.get("/events").events()), "ready placed joined placed shot finished")
	want(t, "by query", names(one.get("/events?after=3").events()), "placed shot finished")
	want(t, "by header", names(one.get("/events?after=3", "Last-Event-ID", "4").events()), "shot finished")
	want(t, "past the end", one.get("/events", "Last-Event-ID", "6").Code, http.StatusNoContent)
	one.get("/events", "Last-Event-ID", "six").refused(400, "malformed_request")
}

func TestAQuietStreamHasHeartbeatsAndEndsWithItsGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newTestServer(t, Config{}).create("")
		stream := s.watch()
		time.Sleep(50 * time.Second)
		s.do("DELETE", "", "")
		want(t, "heartbeats", strings.Count(stream().Body.String(), ": heartbeat\n\n"), 3)
	})
}

func TestDrainingEndsStreamsAndFailsReadiness(t *testing.T) {
	againstModel(t, &fakeModel{think: time.Hour}, Config{}, func(t *testing.T, s seat) {
		stream, start := s.watch(), time.Now()
		s.post("/attacks?wait=0", cellBody(0, 0))
		synctest.Wait()
		s.server.Drain()
		want(t, "events", names(stream().events()), "ready placed placed shot talk")
		want(t, "time", time.Since(start), 0)
		want(t, "shots, with no fallback for a move that was cut short", len(s.view().Shots), 1)
		s.send("GET", "/readyz", "").refused(503, "at_capacity")
	})
}

func TestEventsCarryTheClocksTime(t *testing.T) {
	now := time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	s := newTestServer(t, Config{Now: func() time.Time { return now }}).create(`{"opponent":"human"}`)
	now = now.Add(1500 * time.Millisecond)
	s.place(fleet...)
	now = now.Add(-time.Hour)
	s.post("/resignation", "")
	events := s.get("/events").events()
	for i, at := range []string{"2030-01-02T03:04:05Z", "2030-01-02T03:04:06.5Z", "2030-01-02T03:04:06.5Z"} {
		want[any](t, events[i].Name, events[i].Data["at"], at)
	}
}

func TestAStreamEndsWhenTheStoreLosesMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		one, _ := newTestServer(t, Config{}).pair()
		earlier, _ := one.server.store.Load(t.Context(), one.id)
		ahead := one.attack(0, 0).Game.Version
		stream := one.watch()

		// The game comes back at the same version, but with another shot.
		other := earlier.Draft()
		shot := engine.Move{Kind: engine.Shoot, Player: engine.Player1, Cell: engine.Cell{X: 1}}
		_ = other.Add(record.Event{Move: shot})
		if err := one.server.store.Append(t.Context(), &record.Draft{Game: other.Game}); err != nil {
			t.Fatal(err)
		}
		want(t, "events", len(stream().events()), ahead)
		one.get("/events", "Last-Event-ID", strconv.Itoa(ahead+1)).refused(409, "version_ahead")
	})
}

func TestAWatchedGameOutlivesAShortIdleTime(t *testing.T) {
	timed(t, Config{Limits: Limits{GameTTL: 6 * time.Second}}, func(_ *testing.T, c testServer) {
		watched, idle := c.create(""), c.create("")
		watched.hold()
		time.Sleep(time.Minute)
		watched.view()
		idle.get("").refused(404, "not_found")
	})
}
