// Package filestore keeps one server's games in a SQLite file, and the recently used ones in memory too.
// Start with schema.sql and games.go. Lobbies and leases stay in memory, as their holders renew them.
//
// A call returns only after its transaction has been written to SQLite's write-ahead log, so killing
// the process loses nothing. With synchronous=NORMAL a power cut cannot corrupt the file, but it can undo
// the transactions since the log was last synced (https://sqlite.org/pragma.html#pragma_synchronous).
// The store therefore syncs the log itself, twice a second.
//
// bbolt builds far sooner than SQLite, but must sync every commit to survive a power cut, which takes about five
// times the CPU. Of the two SQLite ports, which are equally fast, this one builds a little sooner than modernc's.
package filestore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/internal/store"
	"periscope/internal/store/memstore"
)

const (
	// cachedGames is how many games stay in memory. Any other is replayed from the file when it is next used.
	cachedGames  = 10_000
	syncInterval = 500 * time.Millisecond
	// queuedJobs is also the most jobs in one transaction.
	queuedJobs = 256
)

// A Store implements [store.Store].
type Store struct {
	memstore.Lobbies
	memstore.Leases

	watchers store.Watchers
	limits   store.Limits
	logger   *slog.Logger
	path     string
	opened   time.Time
	// cache holds only what has been committed. Only the writer adds to it and removes from it.
	cache *lru.Cache[string, entry]

	jobs chan *job
	// log is the write-ahead log, opened a second time so that syncing it blocks no transaction.
	log *os.File
	// unsynced is set by a write, and failed by a write or sync that went wrong.
	unsynced, failed atomic.Bool

	stop  context.CancelFunc
	tasks sync.WaitGroup
	// closed is closed once the writer has ended, and closeErr is set by then.
	closed   chan struct{}
	closeErr error
}

// Open opens or creates the file at path, and holds it until Close. It fails with [ErrInUse] if another
// store has it. A file that is damaged, newer or unwritable is refused, and left as it was.
func Open(path string, limits store.Limits, logger *slog.Logger) (*Store, error) {
	db, log, err := openFile(path, logger)
	if err != nil {
		return nil, fmt.Errorf("cannot keep games in %s: %w", path, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{
		limits: limits, logger: logger, path: path, opened: time.Now(), log: log,
		jobs: make(chan *job, queuedJobs), stop: stop, closed: make(chan struct{}),
	}
	s.cache, _ = lru.New[string, entry](cachedGames) // Only a size under 1 fails.
	tx := &transaction{database: db, store: s, changed: map[string]entry{}}
	tx.games = db.integer(`SELECT count(*) FROM games`)
	tx.lastPosition = db.integer(`SELECT max(position) FROM lists`)
	logger.Info("keeping games in a file", "path", path, "games", tx.games)
	go s.write(ctx, tx)
	s.every(ctx, syncInterval, s.syncLog)
	s.every(ctx, min(time.Second, s.shortestWait()/10), s.expire)
	s.every(ctx, s.shortestWait()/4, s.useWatched)
	return s, nil
}

// every runs a task in the background at an interval, until ctx ends.
func (s *Store) every(ctx context.Context, interval time.Duration, task func() error) {
	s.tasks.Go(func() {
		ticker := time.NewTicker(max(interval, time.Millisecond))
		defer ticker.Stop()
		for failing := false; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			err := task()
			if err != nil && !failing && ctx.Err() == nil {
				s.logger.Error("the store failed", "error", err)
			}
			failing = err != nil
		}
	})
}

func (s *Store) syncLog() error {
	if !s.unsynced.Swap(false) {
		return nil
	}
	err := s.log.Sync()
	if err != nil {
		s.unsynced.Store(true)
		s.failed.Store(true)
	}
	return err
}

// largeProbe repeats a random text to about 100 kB, which is more than any move writes.
const largeProbe = 4000

// Check implements [store.Store]. It makes a real write, as nothing else shows that a disk is full.
func (s *Store) Check(ctx context.Context) error {
	if !s.failed.Load() {
		return s.SaveKey(ctx, "probe", rand.Text(), time.Minute)
	}
	// A nearly full disk may take a small write and still refuse a move.
	if err := s.SaveKey(ctx, "probe", strings.Repeat(rand.Text(), largeProbe), time.Minute); err != nil {
		return err
	}
	s.failed.Store(false)
	return s.syncLog()
}

// Close moves the log's changes into the file, so that the file alone is a whole copy.
func (s *Store) Close() error {
	s.stop()
	s.tasks.Wait()
	<-s.closed
	return s.closeErr
}

var errClosed = errors.New("the store is closed")
