// Package redisstore keeps games in Redis or Valkey, for any number of servers.
// A game is a list of lines in package codec, and each change is one script.
package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/api/internal/store"
)

// cachedGames is the most games that a replica keeps a snapshot of.
const cachedGames = 20_000

// A Store is a store.Store in Redis.
type Store struct {
	store.Watchers
	client *redis.Client
	addr   string
	limits store.Limits
	cache  *lru.Cache[string, snapshot]

	changes  *redis.PubSub
	listener sync.WaitGroup
}

// Open returns a store for a redis:// or rediss:// URL. Redis need not be up:
// operations fail until it is.
func Open(address string, limits store.Limits, logger *slog.Logger) (*Store, error) {
	options, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	s := &Store{client: redis.NewClient(options), addr: options.Addr, limits: limits}
	s.cache, _ = lru.New[string, snapshot](cachedGames)
	s.changes = s.client.Subscribe(context.Background())
	s.listener.Go(func() { s.listen(logger.With("addr", s.addr)) })
	return s, nil
}

// listen passes every server's changes on to this one's watchers.
func (s *Store) listen(logger *slog.Logger) {
	if err := s.changes.Subscribe(context.Background(), channel); err != nil && !errors.Is(err, redis.ErrClosed) {
		logger.Warn("no connection to Redis: trying until there is one", "error", err)
	}
	for received := range s.changes.ChannelWithSubscriptions() {
		if message, ok := received.(*redis.Message); ok {
			s.Notify(message.Payload)
			continue
		}
		logger.Info("connected to Redis")
		// Redis keeps no message for a subscriber that was away.
		s.NotifyAll()
	}
}

// Close implements store.Store.
func (s *Store) Close() error {
	defer s.listener.Wait()
	return errors.Join(s.changes.Close(), s.client.Close())
}

// Lease implements store.Store.
func (s *Store) Lease(ctx context.Context, id, holder string, ttl time.Duration) (bool, error) {
	return s.run(ctx, leaseScript, []string{leasePrefix + id}, holder, milliseconds(ttl)).Bool()
}

// Release implements store.Store.
func (s *Store) Release(ctx context.Context, id, holder string) error {
	return s.run(ctx, releaseScript, []string{leasePrefix + id}, holder).Err()
}

// Add implements store.Store.
func (s *Store) Add(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	return s.run(ctx, addScript, []string{countPrefix + name}, n, milliseconds(ttl)).Int64()
}

func milliseconds(d time.Duration) int64 { return max(1, d.Milliseconds()) }
