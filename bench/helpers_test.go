package bench

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"periscope/ai"
	"periscope/bench/internal/report"
	"periscope/bench/internal/summary"
	"periscope/engine"
	"periscope/llm"
)

// What each call of a scripted model uses.
const inputTokens, outputTokens = 90, 10

// A scripted model meters its calls as a real one does. Left to itself it draws
// a random fleet and shoots the first open cell.
type scripted struct {
	ai.Player
	// judge, if set, says why a call is rejected, or "" to accept it.
	judge func(view engine.View, try int) ai.Reason
	// choose, if set, replaces the first open cell.
	choose    func(view engine.View) engine.Move
	reply     string
	permanent bool
	calls     atomic.Int64
}

func (s *scripted) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	board, err := ai.DrawBoard(ctx, turn.View.Rules, turn.Rand)
	if err != nil {
		return ai.Decision{}, err
	}
	return s.answer(ctx, turn, engine.Move{Kind: engine.Place, Board: board})
}

func (s *scripted) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if s.choose != nil {
		return s.answer(ctx, turn, s.choose(turn.View))
	}
	return s.answer(ctx, turn, firstOpen(turn.View))
}

func firstOpen(view engine.View) engine.Move {
	return engine.Move{Kind: engine.Shoot, Cell: view.Seen.Open().Nth(0)}
}

// answer has two tries.
func (s *scripted) answer(ctx context.Context, turn ai.Turn, move engine.Move) (ai.Decision, error) {
	for try := 0; ; try++ {
		if kept, ok := turn.Meter.(llm.Memory).Recall(); ok && kept.Rejected == "" {
			return ai.Decision{Move: move}, nil
		} else if ok && try == 0 {
			continue
		} else if ok {
			return ai.Decision{}, &ai.Failure{Reason: kept.Rejected}
		}
		if err := turn.Meter.Admit(ctx); err != nil {
			return ai.Decision{}, &ai.Failure{Reason: ai.Budget, Advice: err.Error()}
		}
		s.calls.Add(1)
		call := ai.Call{
			Prompt: []ai.Message{{Role: "user", Content: "Your move."}}, Reply: s.reply, Reasoning: s.reply,
			InputTokens: inputTokens, OutputTokens: outputTokens, Latency: 250 * time.Millisecond,
		}
		if s.judge != nil {
			call.Rejected = s.judge(turn.View, try)
		}
		turn.Meter.Record(ctx, call)
		if call.Rejected == "" {
			return ai.Decision{Move: move}, nil
		}
		if try == 1 || !call.Rejected.IsPlayerFault() {
			return ai.Decision{}, &ai.Failure{Reason: call.Rejected, Advice: "as scripted", Permanent: s.permanent}
		}
	}
}

// rejected returns a model whose every call is rejected. A provider's error is permanent.
func rejected(reason ai.Reason) *scripted {
	return &scripted{permanent: reason == ai.ProviderError, judge: func(engine.View, int) ai.Reason { return reason }}
}

// newConfig returns a run in a new folder, in which llm is the given model.
func newConfig(t testing.TB, games int, model *scripted, players ...string) Config {
	t.Helper()
	c := Config{Players: players, Games: games, Out: t.TempDir(), Stdout: io.Discard, Stderr: io.Discard}
	return withModel(c, model)
}

func withModel(c Config, model *scripted) Config {
	c.Roster = append(ai.Builtins(), ai.Entry{Name: "llm", Games: ai.Games().Names(), Player: model})
	c.Models = []llm.Model{{Name: "llm", ID: "scripted", Price: llm.Price{Input: 1, Output: 11}}}
	return c
}

// smallIdentifier is quick to solve.
var smallIdentifier = map[string]any{"width": 5, "height": 5, "config": "2*3"}

var smallBattleship = map[string]any{"width": 6, "height": 6, "ships": []int{3, 2, 2}, "shoot_again": true}

func mustRun(t testing.TB, c Config) summary.Summary {
	t.Helper()
	if err := Run(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return readSummary(t, c)
}

func mustFail(t *testing.T, c Config, want string) {
	t.Helper()
	if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("error = %v, want one that says %q", err, want)
	}
}

func readSummary(t testing.TB, c Config) (s summary.Summary) {
	t.Helper()
	if err := json.Unmarshal([]byte(read(t, c, report.SummaryFile)), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func readGames(t *testing.T, c Config) []summary.Result {
	t.Helper()
	return decodeAll[summary.Result](t, read(t, c, report.GamesFile))
}

func read(t testing.TB, c Config, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(c.Out, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantText checks that a text holds each of some parts.
func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func wantSame(t testing.TB, a, b Config, names ...string) {
	t.Helper()
	for _, name := range names {
		if read(t, a, name) != read(t, b, name) {
			t.Errorf("%s differs", name)
		}
	}
}
