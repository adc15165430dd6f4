// Package store defines the interface for storing games, and implements it in memory.
package store

import (
	"context"
	"errors"
	"time"

	"periscope/api/internal/record"
)

// The refusals of a store that is working. Any other error means that it is not.
var (
	ErrNotFound   = errors.New("no such game")
	ErrConflict   = errors.New("the game has changed")
	ErrFull       = errors.New("too many games")
	ErrClientFull = errors.New("too many unfinished games for one client")
)

// A Store keeps games for any number of servers. Loading or changing a game
// keeps it alive; it expires when idle, and is never evicted to make room.
type Store interface {
	// Create keeps a new game, or fails with ErrFull or ErrClientFull.
	Create(ctx context.Context, d *record.Draft) error
	Load(ctx context.Context, id string) (*record.Game, error)
	// Append keeps the draft's events if the game is still at the draft's base
	// version, and fails with ErrConflict otherwise.
	Append(ctx context.Context, d *record.Draft) error
	Delete(ctx context.Context, g *record.Game) error
	// Watch signals, until stop is called, that a game may have changed or gone.
	// Signals merge, so a watcher loads the game to see what is new.
	Watch(id string) (changed <-chan struct{}, stop func())

	// Lease takes or renews the right to make a game's computer moves.
	Lease(ctx context.Context, id, holder string, ttl time.Duration) (held bool, err error)
	// Release gives a lease up, if holder has it.
	Release(ctx context.Context, id, holder string) error
	// Add adds n to a shared count and returns the total. A count is forgotten
	// ttl after it was last added to.
	Add(ctx context.Context, name string, n int64, ttl time.Duration) (total int64, err error)

	// Len counts the games. As it needs an answer, it also proves the store works.
	Len(ctx context.Context) (int, error)
	Close() error
}

// Limits bound a store. A zero count is no limit.
type Limits struct {
	// Games counts finished games too, until they expire or are deleted.
	Games int
	// GamesPerClient counts only games that are not closed.
	GamesPerClient int
	// TTL is how long a game may be idle.
	TTL time.Duration
}
