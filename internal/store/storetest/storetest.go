// Package storetest is the test suite that every store.Store must pass.
package storetest

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// Open returns an empty store as two servers see it, and closes it when the
// test ends. A store for one process is returned twice.
type Open func(t *testing.T, limits store.Limits) (a, b store.Store)

// idle is the life of a game that a test waits to see expire. It outlasts the
// pauses of a busy machine.
const idle = 3 * time.Second

// Run runs the suite.
func Run(t *testing.T, open Open) {
	for _, test := range []struct {
		name   string
		limits store.Limits
		run    func(t *testing.T, a, b store.Store)
	}{
		{"a game reads the same on any server", store.Limits{}, readsTheSame},
		{"a loaded game never changes", store.Limits{}, neverChanges},
		{"a stale draft is refused whole", store.Limits{}, staleDraft},
		{"racing appends are each kept once", store.Limits{}, racingAppends},
		{"a deleted game is gone", store.Limits{}, deleted},
		{"watchers hear of appends and deletion", store.Limits{}, watchers},
		{"the cap counts finished games until deleted", store.Limits{Games: 2}, overallCap},
		{"a client's cap counts only its unfinished games", store.Limits{GamesPerClient: 1}, clientCap},
		{"racing creations stop at the cap", store.Limits{Games: 5}, racingCreations},
		{"expiry makes room under both caps", store.Limits{Games: 1, GamesPerClient: 1, TTL: idle}, expiry},
		{"loading, appending and watching keep a game alive and counted", store.Limits{GamesPerClient: 3, TTL: idle}, keptAlive},
		{"a lease has one holder", store.Limits{}, oneHolder},
		{"leases and counts run out", store.Limits{}, runningOut},
		{"counts add up across servers", store.Limits{}, counts},
		{"an id is created once", store.Limits{GamesPerClient: 1}, oneGameAnID},
		{"a lobby offers its oldest game", store.Limits{}, oldestFirst},
		{"a game whose creator has gone is not offered", store.Limits{}, creatorGone},
		{"racing strangers are seated in pairs", store.Limits{}, racingStrangers},
		{"a game is overdue until a server handles it", store.Limits{}, overdueUntilHandled},
		{"only a game's latest deadline counts", store.Limits{}, deadlinesMove},
		{"racing servers are given each overdue game once", store.Limits{}, racingSweeps},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			if test.limits.TTL == 0 {
				test.limits.TTL = time.Hour
			}
			test.limits.Deadline = SaidDeadline
			a, b := open(t, test.limits)
			Want(t, a.Check(t.Context()), nil)
			test.run(t, a, b)
		})
	}
}

func wantLen(t *testing.T, s store.Store, want int) {
	t.Helper()
	if n, err := s.Len(t.Context()); n != want || err != nil {
		t.Fatalf("Len = %d, %v; want %d", n, err, want)
	}
}

func wantGone(t *testing.T, s store.Store, g *record.Game) {
	t.Helper()
	_, err := s.Load(t.Context(), g.ID)
	Want(t, err, store.ErrNotFound)
	Want(t, s.Append(t.Context(), Saying(t, g, "anyone?")), store.ErrNotFound)
	Want(t, s.Delete(t.Context(), g), store.ErrNotFound)
}

func readsTheSame(t *testing.T, a, b store.Store) {
	g := Created(t, a, "ann")
	WantStored(t, b, g)
	g = Said(t, b, g, "one", "二\n\"<&>\x00")
	g = Said(t, a, g, "three")
	WantStored(t, a, g)
	WantStored(t, b, g)

	unready := record.New(NewGame(t, "ann").Header)
	Want(t, a.Create(t.Context(), unready), nil)
	WantStored(t, b, unready.Game)
	wantLen(t, b, 2)
}

