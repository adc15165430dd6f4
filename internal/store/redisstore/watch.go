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
	// pingInterval is the silence after which a subscription is pinged, and then dropped.
	pingInterval = 3 * time.Second
	// keepAliveLoads is how many watched games are loaded at once.
	keepAliveLoads = 8
)

// listen passes every server's changes on to this one's watchers. PubSub.Channel
// would hide a refused subscription, and never ask for it again.
func (s *Store) listen(ctx context.Context, logger *slog.Logger) {
	for warned := false; ; warned = true {
		err := s.explain(s.subscribe(ctx, func() {
			warned = false
			s.forbidden.Store(nil)
			logger.Info("connected to Redis")
			// Redis keeps no message for a subscriber that was away.
			s.NotifyAll()
			// An operator should not have to send a request to learn of a wrong URL.
			if err := s.Check(ctx); err != nil && ctx.Err() == nil {
				logger.Warn("Redis cannot take moves", "error", err)
			}
		}))
		if errors.Is(err, store.ErrForbidden) {
			s.forbidden.Store(&err)
		}
		if !warned && ctx.Err() == nil {
			logger.Warn("no subscription to Redis: trying until there is one", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(resubscribeDelay):
		}
	}
}

// subscribe notifies watchers until its connection fails.
func (s *Store) subscribe(ctx context.Context, subscribed func()) error {
	changes := s.client.Subscribe(ctx)
	defer changes.Close()
	defer context.AfterFunc(ctx, func() { _ = changes.Close() })()
	if err := changes.Subscribe(ctx, channel); err != nil {
		return err
	}
	for pinged := false; ; {
		received, err := changes.ReceiveTimeout(ctx, pingInterval)
		if pinged = !pinged && errors.Is(err, os.ErrDeadlineExceeded); pinged {
			err = changes.Ping(ctx)
		}
		if err != nil {
			return err
		}
		switch received := received.(type) {
		case *redis.Message:
			s.Notify(received.Payload)
		case *redis.Subscription:
			subscribed()
		}
	}
}

// keepWatchedAlive loads each watched game several times within its idle time.
func (s *Store) keepWatchedAlive(ctx context.Context) {
	ticker := time.NewTicker(max(s.limits.TTL/4, time.Millisecond))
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
