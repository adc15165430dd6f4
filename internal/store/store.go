// Package store defines what a server keeps between requests, as one small interface for each job.
// Start with [Games].
//
// The back ends are in the folders below: memstore and filestore for one process, and redisstore for many.
// A new one must pass the suite in storetest. It can embed [Watchers], and memstore's parts for
// whatever it need not persist.
package store

import (
	"context"
	"errors"
	"time"

	"periscope/internal/record"
)

// A working store refuses an operation with one of these errors, and changes nothing.
var (
	ErrNotFound   = errors.New("no such game")
	ErrConflict   = errors.New("the game has changed")
	ErrFull       = errors.New("too many games")
	ErrClientFull = errors.New("too many games for one client")
)

// Any other error means that the store has failed. These two causes are reported to clients.
var (
	ErrOutOfMemory = errors.New("the store is out of memory")
	ErrForbidden   = errors.New("the store's user lacks a permission")
)

// A Store is a whole back end. It is safe for concurrent use, by every server that shares it.
type Store interface {
	Games
	Deadlines
	Lists
	Lobbies
	Leases
	Counters
	Keys

	// Check fails unless the store could accept a move now, and notify the other servers of it.
	Check(ctx context.Context) error
	Close() error
}

// Games stores each game's record. Loading, changing and watching a game count as using it.
// [Limits] says when a game expires, and when it is deleted to make room.
type Games interface {
	// Create stores a new game. It fails with ErrFull, ErrClientFull, or ErrConflict if the id is taken.
	Create(ctx context.Context, d *record.Draft) error
	// Load returns the latest version of a game, which the caller must not modify.
	Load(ctx context.Context, id string) (*record.Game, error)
	// Append stores all of a draft's events, or fails with ErrConflict if the game has changed
	// since the draft was made.
	Append(ctx context.Context, d *record.Draft) error
	// Delete fails with ErrConflict if a guest has joined since g was loaded.
	Delete(ctx context.Context, g *record.Game) error
	// Watch signals that a game may have changed or been deleted, until stop is called.
	// Signals are coalesced, so the watcher must load the game to see what is new.
	Watch(id string) (changed <-chan struct{}, stop func())
	// Len returns the number of games.
	Len(ctx context.Context) (int, error)
}

// OverdueRetry is how long Overdue withholds a game from other callers after returning it.
const OverdueRetry = 5 * time.Second

// Deadlines indexes games by [record.Game.Deadline]. Create, Append and Delete update the index.
type Deadlines interface {
	// Overdue returns the games whose deadline is now or earlier. This does not count as using them.
	// If part of the store fails, it returns the games of the other parts along with the error.
	Overdue(ctx context.Context, now time.Time) ([]*record.Game, error)
}

// Lobbies list the games that are waiting for any opponent. A listing reserves nothing: the seat
// goes to whoever first appends a join event, so a server that dies after a match loses no game.
type Lobbies interface {
	// Match returns the id of the oldest game in l's lobby, and leaves it listed. If there is none,
	// or it is l's own game, Match returns "" and lists l for ttl, unless l.GameID is empty.
	// It passes over other games with l's Ref. It is atomic, so only one of two racing games ends up waiting.
	Match(ctx context.Context, l Listing, ttl time.Duration) (gameID string, err error)
	// KeepWaiting lists l for ttl from now, whether or not it was listed before.
	KeepWaiting(ctx context.Context, l Listing, ttl time.Duration) error
	// StopWaiting removes a game from a lobby.
	StopWaiting(ctx context.Context, lobby, gameID string) error
	// Waiting returns the ids of up to limit games in a lobby, oldest first.
	Waiting(ctx context.Context, lobby string, limit int) (gameIDs []string, err error)
}

// A Listing is a waiting game's entry in a lobby.
type Listing struct {
	// Lobby is any text. Games with the same text can be matched.
	Lobby  string
	GameID string
	// Ref is the creator's, or empty.
	Ref string
	// Since is when the game began to wait. It orders the lobby, to the millisecond.
	Since time.Time
}

// Leases are locks that expire, so that a server that dies does not hold one for ever.
type Leases interface {
	// AcquireLease takes or renews a lease for ttl. It returns false if another holder has it.
	AcquireLease(ctx context.Context, name, holder string, ttl time.Duration) (acquired bool, err error)
	// ReleaseLease ends a lease, if holder has it.
	ReleaseLease(ctx context.Context, name, holder string) error
}

// Counters count usage against quotas.
type Counters interface {
	// Increment adds n to a counter, returns the total, and keeps the counter for ttl from now.
	// Adding 0 reads a counter without creating it.
	Increment(ctx context.Context, name string, n int64, ttl time.Duration) (total int64, err error)
}

// Keys keep short texts for a time: which game a create request was given, when a person was last seen,
// the servers' heartbeat, and so on. A move's idempotency key is not here: it is stored with the move's event.
type Keys interface {
	// SaveKey maps a key to a value for ttl, replacing any earlier value.
	SaveKey(ctx context.Context, key, value string, ttl time.Duration) error
	// LookUpKey returns the value saved under a key, or "" if there is none.
	LookUpKey(ctx context.Context, key string) (value string, err error)
}
