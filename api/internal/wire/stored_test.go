package wire

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/record/codec"
	"periscope/internal/session"
	"periscope/internal/store/storetest"
)

// These tests check that any game which package codec accepts can be shown to a client.

// storedSamples returns the contents of codec's golden files that match a pattern.
func storedSamples(t testing.TB, pattern string) (samples []string) {
	t.Helper()
	paths, _ := filepath.Glob("../../../internal/record/codec/testdata/" + pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		storetest.Want(t, err, nil)
		samples = append(samples, strings.TrimSpace(string(text)))
	}
	if len(samples) == 0 {
		t.Fatalf("no golden file matches %s", pattern)
	}
	return samples
}

// shownTo returns a player's view of a game and its events, each as valid JSON.
func shownTo(t *testing.T, g *record.Game, p engine.Player) (shown []string) {
	t.Helper()
	values := []any{NewGame(session.Seat{Game: g, Player: p})}
	for version := 1; version <= g.Version(); version++ {
		values = append(values, NewEvent(g, version, true))
	}
	for _, value := range values {
		text, err := Append(nil, value)
		if err != nil || !json.Valid(text) {
			t.Fatalf("the game is shown as %s, %v", text, err)
		}
		shown = append(shown, string(text))
	}
	return shown
}

func TestASavedGameIsShownAsItWasPlayed(t *testing.T) {
	for _, text := range storedSamples(t, "v2-*.jsonl") {
		g, err := codec.Read(nil, strings.Split(text, "\n"))
		storetest.Want(t, err, nil)
		if !g.Closed() {
			continue
		}
		g.ID = uuid.NewString()
		opened, err := codec.ReadDocument(codec.Document(g, true))
		storetest.Want(t, err, nil)
		if diff := cmp.Diff(shownTo(t, g, engine.Nobody), shownTo(t, opened.Game, engine.Nobody)); diff != "" {
			t.Errorf("it opens as another game:\n%s", diff)
		}
	}
}

func FuzzStoredRecord(f *testing.F) {
	for _, text := range storedSamples(f, "v*.jsonl") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := codec.Read(nil, strings.Split(text, "\n"))
		if engine.CodeOf(err) != "" {
			t.Fatalf("damage is reported as a player's mistake: %v", err)
		}
		if err != nil {
			return
		}
		for _, p := range []engine.Player{engine.Nobody, engine.Player1, engine.Player2} {
			shownTo(t, g, p)
		}
		again, err := codec.Read(nil, []string{codec.Header(g.Header)})
		if err != nil || !reflect.DeepEqual(again.Header, g.Header) {
			t.Fatalf("header %+v came back as %+v, %v", g.Header, again, err)
		}
	})
}

// wantRefusedOrUsable checks that a saved game is refused, or can be shown and saved again.
func wantRefusedOrUsable(t *testing.T, text []byte) {
	d, err := codec.ReadDocument(text)
	if err != nil {
		return
	}
	shownTo(t, d.Game, engine.Nobody)
	if again, err := codec.ReadDocument(codec.Document(d.Game, true)); err != nil || again.State != d.State {
		t.Fatalf("saved again, %s is another game: %v", text, err)
	}
}

func FuzzSavedGame(f *testing.F) {
	for _, text := range storedSamples(f, "document*.json") {
		f.Add([]byte(text))
	}
	f.Fuzz(wantRefusedOrUsable)
}

// Fuzzing bytes seldom produces a valid event, so this inserts every kind at every position.
func TestAnyEventMayBePutAnywhereInASavedGame(t *testing.T) {
	const actions = "ready join talk finish explain locale rematch cancel_rematch extend " +
		"place place_secret shoot answer disclose guess challenge resign"
	for _, text := range storedSamples(t, "document*.json") {
		var doc map[string]any
		storetest.Want(t, json.Unmarshal([]byte(text), &doc), nil)
		events := doc["events"].([]any)
		for i, original := range events {
			for action := range strings.FieldsSeq(actions) {
				for player := range 3 {
					inserted := maps.Clone(original.(map[string]any))
					inserted["do"], inserted["by"] = action, player
					doc["events"] = slices.Insert(slices.Clone(events), i, any(inserted))
					changed, _ := json.Marshal(doc)
					wantRefusedOrUsable(t, changed)
				}
			}
		}
	}
}
