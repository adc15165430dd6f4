// Package redisstore keeps games in Redis or Valkey, for any number of servers.
// Start with games.go; keys.go lists what is stored.
//
// A game is a Redis list of the lines that package codec writes. Every operation is a Lua script on
// keys of one hash slot, so a single primary, Sentinel and Cluster all run the same code.
// Each server caches the games that it has read. It still asks Redis on every load, but fetches
// only the lines that it lacks.
package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/redis/go-redis/v9"

	"periscope/internal/store"
)

// cachedGames is the most games that a server caches.
const cachedGames = 20_000

// A Store implements [store.Store].
type Store struct {
	store.Watchers
	client           redis.UniversalClient
	addr             string
	limits           store.Limits
	games, deadlines index
	cache            *lru.Cache[string, snapshot]

	// subscribeDenied holds the error while Redis's ACL forbids this server to subscribe.
	subscribeDenied atomic.Pointer[error]
	stop            context.CancelFunc
	background      sync.WaitGroup
}

// Open returns a store for a redis:// or rediss:// URL. Redis need not be up:
// operations fail until it is. Open refuses a Redis that says it may evict keys.
func Open(address string, limits store.Limits, logger *slog.Logger) (*Store, error) {
	client, addr, err := newClient(address)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{client: client, addr: addr, limits: limits, stop: stop}
	_, isCluster := client.(*redis.ClusterClient)
	s.games, s.deadlines = newIndexes(isCluster, limits.Games)
	s.cache, _ = lru.New[string, snapshot](cachedGames) // Only a size under 1 fails.
	logger = logger.With("addr", addr)
	if err := s.checkSettings(ctx, logger); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.background.Go(func() { s.listen(ctx, logger) })
	s.background.Go(func() { s.sweepLists(ctx) })
	s.background.Go(func() { s.keepWatchedAlive(ctx) })
	return s, nil
}

// Close implements [store.Store].
func (s *Store) Close() error {
	s.stop()
	defer s.background.Wait()
	return s.client.Close()
}
