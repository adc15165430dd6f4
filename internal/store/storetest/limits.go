package storetest

import (
	"testing"
	"time"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// CreateInvite stores a game of ann's that waits for a second person.
func CreateInvite(t testing.TB, s store.Games, ref string) *record.Game {
	t.Helper()
	h := emptyGame(t, "ann", 0).Header
	h.Seats[1] = record.Human
	h.Profiles = &[2]record.Profile{{Ref: ref}}
	d := extend(t, record.New(h).Game, 0, record.Event{Type: record.Ready})
	Want(t, s.Create(t.Context(), d), nil)
	return d.Game
}

func join(t testing.TB, s store.Games, g *record.Game, ref string) *record.Game {
	t.Helper()
	joined := record.Event{Type: record.Joined, Move: engine.Move{Player: engine.Player2}, Ref: ref}
	return mustAppend(t, s, extend(t, g, 0, joined))
}

func createKeyed(t *testing.T, s store.Games) *record.Game {
	t.Helper()
	d := NewGame(t, "ann")
	d.Keyed = true
	Want(t, s.Create(t.Context(), d), nil)
	return d.Game
}

// DraftResignation drafts the end of a game at a second.
func DraftResignation(t testing.TB, g *record.Game, second int) *record.Draft {
	t.Helper()
	return extend(t, g, second, record.Event{Move: engine.Move{Kind: engine.Resign, Player: engine.Player1}})
}

func clientCap(t *testing.T, a, b store.Store) {
	playing, endsLast, endsFirst := CreateGame(t, a, "ann"), CreateGame(t, a, "ann"), CreateGame(t, b, "ann")
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)
	bobs := mustAppend(t, a, DraftResignation(t, CreateGame(t, b, "bob"), 0))
	endsFirst = mustAppend(t, a, DraftResignation(t, endsFirst, 1))
	endsLast = mustAppend(t, a, DraftResignation(t, endsLast, 2))
	WantStored(t, b, endsFirst)

	CreateGame(t, b, "ann")
	wantGone(t, a, endsFirst)
	WantStored(t, a, endsLast)
	CreateGame(t, a, "ann")
	wantGone(t, b, endsLast)
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)
	WantStored(t, b, bobs)
	wantLen(t, a, 4)

	Want(t, a.Delete(t.Context(), playing), nil)
	CreateGame(t, b, "ann")
}

func neverEvicted(t *testing.T, a, b store.Store) {
	keyed := mustAppend(t, a, DraftResignation(t, createKeyed(t, a), 0))
	joined := mustAppend(t, a, DraftResignation(t, join(t, b, CreateInvite(t, a, ""), ""), 0))
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)
	WantStored(t, b, keyed)
	WantStored(t, b, joined)
}

func idle(t *testing.T, a, b store.Store) {
	kept := []*record.Game{createKeyed(t, a), join(t, a, CreateInvite(t, a, ""), ""), CreateTimedGame(t, a, "ann", 10)}
	start := time.Now()
	watched, unused := CreateGame(t, a, "ann"), CreateGame(t, a, "ann")
	_, stop := b.Watch(watched.ID)
	defer stop()
	CreateTimedGame(t, a, "bob", 10)

	Eventually(t, "there is room", func() bool { return b.Create(t.Context(), NewGame(t, "ann")) == nil })
	if waited := time.Since(start); waited < shortTTL {
		t.Errorf("a game was evicted after %v of %v", waited, shortTTL)
	}
	wantGone(t, a, unused)
	// The client has room, as two of its five games are idle. The server has none, as neither may be evicted.
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrFull)
	for _, g := range append(kept, watched) {
		WantStored(t, a, g)
	}
	// Loading them has made them count again.
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)
}

func outlivesDeadline(t *testing.T, a, b store.Store) {
	inADay := secondOf(time.Now().Add(24 * time.Hour))
	created := CreateTimedGame(t, a, "ann", inADay)
	moved := CreateTimedGame(t, a, "ann", secondOf(time.Now()))
	moved = mustAppend(t, b, extend(t, moved, inADay, placement(engine.Player1), placement(engine.Player2)))
	finished := CreateTimedGame(t, a, "ann", inADay)
	Resign(t, b, finished)
	Eventually(t, "the finished game has expired", func() bool {
		n, err := b.Len(t.Context())
		return n == 2 && err == nil
	})
	WantStored(t, b, created)
	WantStored(t, a, moved)
}

func joinedMeanwhile(t *testing.T, a, b store.Store) {
	vacant := CreateInvite(t, a, "")
	joined := join(t, b, vacant, "")
	Want(t, a.Delete(t.Context(), vacant), store.ErrConflict)
	WantStored(t, a, joined)
}
