package storetest

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// epoch is the time from which tests count lobbies' and games' seconds.
var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func second(n int) time.Time { return epoch.Add(time.Duration(n) * time.Second) }

func wantMatch(t *testing.T, s store.Store, w store.Waiter, want string) {
	t.Helper()
	if got, err := s.Match(t.Context(), w, time.Hour); got != want || err != nil {
		t.Fatalf("%+v was matched with %q, %v; want %q", w, got, err, want)
	}
}

func oldestFirst(t *testing.T, a, b store.Store) {
	const lobby = `submarine {"clock": 30}`
	visitor := store.Waiter{Lobby: lobby}
	wantMatch(t, a, visitor, "")
	wantMatch(t, b, visitor, "")

	young, old := store.Waiter{Lobby: lobby, ID: "a young one", Since: second(2)}, store.Waiter{Lobby: lobby, ID: "old", Since: second(1)}
	wantMatch(t, a, young, "")
	wantMatch(t, a, young, "")
	wantMatch(t, b, store.Waiter{Lobby: "another"}, "")
	wantMatch(t, b, store.Waiter{Lobby: lobby, ID: "unlisted", Since: second(0)}, young.ID)
	Want(t, b.KeepWaiting(t.Context(), old, time.Hour), nil)
	for _, next := range []store.Waiter{old, young} {
		wantMatch(t, a, visitor, next.ID)
		wantMatch(t, b, visitor, next.ID)
		Want(t, a.StopWaiting(t.Context(), store.Waiter{Lobby: lobby, ID: next.ID}), nil)
	}
	wantMatch(t, b, visitor, "")
}

func creatorGone(t *testing.T, a, b store.Store) {
	const brief = 50 * time.Millisecond
	visitor, gone, stays := store.Waiter{Lobby: "l"}, store.Waiter{Lobby: "l", ID: "gone", Since: second(1)}, store.Waiter{Lobby: "l", ID: "stays", Since: second(2)}
	Want(t, a.KeepWaiting(t.Context(), stays, brief), nil)
	Want(t, a.KeepWaiting(t.Context(), stays, time.Hour), nil)
	Want(t, a.KeepWaiting(t.Context(), gone, brief), nil)
	time.Sleep(2 * brief)
	wantMatch(t, b, visitor, stays.ID)
	// A creator who comes back has the same place.
	Want(t, a.KeepWaiting(t.Context(), gone, time.Hour), nil)
	wantMatch(t, b, visitor, gone.ID)
}

// meet seats one stranger as a server would, and returns their game.
func meet(t *testing.T, s store.Store, name string) (id string, err error) {
	own := NewGame(t, name)
	if err := s.Create(t.Context(), own); err != nil {
		return "", err
	}
	for {
		id, err := s.Match(t.Context(), store.Waiter{Lobby: "l", ID: own.ID, Since: time.Now()}, time.Hour)
		if id == "" {
			return own.ID, err
		}
		g, err := s.Load(t.Context(), id)
		if err != nil {
			return "", err
		}
		joined, d := false, g.Draft()
		if g.Vacant() && d.Add(record.Event{Type: record.Joined, Move: engine.Move{Player: engine.Player2}, Token: record.DigestOf(name)}) == nil {
			joined = s.Append(t.Context(), d) == nil
		}
		if err := s.StopWaiting(t.Context(), store.Waiter{Lobby: "l", ID: id}); err != nil || joined {
			return id, errors.Join(err, s.Delete(t.Context(), own.Game))
		}
	}
}

func racingStrangers(t *testing.T, a, b store.Store) {
	var mu sync.Mutex
	seated := map[string]int{}
	race(a, b, func(i int, s store.Store) {
		id, err := meet(t, s, fmt.Sprint(i))
		if err != nil {
			t.Error(err)
		}
		mu.Lock()
		defer mu.Unlock()
		seated[id]++
	})
	for id, people := range seated {
		if people != 2 {
			t.Errorf("game %s seats %d people", id, people)
		}
	}
	wantLen(t, a, racers/2)
}

func oneGameAnID(t *testing.T, a, b store.Store) {
	header := NewGame(t, "ann").Header
	again := func() *record.Draft {
		d := record.New(header)
		Want(t, d.Add(record.Event{Type: record.Ready}), nil)
		return d
	}
	var made atomic.Int32
	race(a, b, func(_ int, s store.Store) {
		if err := s.Create(t.Context(), again()); err == nil {
			made.Add(1)
		} else if !errors.Is(err, store.ErrConflict) {
			t.Error(err)
		}
	})
	if made.Load() != 1 {
		t.Errorf("%d racers made the game", made.Load())
	}
	wantLen(t, a, 1)
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)

	finish(t, a, again().Game)
	Want(t, b.Create(t.Context(), again()), store.ErrConflict)
	if g, err := a.Load(t.Context(), header.ID); err != nil || !g.Closed() {
		t.Errorf("creating a finished game again reopened it: %v", err)
	}
	Created(t, b, "ann")
}
