package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// Two indexes enforce the limits on games: one of all games, and one of each client's games that are not idle.
// Each has a companion that holds those of its games that may be evicted.
//
// On a cluster they are on other shards than the game's record, so they cannot change atomically with it.
// If an index update fails after the record has changed, the error is ignored: the entry is corrected
// when the game's expiry is next extended, or else it expires.

// maxCandidates bounds the search for a client's oldest closed game.
const maxCandidates = 1000

var (
	admitScript  = newScript(lua("admit"), idempotent)
	extendScript = newScript(lua("extend"), idempotent)
	removeScript = newScript(`return redis.call('ZREM', KEYS[1], ARGV[1])`, idempotent)
	countScript  = newScript(`return countLive(KEYS[1])`, idempotent)
	// expiringScript returns up to ARGV[2] members that expire within ARGV[1] milliseconds, soonest first.
	expiringScript = newScript(`
		return redis.call('ZRANGEBYSCORE', KEYS[1], now(), now() + ARGV[1], 'LIMIT', 0, ARGV[2])`, idempotent)
)

// slack is added to each expiry, so that most uses of a game find enough time left and write nothing.
func (s *Store) slack() time.Duration { return s.shortestLife() / 100 }

// shortestLife is the least time in which an unused game becomes idle or expires.
func (s *Store) shortestLife() time.Duration {
	return min(s.limits.TTL, cmp.Or(s.limits.Idle, s.limits.TTL))
}

// life is how long a game that is used now must be kept.
func (s *Store) life(g *record.Game) time.Duration {
	now := time.Now()
	return s.limits.Expiry(g, now).Sub(now)
}

// idleFor is how long before its expiry a game becomes idle.
func (s *Store) idleFor(g *record.Game) time.Duration {
	if !s.limits.Idles(g) {
		return 0
	}
	return s.limits.TTL - s.limits.Idle
}

// closedName is a game's member in its client's index of closed games. The names sort by time of closing.
func closedName(g *record.Game) string {
	return fmt.Sprintf("%013d %s", max(0, g.TimeOf(g.ClosedAt()).UnixMilli()), g.ID)
}

// admit adds a new game to both indexes, evicting other games if it must and may.
func (s *Store) admit(ctx context.Context, g *record.Game) error {
	life := s.life(g) + s.slack()
	// Check the client first, so that one over its limit never takes up room in the shared index.
	err := s.admitToClient(ctx, g, life-s.idleFor(g))
	if err != nil {
		return err
	}
	if err = s.admitToServer(ctx, g, life); err != nil {
		s.run(ctx, removeScript, clientKey(g.Client), g.ID)
	}
	return err
}

func (s *Store) admitToClient(ctx context.Context, g *record.Game, life time.Duration) error {
	key := clientKey(g.Client)
	for {
		// Read the candidates after each refusal, as a racing request may have evicted some.
		excess, err := s.run(ctx, admitScript, key, g.ID, s.limits.GamesPerClient, milliseconds(life)).Int()
		if err != nil || excess == 0 {
			return err
		}
		within := milliseconds(2 * s.limits.TTL)
		closed, err := s.run(ctx, expiringScript, closedKey(g.Client), within, maxCandidates).StringSlice()
		if err != nil {
			return err
		}
		if len(closed) < min(excess, maxCandidates) {
			return store.ErrClientFull
		}
		oldest := slices.Min(closed)
		_, id, _ := strings.Cut(oldest, " ")
		if err := s.evict(ctx, id, closedKey(g.Client), oldest); err != nil {
			return err
		}
	}
}

func (s *Store) admitToServer(ctx context.Context, g *record.Game, life time.Duration) error {
	key := s.games.keyOf(g.ID)
	for {
		excess, err := s.run(ctx, admitScript, key, g.ID, s.limits.Games/len(s.games), milliseconds(life)).Int()
		if err != nil || excess == 0 {
			return err
		}
		within := (s.limits.TTL - s.shortestLife()).Milliseconds()
		idle, err := s.run(ctx, expiringScript, evictableKey(key), within, 1).StringSlice()
		if err != nil {
			return err
		}
		if len(idle) == 0 {
			return store.ErrFull
		}
		if err := s.evict(ctx, idle[0], evictableKey(key), idle[0]); err != nil {
			return err
		}
	}
}

// evict deletes a game, unless it has stopped being evictable. Either way it removes the member that named it.
func (s *Store) evict(ctx context.Context, id, key, member string) error {
	current, err := s.load(ctx, id, 0)
	if err == nil && store.Evictable(current.game) {
		err = s.Delete(ctx, current.game)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrConflict) {
		return err
	}
	return s.run(ctx, removeScript, key, member).Err()
}

// extend copies a game's new expiry to the indexes. An expiry of 0 means that it has not changed.
// It adds a game that is missing, as one is after being idle, a failover or an import into a cluster.
func (s *Store) extend(ctx context.Context, g *record.Game, expires int64) {
	if expires == 0 {
		return
	}
	countedUntil := expires - s.idleFor(g).Milliseconds()
	s.run(ctx, extendScript, s.games.keyOf(g.ID), g.ID, expires)
	s.run(ctx, extendScript, clientKey(g.Client), g.ID, countedUntil)
	if g.Closed() && store.Evictable(g) {
		s.run(ctx, extendScript, closedKey(g.Client), closedName(g), countedUntil)
	}
	s.offerWhenIdle(ctx, g, expires)
}

// offerWhenIdle lets a full server evict a game once it is idle, if the limits allow that.
func (s *Store) offerWhenIdle(ctx context.Context, g *record.Game, expires int64) {
	if s.limits.Idles(g) && store.Evictable(g) {
		s.run(ctx, extendScript, evictableKey(s.games.keyOf(g.ID)), g.ID, expires)
	}
}

func (s *Store) removeFromIndexes(ctx context.Context, g *record.Game) {
	s.run(ctx, removeScript, clientKey(g.Client), g.ID)
	s.run(ctx, removeScript, s.games.keyOf(g.ID), g.ID)
	if g.Closed() {
		s.run(ctx, removeScript, closedKey(g.Client), closedName(g))
	}
	s.run(ctx, removeScript, evictableKey(s.games.keyOf(g.ID)), g.ID)
}

// Len implements [store.Games].
func (s *Store) Len(ctx context.Context) (int, error) {
	counts, err := gather(s.games, func(key string) (int, error) { return s.run(ctx, countScript, key).Int() })
	total := 0
	for _, n := range counts {
		total += n
	}
	return total, err
}
