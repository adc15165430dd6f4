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

// Config holds a Service's dependencies and limits.
type Config struct {
	Store   store.Store
	Roster  ai.Roster
	Logger  *slog.Logger
	Metrics *metrics.Metrics
	// Now is the clock of games. If nil, it is time.Now.
	Now func() time.Time
	// Lease is how long other servers wait before taking over a dead server's computer turn.
	Lease time.Duration
	// IdleTime is how long the store keeps a game that nobody uses.
	IdleTime time.Duration
	// Solves is how many searches run at once, and QueuedSolves how many more may wait.
	Solves, QueuedSolves int
	// NewGamesPerHour is for each client. Zero is no limit.
	NewGamesPerHour int
	// The limits on models. Zero is no limit.
	ModelCalls, ModelCallsPerGame int
	ModelTokensPerDay             int64
	// ClientTokens, if set, returns the tokens that one client may spend in a day.
	ClientTokens func(client string) int64
}

// A Service runs games. It is safe for concurrent use.
type Service struct {
	config Config
	store  store.Store
	// solver moves in the place of a player that has failed.
	solver ai.Entry
	// holder identifies this process in leases.
	holder string

	scheduler  *scheduler.Scheduler
	modelCalls *queue.Queue

	uptime     *uptime
	attendance *attendance

	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu sync.Mutex
	// working holds the games that have a worker, and talking counts each game's talk calls in progress.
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
		config: config, store: config.Store, solver: solver, holder: rand.Text(),
		scheduler: scheduler.New(config.Solves, config.QueuedSolves), modelCalls: queue.New(config.ModelCalls),
		uptime: &uptime{store: config.Store}, attendance: newAttendance(),
		working: map[string]bool{}, talking: map[string]int{},
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.repeat(clockInterval, s.checkClocks)
	s.repeat(attendInterval, s.recordAttendees)
	// A failed heartbeat is part of an outage, which the next one records.
	s.repeat(beatInterval, func() { _ = s.uptime.beat(context.Background()) })
	return s
}

// repeat runs work in the background, at every interval, until the service closes.
func (s *Service) repeat(interval time.Duration, work func()) {
	s.workers.Go(func() {
		tick := time.NewTicker(interval)
		defer tick.Stop()
		for {
			select {
			case <-s.ctx.Done():
				return
			case <-tick.C:
				work()
			}
		}
	})
}

// Close ends every wait and cancels the computer moves in progress. The next server to load
// those games makes them instead. People's moves can still be stored after Close.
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
	return s.storeError(ctx, s.store.Check(ctx))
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
	g, err := s.store.Load(ctx, id)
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
		// Finish the write even if the client disconnects, so that its outcome is known.
		err := s.store.Append(context.WithoutCancel(ctx), d)
		if err == nil {
			s.reportMetrics(d)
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

func (s *Service) reportMetrics(d *record.Draft) {
	for i := range d.Events {
		if reason := d.Events[i].Fallback; reason != "" {
			s.config.Metrics.Fallbacks.WithLabelValues(string(reason)).Inc()
		}
	}
	if d.ClosedAt() > d.Base() {
		s.config.Metrics.GamesFinished.WithLabelValues(d.Name(), string(d.State.End)).Inc()
	}
}
