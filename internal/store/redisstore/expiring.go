package redisstore

import (
	"context"
	"time"

	"periscope/internal/store"
)

// Lobbies, leases, counters and keys are small values that Redis expires by itself.

var (
	matchScript       = newScript(lua("match"), idempotent)
	stopWaitingScript = newScript(`
		redis.call('ZREM', KEYS[1], ARGV[1])
		redis.call('HDEL', KEYS[3], ARGV[1])
		return redis.call('ZREM', KEYS[2], ARGV[1])`, idempotent)
	waitingScript = newScript(`
		local live = {}
		for _, id in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
			if #live == tonumber(ARGV[1]) then break end
			if tonumber(redis.call('ZSCORE', KEYS[2], id) or 0) > now() then table.insert(live, id) end
		end
		return live`, idempotent)
	acquireScript = newScript(`
		local holder = redis.call('GET', KEYS[1])
		if holder and holder ~= ARGV[1] then return 0 end
		redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
		return 1`, idempotent)
	releaseScript = newScript(`
		if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
		return 0`, idempotent)
	incrementScript = newScript(`
		if ARGV[1] ~= '0' then redis.call('INCRBY', KEYS[1], ARGV[1]) end
		redis.call('PEXPIRE', KEYS[1], ARGV[2])
		return redis.call('GET', KEYS[1]) or 0`, atMostOnce)
	saveKeyScript   = newScript(`return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])`, idempotent)
	lookUpKeyScript = newScript(`
		return redis.call('GET', KEYS[1]) or redis.call('ZRANGE', KEYS[2], 0, 0)[1] or ''`, idempotent)
)

// Match implements [store.Lobbies].
func (s *Store) Match(ctx context.Context, l store.Listing, ttl time.Duration) (string, error) {
	keys := lobbyKeys(l.Lobby)
	return s.runOnKeys(ctx, matchScript, keys, l.GameID, l.Since.UnixMilli(), milliseconds(ttl), true, l.Ref).Text()
}

// KeepWaiting implements [store.Lobbies].
func (s *Store) KeepWaiting(ctx context.Context, l store.Listing, ttl time.Duration) error {
	keys := lobbyKeys(l.Lobby)
	return s.runOnKeys(ctx, matchScript, keys, l.GameID, l.Since.UnixMilli(), milliseconds(ttl), false, l.Ref).Err()
}

// StopWaiting implements [store.Lobbies].
func (s *Store) StopWaiting(ctx context.Context, lobby, gameID string) error {
	return s.runOnKeys(ctx, stopWaitingScript, lobbyKeys(lobby), gameID).Err()
}

// Waiting implements [store.Lobbies].
func (s *Store) Waiting(ctx context.Context, lobby string, limit int) ([]string, error) {
	return s.runOnKeys(ctx, waitingScript, lobbyKeys(lobby), limit).StringSlice()
}

// AcquireLease implements [store.Leases].
func (s *Store) AcquireLease(ctx context.Context, name, holder string, ttl time.Duration) (bool, error) {
	return s.run(ctx, acquireScript, leaseKey(name), holder, milliseconds(ttl)).Bool()
}

// ReleaseLease implements [store.Leases].
func (s *Store) ReleaseLease(ctx context.Context, name, holder string) error {
	return s.run(ctx, releaseScript, leaseKey(name), holder).Err()
}

// Increment implements [store.Counters].
func (s *Store) Increment(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	return s.run(ctx, incrementScript, counterKey(name), n, milliseconds(ttl)).Int64()
}

// SaveKey implements [store.Keys].
func (s *Store) SaveKey(ctx context.Context, key, value string, ttl time.Duration) error {
	return s.run(ctx, saveKeyScript, requestKey(key), value, milliseconds(ttl)).Err()
}

// LookUpKey implements [store.Keys]. It also reads the keys that release 15873b1 stored,
// each as the only member of a lobby, so that a retry across an upgrade does not join its own game.
func (s *Store) LookUpKey(ctx context.Context, key string) (string, error) {
	return s.runOnKeys(ctx, lookUpKeyScript, []string{requestKey(key), lobbyKeys(key)[0]}).Text()
}

// milliseconds is at least 1, because Redis rejects an expiry of 0.
func milliseconds(d time.Duration) int64 { return max(1, d.Milliseconds()) }
