package bench

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/bench/internal/report"
	"periscope/bench/internal/summary"
	"periscope/engine"
)

func TestModelOutOfTriesGetsARandomShotNotTheSolvers(t *testing.T) {
	model := rejected(ai.Illegal)
	p := mustRun(t, newConfig(t, 3, model, "llm")).Players[0]
	want := summary.Conduct{Moves: p.Moves, Retries: p.Moves, IllegalReplies: 2 * p.Moves, FallbackMoves: p.Moves}
	got := p.Conduct
	if got.FirstTryLegal = nil; got != want || *p.FirstTryLegal != 0 || *p.BestMoveShare != 0 || p.Regret.Mean < 8 {
		t.Errorf("conduct = %+v, best moves %v, regret %v", got, *p.BestMoveShare, p.Regret.Mean)
	}
	if *p.Placement.Legal != 0 || p.Placement.SolverShots != nil {
		t.Errorf("a fallback fleet was scored: %+v", p.Placement)
	}
}

func TestRetriesTokensAndCostAreCounted(t *testing.T) {
	model := &scripted{judge: func(v engine.View, try int) ai.Reason {
		if try > 0 {
			return ""
		}
		return map[int]ai.Reason{1: ai.Illegal, 2: ai.Unreadable, 3: ai.Truncated}[v.Shots]
	}}
	p := mustRun(t, newConfig(t, 2, model, "llm")).Players[0]
	if p.Retries != 6 || p.IllegalReplies != 4 || p.UnreadableReplies != 2 ||
		p.TruncatedReplies != 2 || p.FallbackMoves != 0 {
		t.Errorf("conduct = %+v", p.Conduct)
	}
	calls := p.Moves + 6 + 2
	if u := p.Usage; u.Calls != calls || u.InputTokens != calls*inputTokens || u.OutputTokens != calls*outputTokens ||
		*u.Cost != float64(calls*200)/1e6 || u.Latency.Mean != 250 {
		t.Errorf("usage = %+v, cost %v; want %d calls", *u, *u.Cost, calls)
	}
}

func TestOutageIsWaitedOutAndNotScored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ends := time.Now().Add(3 * time.Minute)
		flaky := &scripted{judge: func(v engine.View, _ int) ai.Reason {
			if v.Shots == 5 && time.Now().Before(ends) {
				return ai.ProviderError
			}
			return ""
		}}
		log := &strings.Builder{}
		c, smooth := newConfig(t, 2, flaky, "llm"), newConfig(t, 2, &scripted{}, "llm")
		c.OutageWait, c.Stderr = 5*time.Minute, log
		failed := mustRun(t, c).Players[0].Usage.FailedCalls
		mustRun(t, smooth)
		wantSame(t, c, smooth, report.GamesFile)
		if failed < 2*5 || failed > 2*15 {
			t.Errorf("%d calls failed: the pauses do not back off", failed)
		}
		wantText(t, log.String(), "not scored", "2/4 games, about")
		if strings.Contains(log.String(), "\r") {
			t.Errorf("a log should have plain lines:\n%q", log)
		}
	})
}

func TestLastingOutageStopsResumably(t *testing.T) {
	for permanent, wantWait := range map[bool]time.Duration{false: time.Hour, true: 0} {
		synctest.Test(t, func(t *testing.T) {
			var down atomic.Bool
			down.Store(true)
			model := &scripted{permanent: permanent, judge: func(v engine.View, _ int) ai.Reason {
				if v.Shots == 5 && down.Load() {
					return ai.ProviderError
				}
				return ""
			}}
			c, start := newConfig(t, 2, model, "llm", "hunt"), time.Now()
			c.OutageWait = time.Hour
			mustFail(t, c, "llm stopped: provider_error: as scripted")
			s := readSummary(t, c)
			if time.Since(start) != wantWait || s.Complete || s.Players[0].Games != 0 || s.Players[1].Games != 2 {
				t.Errorf("permanent %v: after %v, %+v", permanent, time.Since(start), s)
			}
			down.Store(false)
			p := mustRun(t, c).Players[0]
			if p.Games != 2 || p.FallbackMoves != 0 || p.Usage.Calls-p.Usage.FailedCalls != p.Moves+2 {
				t.Errorf("permanent %v: resumed to %+v, %+v", permanent, p.Conduct, *p.Usage)
			}
		})
	}
}

func TestBudgetStopsCleanlyAndSpansSessions(t *testing.T) {
	for name, limit := range map[string]func(c *Config, calls int){
		"tokens": func(c *Config, calls int) { c.TokenBudget = calls * 100 },
		"cost":   func(c *Config, calls int) { c.CostBudget = float64(calls)*200e-6 - 1e-9 },
	} {
		// Each move takes two calls, so an odd limit ends in mid-move.
		model := &scripted{judge: func(_ engine.View, try int) ai.Reason { return []ai.Reason{ai.Illegal, ""}[try] }}
		c := newConfig(t, 2, model, "llm")
		c.Concurrency = 1
		for _, calls := range []int{7, 7, 20} {
			limit(&c, calls)
			if s := mustRun(t, c); s.Complete || int(model.calls.Load()) != calls || s.Players[0].Usage.Calls != calls {
				t.Errorf("%s: %d calls made and %d counted, want %d",
					name, model.calls.Load(), s.Players[0].Usage.Calls, calls)
			}
		}
		if limit(&c, 1000); !mustRun(t, c).Complete {
			t.Errorf("%s: a larger budget did not finish the run", name)
		}
	}
}

// A throttled model's endpoint asks for a pause of ten minutes at first.
type throttled struct {
	*scripted
	refused atomic.Bool
}

type tenMinutes struct{ error }

func (e tenMinutes) Unwrap() error { return e.error }

func (tenMinutes) RetryAfter() time.Duration { return 10 * time.Minute }

func (m *throttled) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if !m.refused.Swap(true) {
		return ai.Decision{}, tenMinutes{&ai.Failure{Reason: ai.ProviderError}}
	}
	return m.scripted.Place(ctx, turn)
}

func TestPauseIsAsLongAsTheEndpointAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := newConfig(t, 1, nil, "llm"), time.Now()
		c.Roster[len(c.Roster)-1].Player, c.OutageWait = &throttled{scripted: &scripted{}}, time.Hour
		if mustRun(t, c); time.Since(start) != 10*time.Minute {
			t.Errorf("paused for %v", time.Since(start))
		}
	})
}