func neverChanges(t *testing.T, a, b store.Store) {
	g := Created(t, a, "ann")
	before, err := b.Load(t.Context(), g.ID)
	Want(t, err, nil)
	WantStored(t, b, Said(t, a, g, "later"))
	if before.Version() != 1 || len(before.Texts) != 0 {
		t.Errorf("the earlier game now has version %d and messages %v", before.Version(), before.Texts)
	}
}

func staleDraft(t *testing.T, a, b store.Store) {
	g := Created(t, a, "ann")
	WantStored(t, b, g)
	first := Said(t, a, g, "first")
	for _, s := range []store.Store{a, b} {
		Want(t, s.Append(t.Context(), Saying(t, g, "first")), store.ErrConflict)
		Want(t, s.Append(t.Context(), Saying(t, g, "second", "third")), store.ErrConflict)
		WantStored(t, s, first)
	}
}

const racers = 20

// race runs racers at once, half on each server.
func race(a, b store.Store, racer func(i int, s store.Store)) {
	var all sync.WaitGroup
	for i := range racers {
		all.Go(func() { racer(i, []store.Store{a, b}[i%2]) })
	}
	all.Wait()
}

func racingAppends(t *testing.T, a, b store.Store) {
	id := Created(t, a, "ann").ID
	race(a, b, func(i int, s store.Store) {
		err := store.ErrConflict
		for errors.Is(err, store.ErrConflict) {
			var g *record.Game
			if g, err = s.Load(t.Context(), id); err == nil {
				err = s.Append(t.Context(), Saying(t, g, fmt.Sprint(i)))
			}
		}
		if err != nil {
			t.Error(err)
		}
	})
	g, err := a.Load(t.Context(), id)
	Want(t, err, nil)
	WantStored(t, b, g)
	said := map[string]bool{}
	for _, text := range g.Texts {
		said[text.Value()] = true
	}
	if len(said) != racers || len(g.Texts) != racers {
		t.Errorf("%d racers left %v", racers, g.Texts)
	}
}

func deleted(t *testing.T, a, b store.Store) {
	g, other := Created(t, a, "ann"), Created(t, a, "ann")
	Want(t, b.Delete(t.Context(), g), nil)
	wantGone(t, a, g)
	wantGone(t, b, g)
	WantStored(t, b, other)
	wantLen(t, a, 1)
}

func watchers(t *testing.T, a, b store.Store) {
	g := Created(t, a, "ann")
	here, stopHere := a.Watch(g.ID)
	defer stopHere()
	there, stopThere := b.Watch(g.ID)
	defer stopThere()
	stopped, stop := b.Watch(g.ID)
	stop()
	for range 5 {
		g = Said(t, a, g, "news")
		WantSignal(t, here)
		WantSignal(t, there)
	}
	Want(t, a.Delete(t.Context(), g), nil)
	WantSignal(t, there)
	if len(stopped) > 0 {
		t.Error("a stopped watcher got a signal")
	}
}

func overallCap(t *testing.T, a, b store.Store) {
	first, second := Created(t, a, "ann"), Created(t, b, "bob")
	finish(t, a, first)
	refused := NewGame(t, "cy")
	Want(t, b.Create(t.Context(), refused), store.ErrFull)
	wantGone(t, a, refused.Game)
	WantStored(t, a, second)
	Want(t, a.Delete(t.Context(), first), nil)
	Created(t, b, "cy")
	wantLen(t, a, 2)
}

func clientCap(t *testing.T, a, b store.Store) {
	wantFull := func() {
		t.Helper()
		Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)
	}
	first := Created(t, a, "ann")
	wantFull()
	Created(t, b, "bob")
	finish(t, a, first)
	second := Created(t, b, "ann")
	// The first game's place has been given back once already.
	Want(t, a.Delete(t.Context(), first), nil)
	wantFull()
	Want(t, a.Delete(t.Context(), second), nil)
	Created(t, b, "ann")
}

