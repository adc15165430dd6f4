package session

import (
	"context"
	"runtime"
	"time"

	"periscope/api/internal/record"
	"periscope/internal/game"
)

// busyFor is how long after an instant game's move searches leave cores free.
const busyFor = 2 * time.Second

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

// queueFor keeps searches apart by kind and by the size of their game, so that
// a long one never holds up a short one.
func (s *Service) queueFor(job search) *queue {
	return s.queues[job.work][job.variant.Cost(game.Moving)]
}

// admit refuses a new request whose search would have to wait too long.
func (s *Service) admit(job search) error { return s.queueFor(job).admit() }

// solve runs a search when its turn comes. Every search goes through it.
func solve[T any](ctx context.Context, s *Service, job search, run func(context.Context) (T, error)) (result T, err error) {
	q := s.queueFor(job)
	if err := q.enter(ctx); err != nil {
		return result, err
	}
	defer q.leave()
	cost, start := job.variant.Cost(job.work), time.Now()
	if cost != game.Instant {
		ctx = game.WithWorkers(ctx, s.spareCores)
	} else {
		s.busyUntil.Store(int64(start.Sub(s.started) + busyFor))
	}
	if cost == game.Long && job.work != game.Moving && s.busy() {
		result, err = atLowPriority(ctx, run)
	} else {
		result, err = run(ctx)
	}
	s.config.Metrics.SolverSeconds.WithLabelValues(job.variant.Rules().Game(), job.label).Observe(time.Since(start).Seconds())
	return result, err
}

// spareCores gives a search every core of a quiet server, and one of a busy
// one. With all of them taken, Go polls the network only every 10 ms.
func (s *Service) spareCores() int {
	if s.busy() {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

func (s *Service) busy() bool { return time.Since(s.started) < time.Duration(s.busyUntil.Load()) }
