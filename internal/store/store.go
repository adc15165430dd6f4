// Package store defines the interface for storing games, and implements it in memory.
package store

import (
	"context"
	"errors"
	"time"

	"periscope/internal/record"
)

// The refusals of a store that is working. Any other error means that it is not.
var (
	ErrNotFound    = errors.New("no such game")
	ErrConflict    = errors.New("the game has changed")
	ErrFull        = errors.New("too many games")
	ErrClientFull  = errors.New("too many unfinished games for one client")
	ErrOutOfMemory = errors.New("the store is out of memory")
)

// ErrForbidden means that the store's user lacks a right that it needs.
var ErrForbidden = errors.New("the store's user lacks a right")

// OverdueRetry is how long a caller of Overdue has a game to itself.
const OverdueRetry = 5 * time.Second

// A Store keeps games for any number of servers.
type Store interface {
	Games
	Lobbies

	// Lease takes or renews the right to make a game's computer moves.
	Lease(ctx context.Context, id, holder string, ttl time.Duration) (held bool, err error)
	// Release gives a lease up, if holder has it.
	Release(ctx context.Context, id, holder string) error
	// Add adds n to a shared count and returns the total. A count is forgotten
	// ttl after it was last added to. Adding 0 takes no room.
	Add(ctx context.Context, name string, n int64, ttl time.Duration) (total int64, err error)

	// Check fails unless the store could take a move now, and tell other servers.
	Check(ctx context.Context) error
	Close() error
}

// Games holds the records. Loading, changing or watching a game keeps it alive;
// it expires when idle, and is never evicted to make room.
type Games interface {
	// Create keeps a new game, or fails with ErrFull or ErrClientFull, or with
	// ErrConflict if there is a game with its id.
	Create(ctx context.Context, d *record.Draft) error
	Load(ctx context.Context, id string) (*record.Game, error)
	// Append keeps the draft's events if the game is still at the draft's base
	// version, and fails with ErrConflict otherwise.
	Append(ctx context.Context, d *record.Draft) error
	Delete(ctx context.Context, g *record.Game) error
	// Watch signals, until stop is called, that a game may have changed or gone.
	// Signals merge, so a watcher loads the game to see what is new.
	Watch(id string) (changed <-chan struct{}, stop func())
	// Overdue returns games whose deadline is now or earlier, without keeping
	// them alive. A game that stays overdue is returned again after OverdueRetry.
	// If part of the store fails, the games of the rest come with the error.
	Overdue(ctx context.Context, now time.Time) ([]*record.Game, error)
	// Len counts the games.
	Len(ctx context.Context) (int, error)
}

// Lobbies list the games that wait for any opponent. A listing only points to a
// game: its seat goes to whoever first appends to it, so a server that dies in
// between loses nothing.
type Lobbies interface {
	// Match returns the id of the oldest game in w's lobby, which stays listed. If
	// there is none, or it is w's own, Match returns "" and lists w for ttl, unless
	// w has no ID. That is one step, so of two racing games only one waits.
	Match(ctx context.Context, w Waiter, ttl time.Duration) (oldest string, err error)
	// KeepWaiting lists w for ttl from now, whether or not it was listed.
	KeepWaiting(ctx context.Context, w Waiter, ttl time.Duration) error
	// StopWaiting takes a game off its lobby's list. It ignores w.Since.
	StopWaiting(ctx context.Context, w Waiter) error
}

// A Waiter is a game's place in a lobby.
type Waiter struct {
	// Lobby is any text that games share if they suit the same opponents.
	Lobby, ID string
	// Since orders a lobby, to the millisecond.
	Since time.Time
}

// Limits bound a store. A zero count is no limit.
type Limits struct {
	// Games counts finished games too, until they expire or are deleted.
	Games int
	// GamesPerClient counts only games that are not closed.
	GamesPerClient int
	// TTL is how long a game may be idle.
	TTL time.Duration
	// Deadline, if set, says when a game's clock runs out, or zero if none runs.
	Deadline func(*record.Game) time.Time
}

// DeadlineOf returns g's deadline, or zero if it has none.
func (l Limits) DeadlineOf(g *record.Game) time.Time {
	if l.Deadline == nil {
		return time.Time{}
	}
	return l.Deadline(g)
}
