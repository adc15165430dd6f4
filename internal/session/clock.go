package session

import (
	"context"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// clockInterval is how late a timeout may be in a game that nobody is reading.
const clockInterval = 250 * time.Millisecond

// watchClocks ends overdue moves until the service closes. Every server runs
// it, and the version check lets only one of them store each timeout.
func (s *Service) watchClocks() {
	tick := time.NewTicker(clockInterval)
	defer tick.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-tick.C:
		}
		// Errors can be ignored: the store returns the game again later, and requests log store failures.
		overdue, _ := s.store.Overdue(s.ctx, s.config.Now())
		for _, g := range overdue {
			_, _ = s.enforceClock(s.ctx, g)
		}
	}
}

// enforceClock resigns for a person whose time has run out.
func (s *Service) enforceClock(ctx context.Context, g *record.Game) (*record.Game, error) {
	overdue := func(g *record.Game) bool {
		deadline := g.Deadline()
		return !deadline.IsZero() && !s.config.Now().Before(deadline)
	}
	if !overdue(g) {
		return g, nil
	}
	g, _, err := s.commit(ctx, g, func(d *record.Draft) error {
		if !overdue(d.Game) {
			return nil
		}
		return d.Add(record.Event{Move: engine.Move{Kind: engine.Resign, Player: d.State.Turn, TimedOut: true}})
	})
	return g, err
}
