//go:build unix

package bot

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/submarine"
)

var (
	discard = slog.New(slog.DiscardHandler)
	target  = engine.Cell{X: 4, Y: 2}
)

// A recorder is a meter that admits every call.
type recorder struct{ calls []ai.Call }

func (r *recorder) Admit(context.Context) error            { return nil }
func (r *recorder) Record(_ context.Context, call ai.Call) { r.calls = append(r.calls, call) }

func calls(turn ai.Turn) []ai.Call { return turn.Meter.(*recorder).calls }

// newTurn is in a game of Submarine, after a miss at (2,2) and a hit at (3,2).
func newTurn(t *testing.T) ai.Turn {
	own, err := engine.ParseDrawing("SS..SSS", "SS.....", ".......", "S..SS..", "S.....S", ".......", "..S....")
	equal(t, "error", err, nil)
	view := engine.PublicView{
		Rules:    submarine.Rules{},
		You:      engine.Player2,
		Status:   engine.Status{Phase: engine.Battle, Turn: engine.Player2},
		Seen:     own.Seen.With(engine.Cell{X: 2, Y: 2}, false).With(engine.Cell{X: 3, Y: 2}, true),
		Incoming: own.Seen,
	}
	return ai.Turn{View: engine.View{PublicView: view, Ships: own.Ships}, Setting: ai.Setting{Meter: &recorder{}}}
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(dir, name)
		equal(t, "error", os.MkdirAll(filepath.Dir(path), 0o700), nil)
		equal(t, "error", os.WriteFile(path, []byte(text), 0o600), nil)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %q", part, text)
		}
	}
}
