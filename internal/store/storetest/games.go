package storetest

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// hangTimeout only ends a test that hangs, so it allows for a very busy machine.
const hangTimeout = 30 * time.Second

// NewGame drafts a game of Submarine between two people.
func NewGame(t testing.TB, client string) *record.Draft {
	t.Helper()
	variant, err := game.New("submarine", nil)
	Want(t, err, nil)
	d := record.New(&record.Header{
		ID: uuid.NewString(), Variant: variant, Seats: [2]string{record.Human, record.Human}, Locale: ai.English, Seed: "seed",
		Creator: record.DigestOf("token"), Invite: record.DigestOf("invite"), Client: client,
	})
	Want(t, d.Add(record.Event{Type: record.Ready}), nil)
	return d
}

// Created stores a new game.
func Created(t testing.TB, s store.Store, client string) *record.Game {
	t.Helper()
	d := NewGame(t, client)
	Want(t, s.Create(t.Context(), d), nil)
	return d.Game
}

// Saying drafts an event for each remark.
func Saying(t testing.TB, g *record.Game, remarks ...string) *record.Draft {
	t.Helper()
	d := g.Draft()
	for _, text := range remarks {
		Want(t, d.Add(record.Event{Type: record.Talk, Move: engine.Move{Player: engine.Player1}, Text: text}), nil)
	}
	return d
}

// Said stores remarks.
func Said(t testing.TB, s store.Store, g *record.Game, remarks ...string) *record.Game {
	t.Helper()
	d := Saying(t, g, remarks...)
	Want(t, s.Append(t.Context(), d), nil)
	return d.Game
}

// finish resigns and closes a stored game.
func finish(t testing.TB, s store.Store, g *record.Game) {
	t.Helper()
	d := g.Draft()
	Want(t, d.Add(record.Event{Move: engine.Move{Kind: engine.Resign, Player: engine.Player1}}), nil)
	if !d.Closed() {
		t.Fatal("resigning left the game open")
	}
	Want(t, s.Append(t.Context(), d), nil)
}

// Want ends the test unless err is the one wanted, which may be nil.
func Want(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

// WantSame ends the test unless two games agree in every field.
func WantSame(t testing.TB, got, want *record.Game) {
	t.Helper()
	everything := cmp.Exporter(func(reflect.Type) bool { return true })
	if diff := cmp.Diff(want, got, everything); diff != "" {
		t.Fatalf("the game differs (-want +got):\n%s", diff)
	}
}

// WantStored ends the test unless a store holds exactly this game.
func WantStored(t testing.TB, s store.Store, want *record.Game) {
	t.Helper()
	got, err := s.Load(t.Context(), want.ID)
	Want(t, err, nil)
	WantSame(t, got, want)
}

// WantSignal waits for a watcher's signal.
func WantSignal(t testing.TB, changed <-chan struct{}) {
	t.Helper()
	select {
	case <-changed:
	case <-time.After(hangTimeout):
		t.Fatal("the watcher got no signal")
	}
}

// Eventually waits until something is so.
func Eventually(t testing.TB, what string, so func() bool) {
	t.Helper()
	for deadline := time.Now().Add(hangTimeout); !so(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
