package session

import (
	"context"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// clockInterval is how late a timeout may be in a game that nobody is reading.
const clockInterval = 250 * time.Millisecond

// checkClocks ends overdue moves. Every server runs it, and the version check lets only one store each timeout.
func (s *Service) checkClocks() {
	// Errors can be ignored: the store returns the game again later, and requests log store failures.
	overdue, _ := s.store.Overdue(s.ctx, s.config.Now())
	for _, g := range overdue {
		_, _ = s.enforceClock(s.ctx, g)
	}
}

// enforceClock gives back the time that outages took from the person on move, and ends their move if it is overdue.
func (s *Service) enforceClock(ctx context.Context, g *record.Game) (*record.Game, error) {
	if g.Deadline().IsZero() {
		return g, nil
	}
	now := s.config.Now()
	overdue := func(g *record.Game) bool { return !g.Deadline().IsZero() && !now.Before(g.Deadline()) }
	if !overdue(g) && s.uptime.known(ctx).since(g.ExtendedUntil()) == 0 {
		return g, nil
	}
	outages, err := s.uptime.current(ctx)
	if err != nil {
		// This is an outage, and no clock runs out during one.
		return g, nil
	}
	g, _, err = s.commit(ctx, g, func(d *record.Draft) error {
		if lost := outages.since(d.ExtendedUntil()); lost > 0 && !d.Deadline().IsZero() {
			// The event must not predate the outage's end on another server's clock, or it would be given twice.
			err := d.Add(record.Event{
				Type: record.Extended, At: later(d.Now, outages.end()),
				Move: engine.Move{Player: d.State.Turn}, Extension: lost,
			})
			if err != nil {
				return err
			}
		}
		switch {
		case !overdue(d.Game):
			return nil
		case d.CanAbort():
			return d.Add(record.Event{Type: record.Finished})
		}
		return d.Add(record.Event{Move: engine.Move{Kind: engine.Resign, Player: d.State.Turn, TimedOut: true}})
	})
	return g, err
}
