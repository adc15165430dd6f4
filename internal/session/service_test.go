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
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/metrics"
	"periscope/internal/record"
	"periscope/internal/scheduler"
	"periscope/internal/store"
	"periscope/internal/store/memstore"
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

func memory() store.Store { return memstore.New(store.Limits{TTL: time.Hour}) }

// flakyStore fails its first increment.
type flakyStore struct {
	store.Store
	failed atomic.Bool
}

func (s *flakyStore) Increment(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	if !s.failed.Swap(true) {
		return 0, errors.New("connection reset")
	}
	return s.Store.Increment(ctx, name, n, ttl)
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

func TestABriefStoreErrorDoesNotCostAModelItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		model := ai.Builtins()[0]
		model.Name, model.Player = "llm", metered{model.Player}
		s := start(t, Config{Store: &flakyStore{Store: memory()}, Roster: ai.Roster{model}, ModelCallsPerGame: 10})
		variant, _ := ai.Games().New("submarine", nil)
		credentials, err := s.Create(t.Context(), NewGame{Variant: variant, Opponent: "llm"}, 0)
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
		create := func(mode string, side int) (Credentials, error) {
			params := game.Params{"mode": mode, "width": side, "height": side, "config": "1*3"}
			variant, _ := ai.Games().New("identifier", params)
			return s.Create(t.Context(), NewGame{Variant: variant}, time.Second)
		}
		// A long search, which gives way to short ones alone.
		ctx, endSearch := context.WithCancel(t.Context())
		search := func(pacer game.Pacer) error {
			for pacer.Checkpoint() == nil {
				time.Sleep(time.Millisecond)
			}
			return ctx.Err()
		}
		go func() { _ = s.scheduler.Run(ctx, scheduler.Flow{Long: true}, search) }()
		synctest.Wait()

		queued, err := create("puzzle", 8)
		if err != nil || queued.Game.State.Phase != engine.Preparing {
			t.Fatalf("a puzzle that can wait: %v", err)
		}
		if _, err := create("puzzle", 8); engine.CodeOf(err) != AtCapacity {
			t.Errorf("a puzzle beyond the queue: %v", err)
		}
		if duel, err := create("duel", 4); err != nil || duel.Game.State.Phase != engine.PlacementP1 {
			t.Errorf("a duel: %v", err)
		}
		endSearch()
		dealt := func(g *record.Game) bool { return !g.NeedsServerMove() }
		if g := s.Await(t.Context(), queued.Game, time.Second, dealt); g.State.Phase != engine.Battle {
			t.Errorf("the queued puzzle is in phase %s", g.State.Phase)
		}
	})
}

// hinted analyses the position before it places, as a hinted model does to move.
type hinted struct {
	ai.Player
	analyzed *atomic.Bool
}

func (h hinted) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	_, err := turn.Analyze(ctx, turn.View.Rules, turn.View.Seen)
	h.analyzed.Store(err == nil)
	return h.Player.Place(ctx, turn)
}

func TestAModelsAnalysisWaitsForTheScheduler(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var analyzed atomic.Bool
		model := ai.Builtins()[0]
		model.Name, model.Player = "llm", hinted{model.Player, &analyzed}
		s := start(t, Config{Store: memory(), Roster: ai.Roster{model}, Solves: 1})
		variant, _ := ai.Games().New("battleship", game.Params{"ships": []int{2}})
		credentials, err := s.Create(t.Context(), NewGame{Variant: variant, Opponent: "llm"}, time.Second)
		if err != nil {
			t.Fatal(err)
		}
		release := make(chan error)
		go func() {
			_ = s.scheduler.Run(t.Context(), scheduler.Flow{}, func(game.Pacer) error { return <-release })
		}()
		synctest.Wait()
		ships := []engine.Placement{{Piece: "2x1", Orientation: "H"}}
		_, err = s.Play(t.Context(), credentials.Seat, Action{Kind: engine.Place, Ships: ships}, time.Second)
		if err != nil || analyzed.Load() {
			t.Errorf("with the only slot taken: analysed %v, error %v", analyzed.Load(), err)
		}
		close(release)
		if synctest.Wait(); !analyzed.Load() {
			t.Error("the analysis never ran")
		}
	})
}
