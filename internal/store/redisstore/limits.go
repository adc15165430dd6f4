package redisstore

import (
	"context"

	"periscope/internal/record"
	"periscope/internal/store"
)

// Two indexes enforce the limits on games: one of all games, and one of each client's unfinished games.
// On a cluster they are on other shards than the game's record, so they cannot change atomically with it.
// If an index update fails after the record has changed, the error is ignored: the entry is corrected
// when the game's expiry is next extended, or else it expires.

var (
	admitScript  = newScript(lua("admit"), idempotent)
	extendScript = newScript(lua("extend"), idempotent)
	removeScript = newScript(`return redis.call('ZREM', KEYS[1], ARGV[1])`, idempotent)
	countScript  = newScript(`return countLive(KEYS[1])`, idempotent)
)

// admit adds a new game to both indexes, if they have room. It returns the game's expiry, on Redis's clock.
func (s *Store) admit(ctx context.Context, g *record.Game) (expires int64, err error) {
	add := func(key string, limit int, errFull error) (int64, error) {
		expires, err := s.run(ctx, admitScript, key, g.ID, limit, milliseconds(s.limits.TTL)).Int64()
		if err == nil && expires == 0 {
			err = errFull
		}
		return expires, err
	}
	// Check the client first, so that one over its limit never takes up room in the shared index.
	if expires, err = add(clientKey(g.Client), s.limits.GamesPerClient, store.ErrClientFull); err != nil {
		return 0, err
	}
	if _, err = add(s.games.keyOf(g.ID), s.limits.Games/len(s.games), store.ErrFull); err != nil {
		s.removeFromClient(ctx, g)
	}
	return expires, err
}

// extend copies a game's new expiry to the indexes. An empty expiry means that it has not changed.
func (s *Store) extend(ctx context.Context, g *record.Game, expires string) {
	if expires == "" {
		return
	}
	// Add the game if it is missing, as it is after a failover or an import into a cluster.
	s.run(ctx, extendScript, s.games.keyOf(g.ID), g.ID, expires, true)
	if g.Closed() {
		s.removeFromClient(ctx, g)
	} else {
		// Do not add it here: another server may have just closed the game and removed it.
		s.run(ctx, extendScript, clientKey(g.Client), g.ID, expires, false)
	}
}

func (s *Store) removeFromClient(ctx context.Context, g *record.Game) {
	s.run(ctx, removeScript, clientKey(g.Client), g.ID)
}

func (s *Store) removeFromIndexes(ctx context.Context, g *record.Game) {
	s.removeFromClient(ctx, g)
	s.run(ctx, removeScript, s.games.keyOf(g.ID), g.ID)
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
