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

// A search is some work for the solver, on behalf of a client.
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

// flow returns false for work so small that scheduling it would cost more.
func (job search) flow() (scheduler.Flow, bool) {
	cost := job.variant.Cost(job.work)
	return scheduler.Flow{Client: job.client, Long: cost == game.Long}, cost != game.Instant
}

// admit refuses a new request from a client that is over its share. Work for a
// game that was already accepted skips it, and waits its turn.
func (s *Service) admit(job search) error {
	if flow, scheduled := job.flow(); scheduled && !s.scheduler.Admits(flow) {
		return engine.Errorf(AtCapacity, "too many of your searches are waiting (--max-queued-solves): let some finish, or delete some games")
	}
	return nil
}

// solve runs a search when its turn comes. Every search goes through it.
func solve[T any](ctx context.Context, s *Service, job search, run func(game.Pacer) (T, error)) (T, error) {
	flow, scheduled := job.flow()
	if !scheduled {
		return timed(game.Unpaced(ctx), s, job, run)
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
	s.config.Metrics.SolverSeconds.WithLabelValues(job.variant.Rules().Game(), job.label).Observe(time.Since(start).Seconds())
	return result, err
}

// analyzerFor schedules the analyses of a player that is not built in, such as a hinted model.
func (s *Service) analyzerFor(client string) ai.Analyzer {
	return func(ctx context.Context, v game.Variant, seen engine.Seen) (game.Analysis, error) {
		return s.analyze(ctx, analysisFor(client, v, game.Quick), seen, game.Quick)
	}
}
