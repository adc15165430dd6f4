// Package redisstore keeps games in Redis or Valkey, for any number of servers.
// A game is a list of lines in package format, and each change is one script.
package redisstore

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/gomodule/redigo/redis"

	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/api/internal/store"
)

// cachedGames is the most games that a replica keeps a snapshot of.
const cachedGames = 20_000

// A Store is a store.Store in Redis.
type Store struct {
	store.Watchers
	pool   *connections
	limits store.Limits
	logger *slog.Logger
	cache  *lru.Cache[string, snapshot]

	stop     context.CancelFunc
	listener sync.WaitGroup
}

// Open returns a store for a redis:// or rediss:// URL. Redis need not be up:
// operations fail until it is.
func Open(address string, limits store.Limits, logger *slog.Logger) (*Store, error) {
	e, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{pool: newConnections(e), limits: limits, logger: logger, stop: stop}
	s.cache, _ = lru.New[string, snapshot](cachedGames)
	s.listener.Go(func() { s.listen(ctx) })
	return s, nil
}

// Close implements store.Store.
func (s *Store) Close() error {
	s.stop()
	s.listener.Wait()
	return s.pool.Close()
}

// Lease implements store.Store.
func (s *Store) Lease(ctx context.Context, id, holder string, ttl time.Duration) (bool, error) {
	return redis.Bool(s.run(ctx, leaseScript, leasePrefix+id, holder, milliseconds(ttl)))
}

// Release implements store.Store.
func (s *Store) Release(ctx context.Context, id, holder string) error {
	_, err := s.run(ctx, releaseScript, leasePrefix+id, holder)
	return err
}

// Add implements store.Store.
func (s *Store) Add(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	return redis.Int64(s.run(ctx, addScript, countPrefix+name, n, milliseconds(ttl)))
}

func milliseconds(d time.Duration) int64 { return max(1, d.Milliseconds()) }
