package filestore

import (
	"context"
	"fmt"
	"math"
	"time"

	"periscope/internal/record"
	"periscope/internal/record/codec"
	"periscope/internal/store"
)

// An entry is a game, with the columns of its row that do not follow from the record.
type entry struct {
	game                   *record.Game
	number, used, reminder int64
}

// lineKey returns the key of the line that leads a game to a version.
func lineKey(number int64, version int) int64 { return number<<20 + int64(version) }

// Create implements [store.Games].
func (s *Store) Create(_ context.Context, d *record.Draft) error {
	header, commit := codec.Header(d.Header), codec.Commit(d)
	return s.do(func(tx *transaction) error {
		if tx.integer(`SELECT 1 FROM games WHERE id = ?`, d.ID) == 1 {
			return store.ErrConflict
		}
		if err := tx.makeRoom(d.Client); err != nil {
			return err
		}
		e := entry{game: d.Game, number: tx.integer(`SELECT max(number) FROM games`) + 1}
		e.used, e.reminder = tx.useTime(), deadlineOf(d.Game)
		tx.save(e)
		tx.games++
		tx.addLine(e.number, 0, header)
		if len(d.Events) > 0 {
			tx.addLine(e.number, d.Version(), commit)
		}
		tx.relist(e.number, nil, store.ListsOf(d.Game))
		return nil
	})
}

// Load implements [store.Games].
func (s *Store) Load(_ context.Context, id string) (*record.Game, error) {
	if e, cached := s.cache.Get(id); cached && time.Now().UnixMilli() < e.used {
		return e.game, nil
	}
	var loaded *record.Game
	err := s.do(func(tx *transaction) error {
		e, err := tx.find(id)
		if err == nil && tx.now.UnixMilli() >= e.used {
			e.used = tx.useTime()
			tx.save(e)
		}
		loaded = e.game
		return err
	})
	if err != nil && s.failed.Load() {
		// The use could not be recorded, but the game may still be readable.
		return query(s, func(tx *transaction) (*record.Game, error) {
			e, err := tx.find(id)
			return e.game, err
		})
	}
	return loaded, err
}

// Append implements [store.Games].
func (s *Store) Append(_ context.Context, d *record.Draft) error {
	commit := codec.Commit(d)
	return s.do(func(tx *transaction) error {
		e, err := tx.find(d.ID)
		switch {
		case err != nil:
			return err
		case e.game.Version() != d.Base():
			return store.ErrConflict
		case len(d.Events) == 0:
			return nil
		}
		tx.addLine(e.number, d.Version(), commit)
		tx.advance(e, d.Game)
		return nil
	})
}

// advance replaces an entry's game with a later version. Most moves leave the game's row as it is.
func (tx *transaction) advance(e entry, next *record.Game) {
	before := e.game
	e.game = next
	tx.changed[next.ID] = e
	relisted := store.ChangesLists(before, next)
	if relisted {
		tx.relist(e.number, store.ListsOf(before), store.ListsOf(next))
	}
	deadline := deadlineOf(next)
	// A later deadline leaves the reminder as it is, and Overdue moves it when it comes due.
	dueSooner := deadline != 0 && (e.reminder == 0 || deadline < e.reminder)
	if dueSooner || next.Closed() {
		e.reminder = deadline
	}
	statusChanged := statusOf(before) != statusOf(next)
	if dueSooner || statusChanged || tx.now.UnixMilli() >= e.used {
		e.used = tx.useTime()
		tx.save(e)
	}
}

// Delete implements [store.Games].
func (s *Store) Delete(_ context.Context, g *record.Game) error {
	return s.do(func(tx *transaction) error {
		e, err := tx.find(g.ID)
		if err != nil {
			return err
		}
		if e.game.Joined() != g.Joined() {
			return store.ErrConflict
		}
		tx.remove(g.ID)
		return nil
	})
}

// Watch implements [store.Games].
func (s *Store) Watch(id string) (changed <-chan struct{}, stop func()) {
	changed, unwatch := s.watchers.Watch(id)
	return changed, func() {
		// The idle time starts when the watcher leaves.
		_, _ = s.Load(context.Background(), id)
		unwatch()
	}
}

// Len implements [store.Games].
func (s *Store) Len(context.Context) (int, error) {
	return query(s, func(tx *transaction) (int, error) { return int(tx.games), nil })
}

// find returns a game that has not expired.
func (tx *transaction) find(id string) (entry, error) {
	e, err := tx.read(id)
	if err == nil && tx.expired(e) {
		return entry{}, store.ErrNotFound
	}
	return e, err
}

// read returns a game as this transaction has left it.
func (tx *transaction) read(id string) (entry, error) {
	if e, changed := tx.changed[id]; changed {
		if e.game == nil {
			return e, store.ErrNotFound
		}
		return e, nil
	}
	e, cached := tx.store.cache.Peek(id)
	if cached {
		return e, nil
	}
	for row := range tx.rows(`SELECT number, used, reminder FROM games WHERE id = ?`, id) {
		e = entry{number: row.ColumnInt64(0), used: row.ColumnInt64(1), reminder: row.ColumnInt64(2)}
	}
	if e.number == 0 {
		return e, store.ErrNotFound
	}
	lines := tx.texts(`SELECT line FROM lines WHERE key >= ? AND key < ? ORDER BY key`,
		lineKey(e.number, 0), lineKey(e.number+1, 0))
	if tx.err != nil {
		return entry{}, tx.err
	}
	var err error
	if e.game, err = codec.Read(nil, lines); err != nil {
		return entry{}, fmt.Errorf("game %s: %w", id, err)
	}
	// This transaction has not changed the game, so what was read is committed.
	tx.store.cache.Add(id, e)
	return e, nil
}

// A status is what a game's row repeats from its record, for the limits.
type status struct {
	canIdle, evictable bool
	closed             int64
}

func statusOf(g *record.Game) status {
	s := status{canIdle: store.CanIdle(g), evictable: store.Evictable(g)}
	if g.Closed() {
		s.closed = g.TimeOf(g.ClosedAt()).UnixMilli()
	}
	return s
}

// save writes a game's row.
func (tx *transaction) save(e entry) {
	status := statusOf(e.game)
	idleSince := int64(math.MaxInt64)
	if status.canIdle {
		idleSince = e.used
	}
	tx.exec(`INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT (number) DO UPDATE SET used = ?4, idle_since = ?5, evictable = ?6, closed = ?7, reminder = ?8`,
		e.number, e.game.ID, e.game.Client, e.used, idleSince, status.evictable, status.closed, e.reminder)
	tx.changed[e.game.ID] = e
}

func (tx *transaction) addLine(number int64, version int, line string) {
	tx.exec(`INSERT INTO lines VALUES (?, ?)`, lineKey(number, version), line)
}

// remove deletes a game that exists. It does not read the record, which may be damaged.
func (tx *transaction) remove(id string) {
	number := tx.integer(`SELECT number FROM games WHERE id = ?`, id)
	tx.exec(`DELETE FROM games WHERE number = ?`, number)
	tx.exec(`DELETE FROM lines WHERE key >= ? AND key < ?`, lineKey(number, 0), lineKey(number+1, 0))
	tx.exec(`DELETE FROM lists WHERE game = ?`, number)
	tx.changed[id] = entry{}
	tx.games--
}
