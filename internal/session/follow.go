package session

import (
	"context"
	"errors"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

const (
	// HeartbeatInterval is the longest time between two calls of Follow's callback.
	HeartbeatInterval = 15 * time.Second
	// workerCheckInterval is how often Follow makes sure that a computer's turn has a worker.
	workerCheckInterval = time.Second
)

// Follow calls show with the latest game: now, after each change, and at least every HeartbeatInterval.
// It ends when show returns false or the context ends, or with an error when the
// game cannot be loaded, the store loses some of its events or the service closes.
func (s *Service) Follow(ctx context.Context, g *record.Game, show func(*record.Game) bool) (err error) {
	changed, stop := s.store.Watch(g.ID)
	defer stop()
	heartbeat := time.NewTimer(HeartbeatInterval)
	defer heartbeat.Stop()
	for {
		earlier := g
		if g, err = s.load(ctx, g.ID); err == nil {
			g, err = s.catchUp(ctx, g)
		}
		switch {
		case err != nil:
			return err
		case g != earlier && !g.Continues(earlier):
			return errRolledBack
		case !show(g):
			return nil
		}
		s.keepWaiting(ctx, g)
		switch {
		case g.NeedsServerMove():
			s.startWorker(g)
			heartbeat.Reset(workerCheckInterval)
		case inLobby(g) || g.Offering() != engine.Nobody:
			heartbeat.Reset(renewInterval)
		default:
			heartbeat.Reset(HeartbeatInterval)
		}
		select {
		case <-changed:
		case <-heartbeat.C:
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				s.renewListing(context.WithoutCancel(ctx), g, reconnectTTL)
			}
			return ctx.Err()
		case <-s.ctx.Done():
			return errClosing
		}
	}
}

// Await waits up to wait for a game to satisfy wanted, and returns the latest version that it saw.
func (s *Service) Await(
	ctx context.Context, g *record.Game, wait time.Duration, wanted func(*record.Game) bool,
) *record.Game {
	if wait <= 0 || wanted(g) {
		return g
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	// After any error, the last version seen is still a valid result.
	_ = s.Follow(ctx, g, func(latest *record.Game) bool {
		g = latest
		return !wanted(g)
	})
	return g
}
