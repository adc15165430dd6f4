package session

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/api/internal/metrics"
	"periscope/api/internal/record"
	"periscope/api/internal/store"
	"periscope/engine"
	"periscope/engine/identifier"
)

func start(t *testing.T, config Config) *Service {
	t.Helper()
	config.Logger, config.Metrics, config.Lease = slog.New(slog.DiscardHandler), metrics.New(), time.Minute
	s := New(config)
	t.Cleanup(func() {
		s.Close()
		_ = config.Store.Close()
	})
	return s
}

func memory() store.Store { return store.NewMemory(store.Limits{TTL: time.Hour}) }

// stumbling fails its first count.
type stumbling struct {
	store.Store
	stumbled atomic.Bool
}

func (s *stumbling) Add(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	if !s.stumbled.Swap(true) {
		return 0, errors.New("connection reset")
	}
	return s.Store.Add(ctx, name, n, ttl)
}

// metered places as its player does, at the cost of one call.
type metered struct{ ai.Player }

func (m metered) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if turn.Meter.Admit(ctx) != nil {
		return ai.Decision{}, &ai.Failure{Reason: ai.Budget}
	}
	defer turn.Meter.Record(ctx, ai.Call{})
	return m.Player.Place(ctx, turn)
}

func TestAStoreThatStumblesDoesNotCostAModelItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := ai.Builtins()[0]
		model.Name, model.Player = "llm", metered{model.Player}
		s := start(t, Config{Store: &stumbling{Store: memory()}, Roster: ai.Roster{model}, ModelCallsPerGame: 10})
		credentials, err := s.Create(t.Context(), NewGame{Opponent: "llm"}, 0)
		if err != nil {
			t.Fatal(err)
		}
		outcome, err := s.Play(t.Context(), credentials.Seat, Action{Kind: engine.Place, Random: true}, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		g := outcome.Game
		if last := g.Log[g.Version()-1]; g.Source(last) != "llm" {
			t.Errorf("the last event is %v from %q, want the model's placement", last.Type, g.Source(last))
		}
	})
}

func TestLongSearchesQueueApartFromOtherGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, Config{Store: memory(), Roster: ai.Builtins(), Solves: 1, QueuedSolves: 1})
		create := func(mode string) (Credentials, error) {
			params, _ := identifier.Spec{Mode: mode, Width: 4, Height: 4, Config: "1*3"}.Params()
			return s.Create(t.Context(), NewGame{Params: &params}, time.Second)
		}
		_ = s.small.heavy.enter(t.Context()) // A long search.

		queued, err := create("puzzle")
		if err != nil || queued.Game.State.Phase != engine.Preparing {
			t.Fatalf("a puzzle that can wait: %v", err)
		}
		if _, err := create("puzzle"); engine.CodeOf(err) != AtCapacity {
			t.Errorf("a puzzle beyond the queue: %v", err)
		}
		if duel, err := create("duel"); err != nil || duel.Game.State.Phase != engine.PlacementP1 {
			t.Errorf("a duel: %v", err)
		}
		s.small.heavy.leave()
		if g := s.Await(t.Context(), queued.Game, time.Second, func(g *record.Game) bool { return !g.NeedsServerMove() }); g.State.Phase != engine.Battle {
			t.Errorf("the queued puzzle is in phase %s", g.State.Phase)
		}
	})
}

func TestLargeGamesNeverHoldUpASmallOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, Config{Store: memory(), Roster: ai.Builtins(), Solves: 1})
		for _, preset := range identifier.Presets() {
			if small := s.queuesFor(preset) == s.small; small != (preset.Width < 10) {
				t.Errorf("%v queues as small: %t", preset, small)
			}
		}
		for _, l := range []*lane{s.large.checks, s.large.moves, s.large.heavy} {
			_ = l.enter(t.Context())
		}
		for _, mode := range []string{"duel", "single"} {
			params, _ := identifier.Spec{Mode: mode, Width: 4, Height: 4, Config: "1*3"}.Params()
			credentials, err := s.Create(t.Context(), NewGame{Params: &params, Player1: "solver"}, time.Second)
			if err != nil {
				t.Fatal(err)
			}
			if g := s.Await(t.Context(), credentials.Game, time.Second, (*record.Game).Closed); !g.Closed() {
				t.Errorf("a small game in mode %s is stuck in phase %s", mode, g.State.Phase)
			}
		}
	})
}
