package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"periscope/internal/store"
)

const (
	resubscribeDelay = 200 * time.Millisecond
	// pingInterval is how long a subscription may be silent before a ping, and after one.
	pingInterval = 3 * time.Second
	// keepAliveLoads is how many watched games are loaded at once.
	keepAliveLoads = 8
)

// listen notifies this server's watchers of every server's changes, and resubscribes after a failure.
// It does not use PubSub.Channel, which hides a denied subscription and never retries it.
func (s *Store) listen(ctx context.Context, logger *slog.Logger) {
	warned := false
	onSubscribed := func() {
		if warned {
			// Redis was down when Open asked, or may have come back with other settings.
			if err := s.checkSettings(ctx, logger); err != nil {
				logger.Error("Redis is unsafe", "error", err)
			}
		}
		warned = false
		s.subscribeDenied.Store(nil)
		logger.Info("connected to Redis")
		// Changes published while there was no subscription are lost.
		s.NotifyAll()
		// Log a wrong URL or ACL now, without waiting for a request to fail.
		if err := s.Check(ctx); err != nil && ctx.Err() == nil {
			logger.Warn("Redis cannot take moves", "error", err)
		}
	}
	for {
		err := s.describe(s.subscribe(ctx, onSubscribed))
		if errors.Is(err, store.ErrForbidden) {
			s.subscribeDenied.Store(&err)
		}
		if !warned && ctx.Err() == nil {
			logger.Warn("cannot subscribe to Redis: retrying", "error", err)
			warned = true
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(resubscribeDelay):
		}
	}
}

// subscribe notifies watchers until its connection fails.
func (s *Store) subscribe(ctx context.Context, onSubscribed func()) error {
	changes := s.client.Subscribe(ctx)
	defer changes.Close()
	defer context.AfterFunc(ctx, func() { _ = changes.Close() })()
	if err := changes.Subscribe(ctx, channel); err != nil {
		return err
	}
	pinged := false
	for {
		received, err := changes.ReceiveTimeout(ctx, pingInterval)
		// The first timeout sends a ping. A second in a row ends the subscription.
		pinged = !pinged && errors.Is(err, os.ErrDeadlineExceeded)
		if pinged {
			err = changes.Ping(ctx)
		}
		if err != nil {
			return err
		}
		switch received := received.(type) {
		case *redis.Message:
			s.Notify(received.Payload)
		case *redis.Subscription:
			onSubscribed()
		}
	}
}

// keepWatchedAlive loads each watched game often enough that it neither expires nor becomes idle.
func (s *Store) keepWatchedAlive(ctx context.Context) {
	ticker := time.NewTicker(max(s.shortestLife()/4, time.Millisecond))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		var loads errgroup.Group
		loads.SetLimit(keepAliveLoads)
		for _, id := range s.Watched() {
			loads.Go(func() error {
				if _, err := s.Load(ctx, id); errors.Is(err, store.ErrNotFound) {
					s.Notify(id)
				}
				return nil
			})
		}
		_ = loads.Wait()
	}
}
