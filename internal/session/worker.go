package session

import (
	"context"
	"sync"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// startWorker starts a goroutine for a game that needs a deal, a computer move or closing, unless it
// has one. Every request for a game calls it, so a dead server's work is resumed without a job queue.
func (s *Service) startWorker(g *record.Game) {
	if !g.NeedsServerMove() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if id := g.ID; !s.working[id] && s.spawn(func() { s.work(id) }) {
		s.working[id] = true
	}
}

func (s *Service) work(id string) {
	if !s.workUnderLease(id) {
		return
	}
	// A move stored just before the lease was released could not start a worker, so check again.
	if g, err := s.load(s.ctx, id); err == nil {
		s.startWorker(g)
	}
}

// workUnderLease adds the server's events until the game no longer needs any.
// It returns false if it was interrupted, or another server holds the lease.
func (s *Service) workUnderLease(id string) bool {
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.working, id)
	}()
	if held, err := s.store.AcquireLease(s.ctx, id, s.holder, s.config.Lease); err != nil || !held {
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
		// If this fails, the lease expires.
		_ = s.store.ReleaseLease(context.WithoutCancel(ctx), id, s.holder)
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
	changed, stop := s.store.Watch(id)
	defer stop()
	renew := time.NewTicker(s.config.Lease / 3)
	defer renew.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-renew.C:
			// A brief store error must not cancel a model's call.
			if held, err := s.store.AcquireLease(ctx, id, s.holder, s.config.Lease); err == nil && !held {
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

// step adds the server's next event.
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
		// The move is still valid after a message or the opponent's guess, but not after these changes.
		if d.State.Phase != g.State.Phase || d.State.Turn != p || *d.State.Side(p) != *g.State.Side(p) {
			return nil
		}
		return s.add(ctx, d, event)
	})
	return err
}
