package storetest

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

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
	Want(t, s.Append(t.Context(), DraftMessages(t, g, "anyone?")), store.ErrNotFound)
	Want(t, s.Delete(t.Context(), g), store.ErrNotFound)
}

func readsTheSame(t *testing.T, a, b store.Store) {
	g := CreateGame(t, a, "ann")
	WantStored(t, b, g)
	g = AppendMessages(t, b, g, "one", "二\n\"<&>\x00")
	g = AppendMessages(t, a, g, "three")
	WantStored(t, a, g)
	WantStored(t, b, g)

	unready := record.New(NewGame(t, "ann").Header)
	Want(t, a.Create(t.Context(), unready), nil)
	WantStored(t, b, unready.Game)
	wantLen(t, b, 2)
}

func neverChanges(t *testing.T, a, b store.Store) {
	g := CreateGame(t, a, "ann")
	before, err := b.Load(t.Context(), g.ID)
	Want(t, err, nil)
	WantStored(t, b, AppendMessages(t, a, g, "later"))
	if before.Version() != 1 || len(before.Texts) != 0 {
		t.Errorf("the earlier game now has version %d and messages %v", before.Version(), before.Texts)
	}
}

func staleDraft(t *testing.T, a, b store.Store) {
	g := CreateGame(t, a, "ann")
	WantStored(t, b, g)
	first := AppendMessages(t, a, g, "first")
	for _, s := range []store.Store{a, b} {
		Want(t, s.Append(t.Context(), DraftMessages(t, g, "first")), store.ErrConflict)
		Want(t, s.Append(t.Context(), DraftMessages(t, g, "second", "third")), store.ErrConflict)
		WantStored(t, s, first)
	}
}

func racingAppends(t *testing.T, a, b store.Store) {
	id := CreateGame(t, a, "ann").ID
	race(a, b, func(i int, s store.Store) {
		err := store.ErrConflict
		for errors.Is(err, store.ErrConflict) {
			var g *record.Game
			if g, err = s.Load(t.Context(), id); err == nil {
				err = s.Append(t.Context(), DraftMessages(t, g, fmt.Sprint(i)))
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
	g, other := CreateGame(t, a, "ann"), CreateGame(t, a, "ann")
	Want(t, b.Delete(t.Context(), g), nil)
	wantGone(t, a, g)
	wantGone(t, b, g)
	WantStored(t, b, other)
	wantLen(t, a, 1)
}

func watchers(t *testing.T, a, b store.Store) {
	g := CreateGame(t, a, "ann")
	here, stopHere := a.Watch(g.ID)
	defer stopHere()
	there, stopThere := b.Watch(g.ID)
	defer stopThere()
	stopped, stop := b.Watch(g.ID)
	stop()
	for range 5 {
		g = AppendMessages(t, a, g, "news")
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
	first, second := CreateGame(t, a, "ann"), CreateGame(t, b, "bob")
	Resign(t, a, first)
	refused := NewGame(t, "cy")
	Want(t, b.Create(t.Context(), refused), store.ErrFull)
	wantGone(t, a, refused.Game)
	WantStored(t, a, second)
	Want(t, a.Delete(t.Context(), first), nil)
	CreateGame(t, b, "cy")
	wantLen(t, a, 2)
}

// raceToCreate returns how many racers created their game. The others must fail with refusal.
func raceToCreate(t *testing.T, a, b store.Store, draft func() *record.Draft, refusal error) int32 {
	var made atomic.Int32
	race(a, b, func(_ int, s store.Store) {
		if err := s.Create(t.Context(), draft()); err == nil {
			made.Add(1)
		} else if !errors.Is(err, refusal) {
			t.Error(err)
		}
	})
	return made.Load()
}

func racingCreations(t *testing.T, a, b store.Store) {
	newGame := func() *record.Draft { return NewGame(t, "ann") }
	if made := raceToCreate(t, a, b, newGame, store.ErrFull); made != 5 {
		t.Errorf("%d games were made under a cap of 5", made)
	}
	wantLen(t, a, 5)
}

func expiry(t *testing.T, a, b store.Store) {
	start := time.Now()
	g := CreateGame(t, a, "ann")
	Eventually(t, "there is room", func() bool { return b.Create(t.Context(), NewGame(t, "ann")) == nil })
	if lived := time.Since(start); lived < shortTTL {
		t.Errorf("the game lived %v of %v", lived, shortTTL)
	}
	wantLen(t, a, 1)
	// Redis counts a game just before it saves it, so the count ends a moment sooner. A read then would renew the game.
	time.Sleep(shortTTL / 3)
	wantGone(t, a, g)
	Eventually(t, "the game has left the lists", func() bool {
		page, err := a.List(t.Context(), store.List{}, 0, 1)
		return err == nil && !page.More
	})
}

func keptAlive(t *testing.T, a, b store.Store) {
	read, written, watched := CreateGame(t, a, "ann"), CreateGame(t, a, "ann"), CreateGame(t, a, "ann")
	left := CreateTimedGame(t, a, "bob", secondOf(time.Now()))
	_, stop := b.Watch(watched.ID)
	now := 0
	for end := time.Now().Add(shortTTL * 5 / 4); time.Now().Before(end); time.Sleep(shortTTL / 30) {
		// Being returned by Overdue or List must not keep a game alive.
		now += 10
		_, err := b.Overdue(t.Context(), Second(now))
		Want(t, err, nil)
		_, err = b.List(t.Context(), store.List{}, 0, 10)
		Want(t, err, nil)
		WantStored(t, b, read)
		written = AppendMessages(t, a, written, "still here")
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

func createdOnce(t *testing.T, a, b store.Store) {
	header := NewGame(t, "ann").Header
	sameGame := func() *record.Draft {
		return extend(t, record.New(header).Game, 0, record.Event{Type: record.Ready})
	}
	if made := raceToCreate(t, a, b, sameGame, store.ErrConflict); made != 1 {
		t.Errorf("%d racers made the game", made)
	}
	wantLen(t, a, 1)
	Want(t, b.Create(t.Context(), NewGame(t, "ann")), store.ErrClientFull)

	Resign(t, a, sameGame().Game)
	Want(t, b.Create(t.Context(), sameGame()), store.ErrConflict)
	if g, err := a.Load(t.Context(), header.ID); err != nil || !g.Closed() {
		t.Errorf("creating a finished game again reopened it: %v", err)
	}
	CreateGame(t, b, "ann")
}
