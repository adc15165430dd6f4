package filestore

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/ncruces/go-sqlite3"

	"periscope/internal/store"
)

// One goroutine, the writer, does all the work on the file. It runs the jobs that are waiting in one
// transaction (a group commit), because a commit costs several times as much as adding a move to it.

type job struct {
	run func(*transaction) error
	err error
	// done is closed once err is set.
	done chan struct{}
}

// A transaction is the writer's state.
type transaction struct {
	*database
	store *Store
	now   time.Time
	// changed holds the games that this transaction has changed, or removed (the zero entry).
	// They reach the cache only after the commit, so that nobody sees a move that a crash could undo.
	changed map[string]entry
	// games counts the rows of that table, and lastPosition is the highest in any list.
	games, lastPosition int64
}

// do runs a job in a transaction, and waits for the commit. A job may refuse only before it has written
// anything. It must be repeatable, because it is run again if a job that shares its transaction fails.
func (s *Store) do(run func(*transaction) error) error {
	j := &job{run: run, done: make(chan struct{})}
	select {
	case s.jobs <- j:
	case <-s.closed:
	}
	select {
	case <-j.done:
		return j.err
	case <-s.closed:
		return errClosed
	}
}

// query is do for a job with a result.
func query[T any](s *Store, run func(*transaction) (T, error)) (result T, err error) {
	err = s.do(func(tx *transaction) (err error) {
		result, err = run(tx)
		return err
	})
	if err != nil {
		return *new(T), err
	}
	return result, nil
}

// write runs jobs until ctx ends, and then closes the file.
func (s *Store) write(ctx context.Context, tx *transaction) {
	defer close(s.closed)
	var batch []*job
	for {
		select {
		case <-ctx.Done():
			s.closeErr = errors.Join(s.log.Sync(), s.log.Close(), tx.close())
			return
		case first := <-s.jobs:
			batch = append(batch[:0], first)
		}
		// Let the requests that are ready to run add their jobs. On an idle server this returns at once.
		runtime.Gosched()
		for range len(s.jobs) {
			batch = append(batch, <-s.jobs)
		}
		if !tx.commit(batch) && len(batch) > 1 {
			// Try each alone, so that games can still be read when the disk is full.
			for i := range batch {
				tx.commit(batch[i : i+1])
			}
		}
		for _, j := range batch {
			close(j.done)
		}
	}
}

// commit runs jobs as one transaction, and reports whether it was committed.
func (tx *transaction) commit(batch []*job) bool {
	defer clear(tx.changed)
	s := tx.store
	games, writes := tx.games, tx.conn.TotalChanges()
	tx.now = time.Now()
	tx.exec("BEGIN")
	for _, j := range batch {
		j.err = j.run(tx)
	}
	tx.exec("COMMIT")
	if tx.err != nil {
		tx.games = games
		err := tx.fail()
		for _, j := range batch {
			j.err = err
		}
		return false
	}
	if tx.conn.TotalChanges() != writes {
		s.unsynced.Store(true)
	}
	for id, e := range tx.changed {
		if e.game == nil {
			s.cache.Remove(id)
		} else {
			s.cache.Add(id, e)
		}
		s.watchers.Notify(id)
	}
	return true
}

// fail rolls back, and describes the cause.
func (tx *transaction) fail() error {
	tx.store.failed.Store(true)
	err := fmt.Errorf("%s: %w", tx.store.path, tx.rollBack())
	// The log may be unable to grow. If the file can take its pages, the log's space is used again.
	_, _, _ = tx.conn.WALCheckpoint("main", sqlite3.CHECKPOINT_PASSIVE)
	if errors.Is(err, sqlite3.FULL) {
		return fmt.Errorf("%w: %w", store.ErrOutOfMemory, err)
	}
	return err
}
