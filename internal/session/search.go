package session

import (
	"context"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/scheduler"
)

// A search is CPU-bound work that is charged to a client.
type search struct {
	client  string
	variant game.Variant
	work    game.Work
	// label names the work in metrics.
	label string
}

func searchFor(h *record.Header, work game.Work, label string) search {
	return search{h.Client, h.Variant, work, label}
}

func analysisFor(client string, variant game.Variant, effort game.Effort) search {
	if effort == game.Thorough {
		return search{client, variant, game.Counting, "analysis"}
	}
	return search{client, variant, game.Moving, "analysis"}
}

// flow returns the search's scheduler queue, or false if it is too quick to be worth scheduling.
func (job search) flow() (scheduler.Flow, bool) {
	cost := job.variant.Cost(job.work)
	return scheduler.Flow{Client: job.client, Long: cost == game.Long}, cost != game.Instant
}

// admit refuses a new request from a client that has too many searches queued.
// Searches for a game in progress are not checked, and simply wait.
func (s *Service) admit(job search) error {
	if flow, scheduled := job.flow(); scheduled && !s.scheduler.Admits(flow) {
		return engine.Errorf(AtCapacity,
			"too many of your searches are waiting (--max-queued-solves): let some finish, or delete some games")
	}
	return nil
}

// uninterrupted paces the searches that are too quick to pause or cancel.
// Sharing one saves two allocations on every attack.
var uninterrupted = game.Unpaced(context.Background())

// solve runs a search when the scheduler allows. Every search goes through it.
func solve[T any](ctx context.Context, s *Service, job search, run func(game.Pacer) (T, error)) (T, error) {
	flow, scheduled := job.flow()
	if !scheduled {
		return timed(uninterrupted, s, job, run)
	}
	var result T
	err := s.scheduler.Run(ctx, flow, func(pacer game.Pacer) (err error) {
		result, err = timed(pacer, s, job, run)
		return err
	})
	return result, err
}

func timed[T any](pacer game.Pacer, s *Service, job search, run func(game.Pacer) (T, error)) (T, error) {
	start := time.Now()
	result, err := run(pacer)
	seconds := s.config.Metrics.SolverSeconds.WithLabelValues(job.variant.Rules().Game(), job.label)
	seconds.Observe(time.Since(start).Seconds())
	return result, err
}

// Analyze returns the posterior of a position, which need not come from a stored game.
func (s *Service) Analyze(
	ctx context.Context, client string, variant game.Variant, seen engine.Seen, effort game.Effort,
) (game.Analysis, error) {
	job := analysisFor(client, variant, effort)
	if err := s.admit(job); err != nil {
		return game.Analysis{}, err
	}
	return s.analyze(ctx, job, seen, effort)
}

func (s *Service) analyze(ctx context.Context, job search, seen engine.Seen, e game.Effort) (game.Analysis, error) {
	ctx, release := s.untilClosed(ctx)
	defer release()
	analysis, err := solve(ctx, s, job, func(pacer game.Pacer) (game.Analysis, error) {
		return job.variant.Analyze(pacer, seen, e)
	})
	return analysis, s.interrupted(err)
}

// Hint returns the next step in a position that has a player's marks.
func (s *Service) Hint(
	ctx context.Context, client string, variant game.Variant, seen, marks engine.Seen,
) (game.Hint, error) {
	hinter, ok := variant.(game.Hinter)
	if !ok {
		return game.Hint{}, game.Invalid("game", "is %s, which has no hints: use /v1/analysis", variant.Rules().Game())
	}
	job := search{client, variant, game.Moving, "hint"}
	if err := s.admit(job); err != nil {
		return game.Hint{}, err
	}
	ctx, release := s.untilClosed(ctx)
	defer release()
	hint, err := solve(ctx, s, job, func(pacer game.Pacer) (game.Hint, error) { return hinter.Hint(pacer, seen, marks) })
	return hint, s.interrupted(err)
}

// analyzerFor schedules the analyses of a player that is not built in, such as a hinted model.
func (s *Service) analyzerFor(client string) ai.Analyzer {
	return func(ctx context.Context, v game.Variant, seen engine.Seen) (game.Analysis, error) {
		return s.analyze(ctx, analysisFor(client, v, game.Quick), seen, game.Quick)
	}
}
