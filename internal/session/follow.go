package session

import (
	"context"
	"errors"
	"time"

	"periscope/internal/record"
)

const (
	// HeartbeatInterval is the longest that a follower goes without being shown its game.
	HeartbeatInterval = 15 * time.Second
	// workerCheckInterval is how often a follower checks that someone is still working on
	// a computer's turn.
	workerCheckInterval = time.Second
)

// Follow shows a game to see now, after each change, and at least every HeartbeatInterval.
// It ends when show returns false or the context ends, or with an error when the
// game cannot be loaded, the store loses some of its events or the service closes.
func (s *Service) Follow(ctx context.Context, g *record.Game, show func(*record.Game) bool) (err error) {
	changed, stop := s.config.Store.Watch(g.ID)
	defer stop()
	heartbeat := time.NewTimer(HeartbeatInterval)
	defer heartbeat.Stop()
	for {
		earlier := g
		g, err = s.load(ctx, g.ID)
		switch {
		case err != nil:
			return err
		case g != earlier && !g.Continues(earlier):
			return errRolledBack
		case !show(g):
			return nil
		}
		s.renewOffer(ctx, g, offerTTL)
		switch {
		case g.NeedsServerMove():
			s.startWorker(g)
			heartbeat.Reset(workerCheckInterval)
		case offered(g):
			heartbeat.Reset(renewInterval)
		default:
			heartbeat.Reset(HeartbeatInterval)
		}
		select {
		case <-changed:
		case <-heartbeat.C:
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				s.renewOffer(context.WithoutCancel(ctx), g, reconnectTTL)
			}
			return ctx.Err()
		case <-s.ctx.Done():
			return errClosing
		}
	}
}

// Await returns a game once it is as wanted, or else the latest version that
// could be had within wait.
func (s *Service) Await(ctx context.Context, g *record.Game, wait time.Duration, wanted func(*record.Game) bool) *record.Game {
	if wait <= 0 || wanted(g) {
		return g
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	// Whatever cuts the wait short, the version in hand is still true.
	_ = s.Follow(ctx, g, func(latest *record.Game) bool {
		g = latest
		return !wanted(g)
	})
	return g
}