func racingCreations(t *testing.T, a, b store.Store) {
	var made atomic.Int32
	race(a, b, func(_ int, s store.Store) {
		if err := s.Create(t.Context(), NewGame(t, "ann")); err == nil {
			made.Add(1)
		} else if !errors.Is(err, store.ErrFull) {
			t.Error(err)
		}
	})
	if made.Load() != 5 {
		t.Errorf("%d games were made under a cap of 5", made.Load())
	}
	wantLen(t, a, 5)
}

func expiry(t *testing.T, a, b store.Store) {
	start := time.Now()
	g := Created(t, a, "ann")
	Eventually(t, "there is room", func() bool { return b.Create(t.Context(), NewGame(t, "ann")) == nil })
	if lived := time.Since(start); lived < idle {
		t.Errorf("the game lived %v of %v", lived, idle)
	}
	wantGone(t, a, g)
	wantLen(t, a, 1)
}

func keptAlive(t *testing.T, a, b store.Store) {
	read, written, watched := Created(t, a, "ann"), Created(t, a, "ann"), Created(t, a, "ann")
	left := Said(t, a, Created(t, a, "bob"), "1")
	_, stop := b.Watch(watched.ID)
	for end, at := time.Now().Add(idle*5/4), 0; time.Now().Before(end); time.Sleep(idle / 30) {
		at += 10
		// Being overdue is not being in use.
		_, err := b.Overdue(t.Context(), second(at))
		Want(t, err, nil)
		WantStored(t, b, read)
		written = Said(t, a, written, "still here")
	}
	stop()
	WantStored(t, a, watched)
	wantGone(t, b, left)
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)
	Eventually(t, "only the three games in use are counted", func() bool {
		n, err := b.Len(t.Context())
		return n == 3 && err == nil
	})
}

func oneHolder(t *testing.T, a, b store.Store) {
	wantLease := func(s store.Store, id, holder string, want bool) {
		t.Helper()
		if held, err := s.Lease(t.Context(), id, holder, time.Hour); held != want || err != nil {
			t.Fatalf("%s's lease on %s = %v, %v; want %v", holder, id, held, err, want)
		}
	}
	wantLease(a, "game", "a", true)
	wantLease(a, "game", "a", true)
	wantLease(b, "another", "b", true)
	Want(t, b.Release(t.Context(), "game", "b"), nil)
	wantLease(b, "game", "b", false)
	Want(t, a.Release(t.Context(), "game", "a"), nil)
	wantLease(b, "game", "b", true)
	wantLease(a, "game", "a", false)
}

func runningOut(t *testing.T, a, b store.Store) {
	const brief = 50 * time.Millisecond
	_, err := a.Add(t.Context(), "calls", 7, brief)
	Want(t, err, nil)
	_, err = a.Lease(t.Context(), "dropped", "a", brief)
	Want(t, err, nil)
	for _, ttl := range []time.Duration{brief, time.Hour} {
		_, err = a.Lease(t.Context(), "renewed", "a", ttl)
		Want(t, err, nil)
	}
	time.Sleep(2 * brief)
	if total, err := b.Add(t.Context(), "calls", 1, brief); total != 1 || err != nil {
		t.Errorf("a count that ran out restarted at %d, %v", total, err)
	}
	for id, want := range map[string]bool{"dropped": true, "renewed": false} {
		if held, err := b.Lease(t.Context(), id, "b", brief); held != want || err != nil {
			t.Errorf("taking the %s lease = %v, %v", id, held, err)
		}
	}
}

func counts(t *testing.T, a, b store.Store) {
	const large = 1 << 40
	race(a, b, func(_ int, s store.Store) {
		if _, err := s.Add(t.Context(), "tokens", large, time.Hour); err != nil {
			t.Error(err)
		}
	})
	for name, want := range map[string]int64{"tokens": racers * large, "other": 0} {
		if total, err := a.Add(t.Context(), name, 0, time.Hour); total != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", name, total, err, want)
		}
	}
}
