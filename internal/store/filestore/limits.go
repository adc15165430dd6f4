package filestore

import (
	"context"
	"math"
	"time"

	"periscope/internal/store"
)

// sweepBatch bounds the rows that one background job handles, so that it holds up no move for long.
const sweepBatch int64 = 50

// shortestWait is the least time for which a game must be unused before anything happens to it.
func (s *Store) shortestWait() time.Duration {
	if s.limits.Idle > 0 {
		return min(s.limits.TTL, s.limits.Idle)
	}
	return s.limits.TTL
}

// useTime is the time to record for a use. It is up to a minute ahead, so the uses until then write nothing.
func (tx *transaction) useTime() int64 {
	return tx.now.Add(min(time.Minute, tx.store.shortestWait()/100)).UnixMilli() + 1
}

// makeRoom deletes what the limits allow and a client's new game needs, or else refuses and deletes nothing.
func (tx *transaction) makeRoom(client string) error {
	limits := tx.store.limits
	idleBefore := int64(math.MinInt64)
	if limits.Idle > 0 {
		idleBefore = tx.now.Add(-limits.Idle).UnixMilli()
	}
	const share = ` FROM games WHERE client = ? AND idle_since > ?`
	var evicted string
	switch {
	case limits.GamesPerClient > 0 &&
		tx.integer(`SELECT count(*)`+share, client, idleBefore) >= int64(limits.GamesPerClient):
		evicted = tx.text(`SELECT id`+share+` AND evictable AND closed ORDER BY closed, number`, client, idleBefore)
		if evicted == "" {
			return store.ErrClientFull
		}
	case limits.Games > 0 && tx.games >= int64(limits.Games):
		evicted = tx.text(`SELECT id FROM games WHERE evictable AND idle_since <= ? ORDER BY idle_since`, idleBefore)
		if evicted == "" {
			return store.ErrFull
		}
	default:
		return nil
	}
	tx.remove(evicted)
	return nil
}

// expiry is when a game expires. Opening the file counts as using each game whose clock is running,
// so that however long the server was down, the game can be given that time back.
func (s *Store) expiry(e entry) time.Time {
	used := time.UnixMilli(e.used)
	if used.Before(s.opened) && !e.game.Deadline().IsZero() {
		used = s.opened
	}
	return s.limits.Expiry(e.game, used)
}

func (tx *transaction) expired(e entry) bool {
	return !tx.now.Before(tx.store.expiry(e)) && !tx.store.watchers.IsWatched(e.game.ID)
}

// expire deletes the games, counters and keys that have expired. SQLite uses their pages again.
func (s *Store) expire() error {
	for {
		more, err := query(s, func(tx *transaction) (bool, error) {
			moreGames, moreValues := tx.expireGames(), tx.expireValues()
			return moreGames || moreValues, nil
		})
		if !more {
			return err
		}
	}
}

func (tx *transaction) expireGames() (more bool) {
	s := tx.store
	unusedSince := tx.now.Add(-s.limits.TTL).UnixMilli()
	unused := tx.texts(`SELECT id FROM games WHERE used < ? ORDER BY used LIMIT ?`, unusedSince, sweepBatch)
	for _, id := range unused {
		e, err := tx.read(id)
		if err != nil || tx.expired(e) {
			tx.remove(id)
			continue
		}
		// A clock or a watcher keeps it. Record that as a use, or it would come up in every sweep.
		e.used = s.expiry(e).Add(-s.limits.TTL).UnixMilli()
		if s.watchers.IsWatched(id) {
			e.used = max(e.used, tx.useTime())
		}
		tx.save(e)
	}
	return len(unused) == int(sweepBatch)
}

// useWatched keeps the watched games from becoming idle.
func (s *Store) useWatched() error {
	for _, id := range s.watchers.Watched() {
		_, _ = s.Load(context.Background(), id) // A game's watchers meet any error themselves.
	}
	return nil
}
