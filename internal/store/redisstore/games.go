package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"periscope/internal/record"
	"periscope/internal/record/codec"
	"periscope/internal/store"
)

var (
	createScript = newScript(lua("create"), idempotent)
	loadScript   = newScript(lua("load"), idempotent)
	appendScript = newScript(lua("append"), idempotent)
	deleteScript = newScript(lua("delete"), atMostOnce)
)

// A snapshot is a cached game: the result of replaying the first lines of its record.
// Every line is unique, so Redis can check from the last one that the record still starts with them.
type snapshot struct {
	game     *record.Game
	lines    int
	lastLine string
}

// Create implements [store.Games]. The game is counted before it is written, so
// that no server ever sees a game that a limit then refuses.
func (s *Store) Create(ctx context.Context, d *record.Draft) error {
	if err := s.admit(ctx, d.Game); err != nil {
		return err
	}
	created := snapshot{d.Game, 1, codec.Header(d.Header)}
	args := []any{milliseconds(s.life(d.Game) + s.slack()), created.lastLine}
	if len(d.Events) > 0 {
		created = snapshot{d.Game, 2, codec.Commit(d)}
		args = append(args, created.lastLine)
	}
	expires, err := s.write(ctx, createScript, d.ID, args...)
	switch {
	case errors.Is(err, store.ErrConflict):
		return cmp.Or(s.reindex(ctx, d.ID, expires), err)
	case err != nil:
		s.removeFromIndexes(ctx, d.Game)
		return err
	}
	s.cache.Add(d.ID, created)
	s.offerWhenIdle(ctx, d.Game, expires)
	return s.announce(ctx, d.Game)
}

// write runs a script that changes a record. It returns the record's expiry, or 0 if that has not changed.
func (s *Store) write(ctx context.Context, script script, id string, args ...any) (expires int64, _ error) {
	reply, err := s.run(ctx, script, gameKey(id), args...).StringSlice()
	if err != nil {
		return 0, err
	}
	return parseExpiry(reply[1]), statusError(reply[0], nil)
}

// parseExpiry reads a script's time in Unix milliseconds. It returns 0 for "".
func parseExpiry(text string) int64 {
	expires, _ := strconv.ParseInt(text, 10, 64)
	return expires
}

// announce adds a new game to the deadlines and the lists.
func (s *Store) announce(ctx context.Context, g *record.Game) error {
	return cmp.Or(s.schedule(ctx, g, g.Version()-1), s.updateLists(ctx, g, s.life(g), ""))
}

// reindex repairs the indexes after an attempt to create a game that exists. That attempt has counted
// the game as new, and the first creator may have died before it announced the game.
func (s *Store) reindex(ctx context.Context, id string, expires int64) error {
	g, err := s.Load(ctx, id)
	if err != nil {
		return err
	}
	s.extend(ctx, g, expires)
	return s.announce(ctx, g)
}

// Load implements [store.Games].
func (s *Store) Load(ctx context.Context, id string) (*record.Game, error) {
	current, err := s.load(ctx, id, s.limits.TTL)
	return current.game, err
}

// load fetches the lines of a game that the cache lacks. It extends the game's expiry to at least ttl.
func (s *Store) load(ctx context.Context, id string, ttl time.Duration) (snapshot, error) {
	current, _ := s.cache.Get(id)
	args := []any{ttl.Milliseconds(), current.lines, current.lastLine, s.slack().Milliseconds()}
	reply, err := s.run(ctx, loadScript, gameKey(id), args...).StringSlice()
	if err != nil {
		return snapshot{}, err
	}
	if len(reply) == 0 {
		s.cache.Remove(id)
		return snapshot{}, store.ErrNotFound
	}
	skipped, expires, lines := reply[0], reply[1], reply[2:]
	if skipped == "0" {
		current = snapshot{} // Nothing was cached, or the cache no longer matches the record.
	}
	if len(lines) > 0 {
		g, err := codec.Read(current.game, lines)
		if err != nil {
			return snapshot{}, fmt.Errorf("game %s: %w", id, err)
		}
		current = snapshot{g, current.lines + len(lines), lines[len(lines)-1]}
		s.cache.Add(id, current)
	}
	s.extend(ctx, current.game, parseExpiry(expires))
	return current, nil
}

// Append implements [store.Games]. After an error other than ErrNotFound or ErrConflict,
// the events may or may not have been stored.
func (s *Store) Append(ctx context.Context, d *record.Draft) error {
	base, _ := s.cache.Get(d.ID)
	next := replay(d, base.game)
	if next == nil {
		var err error
		if base, err = s.load(ctx, d.ID, s.limits.TTL); err != nil {
			return err
		}
		if next = replay(d, base.game); next == nil {
			return store.ErrConflict
		}
	}
	if len(d.Events) == 0 {
		return nil
	}
	if err := s.scheduleAhead(ctx, base.game, next); err != nil {
		return err
	}
	changesLists := store.ChangesLists(base.game, next)
	if changesLists {
		if err := s.remindToList(ctx, base.game); err != nil {
			return err
		}
	}
	line, life := codec.Commit(d), s.life(next)
	changesShare := next.Closed() != base.game.Closed() || store.CanIdle(next) != store.CanIdle(base.game)
	expires, err := s.write(ctx, appendScript, d.ID,
		life.Milliseconds(), base.lines, base.lastLine, line, channel, d.ID, s.slack().Milliseconds(), changesShare)
	if err != nil {
		return err
	}
	s.cache.Add(d.ID, snapshot{next, base.lines + 1, line})
	s.extend(ctx, next, expires)
	if changesLists {
		// If this fails, the reminder remains.
		_ = s.updateLists(ctx, next, life, reminderName(d.ID, d.Base()))
	}
	return nil
}

// replay applies d's events to base. It returns nil if d was drafted from a different game state.
// Comparing versions is not enough: after Redis loses moves, other moves can reach the same version.
func replay(d *record.Draft, base *record.Game) *record.Game {
	if base == nil || base.Version() != d.Base() {
		return nil
	}
	next := base.Draft()
	for _, e := range d.Events {
		if next.Add(e) != nil {
			return nil
		}
	}
	sameEvents := slices.Equal(next.Log, d.Log) && slices.Equal(next.Texts, d.Texts)
	if !sameEvents || next.State != d.State || next.Guest != d.Guest {
		return nil
	}
	return next.Game
}

// Delete implements [store.Games].
func (s *Store) Delete(ctx context.Context, g *record.Game) error {
	err := store.ErrConflict
	for errors.Is(err, store.ErrConflict) {
		var current snapshot
		if current, err = s.load(ctx, g.ID, 0); err != nil {
			break
		}
		if current.game.Joined() && !g.Joined() {
			return store.ErrConflict
		}
		g = current.game
		err = statusError(s.run(ctx, deleteScript, gameKey(g.ID), channel, g.ID, current.lines).Text())
	}
	if err == nil || errors.Is(err, store.ErrNotFound) {
		s.cache.Remove(g.ID)
		s.removeFromIndexes(ctx, g)
		// If this fails, the game leaves the lists when it would have expired.
		_ = s.unlist(ctx, g.ID, "")
	}
	return err
}
