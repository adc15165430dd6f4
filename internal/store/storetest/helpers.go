package storetest

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// hangTimeout only ends a test that hangs, so it allows for a very busy machine.
const hangTimeout = 30 * time.Second

// Second returns the time n seconds after an arbitrary start.
func Second(n int) time.Time { return time.Date(2030, 1, 1, 0, 0, n, 0, time.UTC) }

// secondOf is the inverse of Second, rounded down.
func secondOf(at time.Time) int { return int(at.Unix() - Second(0).Unix()) }

// extend drafts events that happen at a second.
func extend(t testing.TB, g *record.Game, second int, events ...record.Event) *record.Draft {
	t.Helper()
	d := g.Draft()
	d.Now = Second(second)
	for _, e := range events {
		Want(t, d.Add(e), nil)
	}
	return d
}

func mustAppend(t testing.TB, s store.Games, d *record.Draft) *record.Game {
	t.Helper()
	Want(t, s.Append(t.Context(), d), nil)
	return d.Game
}

func emptyGame(t testing.TB, client string, moveSeconds int32) *record.Game {
	t.Helper()
	variant, err := ai.Games().New("submarine", nil)
	Want(t, err, nil)
	return record.New(&record.Header{
		ID: uuid.NewString(), Variant: variant, Seats: [2]string{record.Human, "solver"}, Locale: ai.English,
		Seed: "seed", Creator: record.DigestOf("token"), Client: client, MoveSeconds: moveSeconds,
	}).Game
}

// NewGame drafts a game of Submarine with no clock.
func NewGame(t testing.TB, client string) *record.Draft {
	t.Helper()
	return extend(t, emptyGame(t, client, 0), 0, record.Event{Type: record.Ready})
}

// CreateGame stores a new game with no clock.
func CreateGame(t testing.TB, s store.Games, client string) *record.Game {
	t.Helper()
	d := NewGame(t, client)
	Want(t, s.Create(t.Context(), d), nil)
	return d.Game
}

// DraftMessages drafts an event for each message.
func DraftMessages(t testing.TB, g *record.Game, messages ...string) *record.Draft {
	t.Helper()
	var events []record.Event
	for _, text := range messages {
		events = append(events, record.Event{Type: record.Talk, Move: engine.Move{Player: engine.Player1}, Text: text})
	}
	return extend(t, g, 0, events...)
}

// AppendMessages stores messages in one commit.
func AppendMessages(t testing.TB, s store.Games, g *record.Game, messages ...string) *record.Game {
	t.Helper()
	return mustAppend(t, s, DraftMessages(t, g, messages...))
}

// Resign ends a stored game.
func Resign(t testing.TB, s store.Games, g *record.Game) {
	t.Helper()
	if !mustAppend(t, s, DraftResignation(t, g, 0)).Closed() {
		t.Fatal("resigning left the game open")
	}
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
func WantStored(t testing.TB, s store.Games, want *record.Game) {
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

// Eventually waits until a condition holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(hangTimeout); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
