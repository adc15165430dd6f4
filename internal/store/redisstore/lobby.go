package redisstore

import (
	"context"
	"time"

	"periscope/internal/store"
)

var (
	matchScript       = newScript(lua("match"), idempotent)
	stopWaitingScript = newScript(`
		redis.call('ZREM', KEYS[1], ARGV[1])
		return redis.call('ZREM', KEYS[2], ARGV[1])`, idempotent)
)

// Match implements store.Store.
func (s *Store) Match(ctx context.Context, w store.Waiter, ttl time.Duration) (string, error) {
	return s.runOnKeys(ctx, matchScript, lobbyKeys(w.Lobby), w.ID, w.Since.UnixMilli(), milliseconds(ttl), true).Text()
}

// KeepWaiting implements store.Store.
func (s *Store) KeepWaiting(ctx context.Context, w store.Waiter, ttl time.Duration) error {
	return s.runOnKeys(ctx, matchScript, lobbyKeys(w.Lobby), w.ID, w.Since.UnixMilli(), milliseconds(ttl), false).Err()
}

// StopWaiting implements store.Store.
func (s *Store) StopWaiting(ctx context.Context, w store.Waiter) error {
	return s.runOnKeys(ctx, stopWaitingScript, lobbyKeys(w.Lobby), w.ID).Err()
}
