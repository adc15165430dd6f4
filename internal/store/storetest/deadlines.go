package storetest

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// In a timed game the person has this many seconds for a shot, and five times that to place.
// No clock runs while the computer is to move.
const moveSeconds = 10

// CreateTimedGame stores a game in which Player 1 must place by a second.
func CreateTimedGame(t testing.TB, s store.Games, client string, deadline int) *record.Game {
	t.Helper()
	d := extend(t, emptyGame(t, client, moveSeconds), deadline-5*moveSeconds, record.Event{Type: record.Ready})
	Want(t, s.Create(t.Context(), d), nil)
	return d.Game
}

func placement(p engine.Player) record.Event {
	fleet, _ := engine.ParseDrawing("##.###.", "##.....", "....##.", "#......", "#......", ".......", "..#...#")
	return record.Event{Move: engine.Move{Kind: engine.Place, Player: p, Board: fleet.Ships}}
}

// PauseClock stores Player 1's placement in a new timed game, which leaves it with no deadline.
func PauseClock(t testing.TB, s store.Games, g *record.Game) *record.Game {
	t.Helper()
	return mustAppend(t, s, extend(t, g, -moveSeconds, placement(engine.Player1)))
}

// DraftResume drafts the computer's placement after PauseClock, so that Player 1 must shoot by a second.
func DraftResume(t testing.TB, g *record.Game, deadline int) *record.Draft {
	t.Helper()
	return extend(t, g, deadline-moveSeconds, placement(engine.Player2))
}

// WantOverdue ends the test unless exactly these games are overdue at a second.
func WantOverdue(t testing.TB, s store.Deadlines, at int, want ...*record.Game) {
	t.Helper()
	got, err := s.Overdue(t.Context(), Second(at))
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
	CreateGame(t, a, "untimed")
	g := CreateTimedGame(t, a, "ann", 10)
	WantOverdue(t, b, 9)
	WantOverdue(t, b, 10, g)
	WantOverdue(t, a, 10+retry-1)
	// The server that was given the game has died.
	WantOverdue(t, a, 10+retry, g)
	Resign(t, a, g)
	WantOverdue(t, b, 1000)
}

func deadlinesMove(t *testing.T, a, b store.Store) {
	dueAt := func(deadline int) *record.Game { return CreateTimedGame(t, a, "ann", deadline) }
	move := func(g *record.Game, deadline int) *record.Game {
		both := extend(t, g, deadline-moveSeconds, placement(engine.Player1), placement(engine.Player2))
		return mustAppend(t, a, both)
	}
	unchanged := dueAt(5)
	sooner := move(dueAt(50), 20)
	later := move(dueAt(10), 30)
	resumed := mustAppend(t, a, DraftResume(t, PauseClock(t, a, dueAt(10)), 40))
	PauseClock(t, a, dueAt(10))
	Want(t, a.Delete(t.Context(), dueAt(10)), nil)
	// A draft that loses a race sets no deadline.
	stale := PauseClock(t, a, dueAt(10))
	AppendMessages(t, b, stale, "won the race")
	Want(t, a.Append(t.Context(), DraftResume(t, stale, 10)), store.ErrConflict)

	for _, g := range []*record.Game{unchanged, sooner, later, resumed} {
		at := int(g.Deadline().Sub(Second(0)) / time.Second)
		WantOverdue(t, b, at-1)
		WantOverdue(t, b, at, g)
		Resign(t, b, g)
	}
	WantOverdue(t, b, 1000)
}

func racingSweeps(t *testing.T, a, b store.Store) {
	const games = 30
	for range games {
		CreateTimedGame(t, a, "ann", 10)
	}
	var given atomic.Int32
	race(a, b, func(_ int, s store.Store) {
		overdue, err := s.Overdue(t.Context(), Second(10))
		given.Add(int32(len(overdue)))
		if err != nil {
			t.Error(err)
		}
	})
	if given.Load() != games {
		t.Errorf("%d overdue games were given out %d times", games, given.Load())
	}
}
