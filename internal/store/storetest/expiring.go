package storetest

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"periscope/internal/store"
)

// brief is the TTL of a listing, lease, counter or key that a test waits to see expire.
const brief = 50 * time.Millisecond

func wantMatch(t *testing.T, s store.Lobbies, l store.Listing, want string) {
	t.Helper()
	if got, err := s.Match(t.Context(), l, time.Hour); got != want || err != nil {
		t.Fatalf("%+v was matched with %q, %v; want %q", l, got, err, want)
	}
}

const lobby = `submarine {"clock": 30}`

var (
	visitor = store.Listing{Lobby: lobby}
	older   = store.Listing{Lobby: lobby, GameID: "older", Since: Second(1)}
	newer   = store.Listing{Lobby: lobby, GameID: "a newer one", Since: Second(2)}
)

func oldestFirst(t *testing.T, a, b store.Store) {
	wantMatch(t, a, visitor, "")
	wantMatch(t, b, visitor, "")
	wantMatch(t, a, newer, "")
	wantMatch(t, a, newer, "")
	wantMatch(t, b, store.Listing{Lobby: "another"}, "")
	wantMatch(t, b, store.Listing{Lobby: lobby, GameID: "unlisted", Since: Second(0)}, newer.GameID)
	Want(t, b.KeepWaiting(t.Context(), older, time.Hour), nil)
	for _, next := range []string{older.GameID, newer.GameID} {
		wantMatch(t, a, visitor, next)
		wantMatch(t, b, visitor, next)
		Want(t, a.StopWaiting(t.Context(), lobby, next), nil)
	}
	wantMatch(t, b, visitor, "")
}

func creatorGone(t *testing.T, a, b store.Store) {
	Want(t, a.KeepWaiting(t.Context(), newer, brief), nil)
	Want(t, a.KeepWaiting(t.Context(), newer, time.Hour), nil)
	Want(t, a.KeepWaiting(t.Context(), older, brief), nil)
	time.Sleep(2 * brief)
	wantMatch(t, b, visitor, newer.GameID)
	// A creator who comes back keeps their place in the queue.
	Want(t, a.KeepWaiting(t.Context(), older, time.Hour), nil)
	wantMatch(t, b, visitor, older.GameID)
}

func racingMatches(t *testing.T, a, b store.Store) {
	var matches [racers]string
	race(a, b, func(i int, s store.Store) {
		var err error
		own := store.Listing{Lobby: lobby, GameID: strconv.Itoa(i), Since: time.Now()}
		if matches[i], err = s.Match(t.Context(), own, time.Hour); err != nil {
			t.Error(err)
		}
	})
	waiting, err := a.Match(t.Context(), visitor, time.Hour)
	Want(t, err, nil)
	for i, match := range matches {
		if waits := strconv.Itoa(i) == waiting; waiting == "" || waits && match != "" || !waits && match != waiting {
			t.Fatalf("game %q waits, and the racers were matched with %q", waiting, matches)
		}
	}
}

func waitingList(t *testing.T, a, b store.Store) {
	for i, ttl := range []time.Duration{time.Hour, time.Hour, brief, time.Hour} {
		listing := store.Listing{Lobby: "lobby", GameID: strconv.Itoa(i), Since: time.Unix(int64(100-i), 0)}
		Want(t, a.KeepWaiting(t.Context(), listing, ttl), nil)
	}
	time.Sleep(2 * brief)
	if got, err := b.Waiting(t.Context(), "lobby", 2); !slices.Equal(got, []string{"3", "1"}) || err != nil {
		t.Errorf("the two oldest are %q, %v; want 3 and 1", got, err)
	}
}

func wantLease(t *testing.T, s store.Leases, name, holder string, ttl time.Duration, want bool) {
	t.Helper()
	if acquired, err := s.AcquireLease(t.Context(), name, holder, ttl); acquired != want || err != nil {
		t.Fatalf("%s acquiring %s = %v, %v; want %v", holder, name, acquired, err, want)
	}
}

func oneHolder(t *testing.T, a, b store.Store) {
	wantLease(t, a, "game", "a", time.Hour, true)
	wantLease(t, a, "game", "a", time.Hour, true)
	wantLease(t, b, "another", "b", time.Hour, true)
	Want(t, b.ReleaseLease(t.Context(), "game", "b"), nil)
	wantLease(t, b, "game", "b", time.Hour, false)
	Want(t, a.ReleaseLease(t.Context(), "game", "a"), nil)
	wantLease(t, b, "game", "b", time.Hour, true)
	wantLease(t, a, "game", "a", time.Hour, false)
}

// WantTotal increments a counter, and ends the test unless it has the wanted total.
func WantTotal(t *testing.T, s store.Counters, name string, n int64, ttl time.Duration, want int64) {
	t.Helper()
	if total, err := s.Increment(t.Context(), name, n, ttl); total != want || err != nil {
		t.Fatalf("adding %d to %s = %d, %v; want %d", n, name, total, err, want)
	}
}

func leasesAndCountersExpire(t *testing.T, a, b store.Store) {
	WantTotal(t, a, "calls", 7, brief, 7)
	wantLease(t, a, "dropped", "a", brief, true)
	wantLease(t, a, "renewed", "a", brief, true)
	wantLease(t, a, "renewed", "a", time.Hour, true)
	time.Sleep(2 * brief)
	WantTotal(t, b, "calls", 1, brief, 1)
	wantLease(t, b, "dropped", "b", brief, true)
	wantLease(t, b, "renewed", "b", brief, false)
}

func counters(t *testing.T, a, b store.Store) {
	const large = 1 << 40
	race(a, b, func(_ int, s store.Store) {
		if _, err := s.Increment(t.Context(), "tokens", large, time.Hour); err != nil {
			t.Error(err)
		}
	})
	WantTotal(t, a, "tokens", 0, time.Hour, racers*large)
	WantTotal(t, a, "other", 0, time.Hour, 0)
}

func savedKeys(t *testing.T, a, b store.Store) {
	Want(t, a.SaveKey(t.Context(), "dropped", "first", brief), nil)
	Want(t, a.SaveKey(t.Context(), "kept", "first", time.Hour), nil)
	Want(t, b.SaveKey(t.Context(), "kept", "second", time.Hour), nil)
	time.Sleep(2 * brief)
	for key, want := range map[string]string{"dropped": "", "kept": "second", "unknown": ""} {
		if got, err := a.LookUpKey(t.Context(), key); got != want || err != nil {
			t.Errorf("the %s key names %q, %v; want %q", key, got, err, want)
		}
	}
}

func equalRefs(t *testing.T, a, b store.Store) {
	for i, step := range []struct{ id, ref, want string }{
		{"first", "ann", ""}, {"second", "ann", ""}, {"", "ann", ""}, {"", "bob", "first"}, {"", "", "first"},
	} {
		listing := store.Listing{Lobby: "lobby", GameID: step.id, Ref: step.ref, Since: Second(i)}
		if got, err := []store.Store{a, b}[i%2].Match(t.Context(), listing, time.Hour); got != step.want || err != nil {
			t.Fatalf("%+v was matched with %q, %v", step, got, err)
		}
	}
	Want(t, a.KeepWaiting(t.Context(), store.Listing{Lobby: "lobby", GameID: "third", Since: Second(9)}, time.Hour), nil)
	if got, err := b.Match(t.Context(), store.Listing{Lobby: "lobby", Ref: "ann"}, time.Hour); got != "third" {
		t.Errorf("ann was matched with %q, %v; want the game behind her own two", got, err)
	}
}
