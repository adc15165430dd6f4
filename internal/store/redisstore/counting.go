package redisstore

import (
	"context"

	"periscope/internal/record"
	"periscope/internal/store"
)

// Two indexes count games for the limits: all games, and each client's
// unfinished ones. On a cluster they are on other shards than a game's record,
// so they change in steps of their own. A step that fails after the record has
// changed is not reported: the entry is put right when the game is next
// extended, or else expires.

var (
	admitScript  = newScript(lua("admit"), idempotent)
	extendScript = newScript(lua("extend"), idempotent)
	removeScript = newScript(`return redis.call('ZREM', KEYS[1], ARGV[1])`, idempotent)
	countScript  = newScript(`return countLive(KEYS[1])`, idempotent)
)

// admit counts a new game, and returns when it expires, on Redis's clock.
func (s *Store) admit(ctx context.Context, g *record.Game) (expires int64, err error) {
	enter := func(key string, limit int, full error) (int64, error) {
		expires, err := s.run(ctx, admitScript, key, g.ID, limit, milliseconds(s.limits.TTL)).Int64()
		if err == nil && expires == 0 {
			err = full
		}
		return expires, err
	}
	// The client comes first, so that one over its limit never holds others' room.
	if expires, err = enter(clientKey(g.Client), s.limits.GamesPerClient, store.ErrClientFull); err != nil {
		return 0, err
	}
	if _, err = enter(s.games.keyOf(g.ID), s.limits.Games/len(s.games), store.ErrFull); err != nil {
		s.uncount(ctx, clientKey(g.Client), g.ID)
	}
	return expires, err
}

// extend passes a record's new expiry, if it has one, on to the indexes.
func (s *Store) extend(ctx context.Context, g *record.Game, expires string) {
	if expires == "" {
		return
	}
	// Adding counts a game that a failover lost, or that a cluster imported.
	s.run(ctx, extendScript, s.games.keyOf(g.ID), g.ID, expires, true)
	if g.Closed() {
		s.uncount(ctx, clientKey(g.Client), g.ID)
	} else {
		// Not adding, as the game may have been closed meanwhile.
		s.run(ctx, extendScript, clientKey(g.Client), g.ID, expires, false)
	}
}

func (s *Store) uncount(ctx context.Context, key, id string) { s.run(ctx, removeScript, key, id) }

// forget takes a game out of both indexes.
func (s *Store) forget(ctx context.Context, g *record.Game) {
	s.uncount(ctx, clientKey(g.Client), g.ID)
	s.uncount(ctx, s.games.keyOf(g.ID), g.ID)
}

// Len implements store.Store.
func (s *Store) Len(ctx context.Context) (int, error) {
	counts, err := gather(s.games, func(key string) (int, error) { return s.run(ctx, countScript, key).Int() })
	total := 0
	for _, n := range counts {
		total += n
	}
	return total, err
}
