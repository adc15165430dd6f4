// Package redisstore keeps games in Redis or Valkey, for any number of servers.
// A game is a list of lines in package codec, and each change to it is one
// script on that one key. So one primary, Sentinel and Cluster share the code.
package redisstore

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/redis/go-redis/v9"

	"periscope/internal/store"
)

// cachedGames is the most games that a replica keeps a snapshot of.
const cachedGames = 20_000

// A Store is a store.Store in Redis.
type Store struct {
	store.Watchers
	client           redis.UniversalClient
	addr             string
	limits           store.Limits
	games, deadlines index
	cache            *lru.Cache[string, snapshot]

	// forbidden holds Redis's refusal to let this server subscribe, while it stands.
	forbidden  atomic.Pointer[error]
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Open returns a store for a redis:// or rediss:// URL. Redis need not be up:
// operations fail until it is.
func Open(address string, limits store.Limits, logger *slog.Logger) (*Store, error) {
	client, addr, err := newClient(address)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{client: client, addr: addr, limits: limits, stop: stop}
	_, cluster := client.(*redis.ClusterClient)
	s.games, s.deadlines = newIndexes(cluster, limits.Games)
	s.cache, _ = lru.New[string, snapshot](cachedGames)
	s.background.Go(func() { s.listen(ctx, logger.With("addr", addr)) })
	s.background.Go(func() { s.keepWatchedAlive(ctx) })
	return s, nil
}

// Close implements store.Store.
func (s *Store) Close() error {
	s.stop()
	defer s.background.Wait()
	return s.client.Close()
}

var (
	leaseScript = newScript(`
		local holder = redis.call('GET', KEYS[1])
		if holder and holder ~= ARGV[1] then return 0 end
		redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
		return 1`, idempotent)
	releaseScript = newScript(`
		if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
		return 0`, idempotent)
	addScript = newScript(`
		local total = ARGV[1] == '0' and tonumber(redis.call('GET', KEYS[1]) or 0) or redis.call('INCRBY', KEYS[1], ARGV[1])
		redis.call('PEXPIRE', KEYS[1], ARGV[2])
		return total`, atMostOnce)
)

// Lease implements store.Store.
func (s *Store) Lease(ctx context.Context, id, holder string, ttl time.Duration) (bool, error) {
	return s.run(ctx, leaseScript, leaseKey(id), holder, milliseconds(ttl)).Bool()
}

// Release implements store.Store.
func (s *Store) Release(ctx context.Context, id, holder string) error {
	return s.run(ctx, releaseScript, leaseKey(id), holder).Err()
}

// Add implements store.Store.
func (s *Store) Add(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	return s.run(ctx, addScript, countKey(name), n, milliseconds(ttl)).Int64()
}

func milliseconds(d time.Duration) int64 { return max(1, d.Milliseconds()) }
