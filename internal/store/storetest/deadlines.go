package storetest

import (
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// SaidDeadline is a store.Limits.Deadline that a test controls: a game's last
// remark, if it is a number, is the second of its deadline.
func SaidDeadline(g *record.Game) time.Time {
	if len(g.Texts) > 0 {
		if n, err := strconv.Atoi(g.Texts[len(g.Texts)-1].Value()); err == nil {
			return second(n)
		}
	}
	return time.Time{}
}

// WantOverdue ends the test unless exactly these games are overdue at a second.
func WantOverdue(t testing.TB, s store.Store, at int, want ...*record.Game) {
	t.Helper()
	got, err := s.Overdue(t.Context(), second(at))
	if len(got) != len(want) || err != nil {
		t.Fatalf("at second %d, %d games are overdue, %v; want %d", at, len(got), err, len(want))
	}
	for _, g := range want {
		i := slices.IndexFunc(got, func(other *record.Game) bool { return other.ID == g.ID })
		if i < 0 {
			t.Fatalf("at second %d, game %s is not overdue", at, g.ID)
		}
		WantSame(t, got[i], g)
	}
}

func overdueUntilHandled(t *testing.T, a, b store.Store) {
	const retry = int(store.OverdueRetry / time.Second)
	Created(t, a, "untimed")
	g := Said(t, a, Created(t, a, "ann"), "10")
	WantOverdue(t, b, 9)
	WantOverdue(t, b, 10, g)
	WantOverdue(t, a, 10+retry-1)
	// The server that was given the game has died.
	WantOverdue(t, a, 10+retry, g)
	Said(t, a, g, "time is up")
	WantOverdue(t, b, 1000)
}

func deadlinesMove(t *testing.T, a, b store.Store) {
	timed := func(remarks ...string) *record.Game {
		g := Created(t, a, "ann")
		for _, remark := range remarks {
			g = Said(t, a, g, remark)
		}
		return g
	}
	first := NewGame(t, "ann")
	Want(t, first.Add(Saying(t, first.Game, "5").Events[0]), nil)
	Want(t, a.Create(t.Context(), first), nil)
	later, sooner, resumed := timed("10", "30"), timed("50", "20"), timed("10", "paused", "40")
	timed("10", "stopped")
	Want(t, a.Delete(t.Context(), timed("10")), nil)
	lost := timed()
	Said(t, b, lost, "won the race")
	Want(t, a.Append(t.Context(), Saying(t, lost, "10")), store.ErrConflict)

	for _, g := range []*record.Game{first.Game, sooner, later, resumed} {
		at := int(SaidDeadline(g).Sub(epoch) / time.Second)
		WantOverdue(t, b, at-1)
		WantOverdue(t, b, at, g)
		Said(t, b, g, "time is up")
	}
	WantOverdue(t, b, 1000)
}

func racingSweeps(t *testing.T, a, b store.Store) {
	const games = 30
	for range games {
		Said(t, a, Created(t, a, "ann"), "10")
	}
	var given atomic.Int32
	race(a, b, func(_ int, s store.Store) {
		overdue, err := s.Overdue(t.Context(), second(10))
		if given.Add(int32(len(overdue))); err != nil {
			t.Error(err)
		}
	})
	if given.Load() != games {
		t.Errorf("%d overdue games were given out %d times", games, given.Load())
	}
}
