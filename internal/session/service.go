// Package session runs games between people and computer players, whatever the
// protocol and whichever the store. It uses optimistic concurrency: a change is
// drafted on a copy, and is stored only if the game's version still matches.
package session

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/internal/metrics"
	"periscope/internal/queue"
	"periscope/internal/record"
	"periscope/internal/scheduler"
	"periscope/internal/store"
)

// Config is what a Service works with.
type Config struct {
	Store   store.Store
	Roster  ai.Roster
	Logger  *slog.Logger
	Metrics *metrics.Metrics
	// Now is the clock of games. If nil, it is time.Now.
	Now func() time.Time
	// Lease is how long a dead server keeps a computer's turn from the others.
	Lease time.Duration
	// IdleTime is how long the store keeps a game that nobody uses.
	IdleTime time.Duration
	// Solves is how many searches run at once, and QueuedSolves
	// how many more may wait.
	Solves, QueuedSolves int
	// NewGamesPerHour is for each client. Zero is no limit.
	NewGamesPerHour int
	// The limits on models. Zero is no limit.
	ModelCalls, ModelCallsPerGame           int
	ModelTokensPerDay, ModelTokensPerClient int64
}

// A Service is the session layer. It is safe for concurrent use.
type Service struct {
	config Config
	// solver moves in the place of a player that has failed.
	solver ai.Entry
	// holder is this process's name on a lease.
	holder string

	scheduler  *scheduler.Scheduler
	modelCalls *queue.Queue

	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	working map[string]bool
	talking map[string]int

	explaining singleflight.Group
}

// New returns a Service, which must be closed.
func New(config Config) *Service {
	if config.Now == nil {
		config.Now = time.Now
	}
	solver, _ := ai.Builtins().Find(game.Solver)
	s := &Service{
		config: config, solver: solver, holder: rand.Text(), scheduler: scheduler.New(config.Solves, config.QueuedSolves),
		modelCalls: queue.New(config.ModelCalls),
		working:    map[string]bool{}, talking: map[string]int{},
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.workers.Go(s.watchClocks)
	return s
}

// Close ends every wait and abandons the computer moves in progress, which the
// next server to load those games takes up. Moves can still be stored after it.
func (s *Service) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.workers.Wait()
}

// Context ends when the service closes.
func (s *Service) Context() context.Context { return s.ctx }

// Check fails if the service cannot take requests.
func (s *Service) Check(ctx context.Context) error {
	if s.ctx.Err() != nil {
		return errClosing
	}
	return s.storeError(ctx, s.config.Store.Check(ctx))
}

// spawn runs work in the background, unless the service is closed. The caller
// holds s.mu.
func (s *Service) spawn(work func()) bool {
	if s.ctx.Err() != nil {
		return false
	}
	s.workers.Go(func() {
		defer func() {
			// One game's bug must not take every other game down with the process.
			if problem := recover(); problem != nil {
				s.config.Logger.Error("background work panicked", "panic", problem)
			}
		}()
		work()
	})
	return true
}

// untilClosed returns a context that also ends when the service closes.
func (s *Service) untilClosed(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	detach := context.AfterFunc(s.ctx, cancel)
	return ctx, func() { detach(); cancel() }
}

func (s *Service) load(ctx context.Context, id string) (*record.Game, error) {
	g, err := s.config.Store.Load(ctx, id)
	return g, s.storeError(ctx, err)
}

// update stores the events that change adds to g. If the game has moved on in
// the meantime, change is run again on the newer game.
func (s *Service) update(ctx context.Context, g *record.Game, change func(*record.Draft) error) (*record.Game, error) {
	for {
		d := g.Draft()
		d.Now = s.config.Now()
		if err := change(d); err != nil {
			return nil, err
		}
		if len(d.Events) == 0 {
			return g, nil
		}
		// A client that hangs up must not leave it in doubt whether it moved.
		err := s.config.Store.Append(context.WithoutCancel(ctx), d)
		if err == nil {
			s.count(d)
			s.startWorker(d.Game)
			return d.Game, nil
		}
		if !errors.Is(err, store.ErrConflict) {
			return nil, s.storeError(ctx, err)
		}
		if g, err = s.load(ctx, g.ID); err != nil {
			return nil, err
		}
	}
}

func (s *Service) count(d *record.Draft) {
	for i := range d.Events {
		if reason := d.Events[i].Fallback; reason != "" {
			s.config.Metrics.Fallbacks.WithLabelValues(string(reason)).Inc()
		}
	}
	if d.ClosedAt() > d.Base() {
		s.config.Metrics.GamesFinished.WithLabelValues(d.Name(), string(d.State.End)).Inc()
	}
}
