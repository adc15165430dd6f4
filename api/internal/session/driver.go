package session

import (
	"context"
	"sync"
	"time"

	"periscope/api/internal/record"
	"periscope/engine"
)

// wake makes sure that someone is working on a game whose next event is the
// server's. Every load calls it, which is how a server takes over from one that
// died: no list of unfinished turns has to be kept.
func (s *Service) wake(g *record.Game) {
	if !g.NeedsServerMove() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if id := g.ID; !s.driving[id] && s.spawn(func() { s.drive(id) }) {
		s.driving[id] = true
	}
}

func (s *Service) drive(id string) {
	if !s.driveUnderLease(id) {
		return
	}
	// A move made just before we let go found the game taken, and woke nobody.
	if g, err := s.load(s.ctx, id); err == nil {
		s.wake(g)
	}
}

// driveUnderLease makes a game's events until it waits for a person, and
// reports whether it got that far.
func (s *Service) driveUnderLease(id string) bool {
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.driving, id)
	}()
	if held, err := s.config.Store.Lease(s.ctx, id, s.holder, s.config.Lease); err != nil || !held {
		return false
	}
	ctx, cancel := context.WithCancel(s.ctx)
	var keeper sync.WaitGroup
	keeper.Go(func() {
		defer cancel()
		s.keepLease(ctx, id)
	})
	defer func() {
		cancel()
		keeper.Wait()
		// If this fails, the lease runs out.
		_ = s.config.Store.Release(context.WithoutCancel(ctx), id, s.holder)
	}()
	for {
		g, err := s.load(ctx, id)
		if err == nil && !g.NeedsServerMove() {
			return true
		}
		if err != nil || s.step(ctx, g) != nil || ctx.Err() != nil {
			return false
		}
	}
}

// keepLease renews a lease. It returns when the work is no longer wanted: the
// lease is lost, or the game is closed or gone.
func (s *Service) keepLease(ctx context.Context, id string) {
	changed, stop := s.config.Store.Watch(id)
	defer stop()
	renew := time.NewTicker(s.config.Lease / 3)
	defer renew.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-renew.C:
			// A store that stumbles is no reason to throw a model's thinking away.
			if held, err := s.config.Store.Lease(ctx, id, s.holder, s.config.Lease); err == nil && !held {
				return
			}
		case <-changed:
		}
		// Loading also keeps the game from expiring under a slow model.
		if g, err := s.load(ctx, id); engine.CodeOf(err) == NotFound || err == nil && g.Closed() {
			return
		}
	}
}

// step makes the event that is due.
func (s *Service) step(ctx context.Context, g *record.Game) error {
	switch g.State.Phase {
	case engine.Preparing:
		return s.deal(ctx, g)
	case engine.Finished:
		return s.closeAfterTalk(ctx, g)
	}
	event, err := s.decide(ctx, g)
	if err != nil {
		return err
	}
	p := g.State.Turn
	_, _, err = s.commit(ctx, g, func(d *record.Draft) error {
		// Talk, or the other's guess, may have come since; they leave the move good.
		if d.State.Phase != g.State.Phase || d.State.Turn != p || *d.State.Side(p) != *g.State.Side(p) {
			return nil
		}
		return s.add(ctx, d, event)
	})
	return err
}
