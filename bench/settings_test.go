package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/engine"
	"periscope/llm"
)

// A thinker is an endpoint whose model needs some tokens before it answers.
type thinker struct {
	url            string
	needs          int64
	calls, lastCap atomic.Int64
}

func newThinker(t *testing.T, needs int64) *thinker {
	e := &thinker{needs: needs}
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	e.url = server.URL
	return e
}

func (e *thinker) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		MaxTokens           int64 `json:"max_tokens"`
		MaxCompletionTokens int64 `json:"max_completion_tokens"`
	}
	_ = json.NewDecoder(r.Body).Decode(&request)
	limit := request.MaxTokens + request.MaxCompletionTokens
	e.calls.Add(1)
	e.lastCap.Store(limit)
	content, finish := `{"x":3,"y":3}`, "stop"
	if limit < e.needs {
		content, finish = "", "length"
	}
	fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":700,"completion_tokens":%d}}`, content, finish, min(limit, e.needs))
}

// asking returns a position test in which the real adapter plays a model.
func asking(folder string, positions int, model llm.Model) Config {
	model.Name = "llm"
	return Config{Players: []string{"llm"}, Positions: positions, Out: folder, Models: []llm.Model{model}}
}

func TestOnlyANamedModelMayMoveToAnotherAddress(t *testing.T) {
	a, b := newThinker(t, 1), newThinker(t, 1)
	unnamed, named := t.TempDir(), t.TempDir()
	mustRun(t, asking(unnamed, 3, llm.Model{ID: llm.Unnamed, BaseURL: a.url}))
	mustRun(t, asking(unnamed, 4, llm.Model{ID: llm.Unnamed, BaseURL: a.url}))
	mustFail(t, asking(unnamed, 4, llm.Model{ID: llm.Unnamed, BaseURL: b.url}), "llm's address has changed")

	mustRun(t, asking(named, 3, llm.Model{ID: "qwen", BaseURL: a.url}))
	mustRun(t, asking(named, 5, llm.Model{ID: "qwen", BaseURL: b.url}))
	if a.calls.Load() != 4+3 || b.calls.Load() != 2 {
		t.Errorf("%d calls to the first address and %d to the second, want 7 and 2", a.calls.Load(), b.calls.Load())
	}
}

func TestOlderRunOfAnUnnamedModelIsReusedOnlyOnTheUsersWord(t *testing.T) {
	a, b := newThinker(t, 1), newThinker(t, 1)
	c := asking(t.TempDir(), 3, llm.Model{ID: llm.Unnamed, BaseURL: a.url})
	mustRun(t, c)
	forget(t, c, "base_url_hash")
	other := asking(c.Out, 3, llm.Model{ID: llm.Unnamed, BaseURL: b.url})
	mustFail(t, other, "llm's address was not recorded")

	c.Positions, c.SamePlayers = 4, true
	if mustRun(t, c); a.calls.Load() != 4 {
		t.Errorf("%d calls for 4 positions", a.calls.Load())
	}
	mustFail(t, other, "llm's address has changed")
}

func TestModelThatThinksAtLengthIsNotCutOffByDefault(t *testing.T) {
	p := mustRun(t, asking(t.TempDir(), 3, llm.Model{ID: "m", BaseURL: newThinker(t, 20_000).url})).Players[0]
	if p.TruncatedReplies != 0 || p.Settings["timeout"] != "30m0s" {
		t.Errorf("%d replies were cut off, under %v", p.TruncatedReplies, p.Settings)
	}
}

func TestLeaderboardCountsRepliesCutOffAtTheUsersCap(t *testing.T) {
	c := asking(t.TempDir(), 3, llm.Model{ID: "m", BaseURL: newThinker(t, 6000).url, MaxTokens: 4096})
	tables := &strings.Builder{}
	c.Stdout = tables
	mustRun(t, c)
	leaderboard, _, _ := strings.Cut(tables.String(), "Skill by kind")
	wantText(t, leaderboard, "3 replies were cut off")
}

