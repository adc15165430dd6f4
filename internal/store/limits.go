package store

import (
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// Limits bound the games in a store.
type Limits struct {
	// Games counts every game. At the limit, Create deletes the [Evictable] game that has been idle
	// longest, and fails with ErrFull if none is idle. Zero is no limit.
	Games int
	// GamesPerClient counts a client's games that are not idle, finished or not. At the limit, Create
	// deletes the one that closed first among those that are [Evictable], and fails with ErrClientFull
	// if there is none. Zero is no limit.
	GamesPerClient int
	// TTL is how long a game is kept after its last use, or after its deadline if that is later.
	TTL time.Duration
	// Idle is how long after its last use a game that [CanIdle] becomes idle. Zero is never.
	Idle time.Duration
}

// Expiry returns when a game expires, unless it is used again.
func (l Limits) Expiry(g *record.Game, lastUse time.Time) time.Time {
	if deadline := g.Deadline(); deadline.After(lastUse) {
		return deadline.Add(l.TTL)
	}
	return lastUse.Add(l.TTL)
}

// CanIdle reports whether a game is finished or has no clock. People may be silent for days in any other.
func CanIdle(g *record.Game) bool { return g.MoveSeconds == 0 || g.State.Phase == engine.Finished }

// Idles reports whether a game that nobody uses becomes idle before it expires.
func (l Limits) Idles(g *record.Game) bool { return 0 < l.Idle && l.Idle < l.TTL && CanIdle(g) }

// Evictable reports whether a game may be deleted to make room. One may not if its result matters
// to someone besides its creator: a second person, or the holder of the API key.
func Evictable(g *record.Game) bool { return !g.Keyed && !g.Joined() }