func TestRunFinishesWithTheCapAndTimeoutThatItBeganWith(t *testing.T) {
	endpoint, folder := newThinker(t, 1), t.TempDir()
	model := llm.Model{ID: "m", BaseURL: endpoint.url}
	limited := model
	limited.MaxTokens, limited.Timeout = 500, 90*time.Second
	mustRun(t, asking(folder, 2, limited))
	settings := mustRun(t, asking(folder, 4, model)).Players[0].Settings
	if endpoint.lastCap.Load() != 500 || settings["timeout"] != "1m30s" {
		t.Errorf("the last cap was %d, under %v", endpoint.lastCap.Load(), settings)
	}
	model.MaxTokens = 600
	mustFail(t, asking(folder, 4, model), `llm's max_tokens: "500" there, "600" here`)
}

func TestTimeoutMayChangeOnlyUntilAnAnswerIsLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late := false
		c := newPositions(t, 5, timeoutIf(func(v engine.View) bool { return late && v.Shots%2 == 1 }), "llm")
		mustRun(t, c)
		late = true
		c.Positions, c.Models[0].Timeout = 20, time.Minute
		if mustRun(t, c).Players[0].LateReplies == 0 {
			t.Fatal("no answer was late")
		}
		c.Models[0].Timeout *= 2
		mustFail(t, c, "some answers were late")
	})
}

func TestEverySettingIsRecorded(t *testing.T) {
	c := asking(t.TempDir(), 1, llm.Model{
		ID: "m", BaseURL: newThinker(t, 1).url, ReasoningEffort: "high", MaxTokens: 777, Temperature: new(0.25),
		Extra: map[string]any{"top_p": 0.5, "api_key": "sk-secret"},
	})
	mustRun(t, c)
	for _, name := range []string{journal.FileName, report.SummaryFile, report.SummaryCSV, report.PageFile} {
		text := read(t, c, name)
		wantText(t, text, "reasoning_effort", "high", "777", "0.25", "top_p")
		if strings.Contains(text, "sk-secret") {
			t.Errorf("%s holds a secret", name)
		}
	}
}

func TestFullContextStopsTheModelAndIsNotScored(t *testing.T) {
	var enlarged atomic.Bool
	c := against(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if enlarged.Load() {
			new(thinker).ServeHTTP(w, r)
			return
		}
		fmt.Fprint(w, `{"choices":[{"message":{"content":"Let me"},"finish_reason":"length"}],`+
			`"usage":{"prompt_tokens":900,"completion_tokens":3196}}`)
	}))
	c.Games, c.Positions = 0, 3
	mustFail(t, c, "context")
	if s := readSummary(t, c); s.Complete || s.Players[0].Positions != 0 {
		t.Errorf("complete %v, with %d answers", s.Complete, s.Players[0].Positions)
	}
	enlarged.Store(true)
	if p := mustRun(t, c).Players[0]; p.Positions != 3 || p.TruncatedReplies != 0 {
		t.Errorf("with a longer context: %+v", p.Conduct)
	}
}

func TestTruncatedPromptStopsTheModelAndIsNotScored(t *testing.T) {
	const contextLength = 2048
	c := against(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tokens := min(r.ContentLength/3, contextLength)
		fmt.Fprintf(w, `{"choices":[{"message":{"content":"{\"x\":3,\"y\":3}"},"finish_reason":"stop"}],`+
			`"usage":{"prompt_tokens":%d,"completion_tokens":9}}`, tokens)
	}))
	c.Games, c.Positions = 0, 3
	c.Models[0].Rules = strings.Repeat("Sink the fleet. ", 1000)
	mustFail(t, c, "OLLAMA_CONTEXT_LENGTH")
	if s := readSummary(t, c); s.Complete || s.Players[0].Positions != 0 {
		t.Errorf("complete %v, with %d answers", s.Complete, s.Players[0].Positions)
	}
}

// A busy model is not asked every other turn.
type busy struct {
	*scripted
	turns atomic.Int64
}

func (m *busy) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if m.turns.Add(1)%2 == 0 {
		return ai.Decision{}, &ai.Failure{Reason: ai.Timeout, NotAsked: true}
	}
	return m.scripted.Move(ctx, turn)
}

func TestTurnThatNeverReachedTheModelIsNotLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := &busy{scripted: &scripted{}}
		c := newPositions(t, 16, nil, "llm")
		c.Roster[len(c.Roster)-1].Player = model
		c.OutageWait = time.Hour
		if p := mustRun(t, c).Players[0]; p.Positions != 16 || p.LateReplies != 0 || model.calls.Load() != 16 {
			t.Errorf("%d calls, %+v", model.calls.Load(), p.Conduct)
		}
	})
}
