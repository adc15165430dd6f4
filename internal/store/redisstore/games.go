package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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

// A snapshot is a game as read from the first lines of its record. The last of
// those is unique, so Redis can tell from it whether the snapshot still holds.
type snapshot struct {
	game  *record.Game
	lines int
	last  string
}

// Create implements store.Store. The game is counted before it is written, so
// that no server ever sees a game that a limit then refuses.
func (s *Store) Create(ctx context.Context, d *record.Draft) error {
	expires, err := s.admit(ctx, d.Game)
	if err != nil {
		return err
	}
	created := snapshot{d.Game, 1, codec.Header(d.Header)}
	args := []any{expires, created.last}
	if len(d.Events) > 0 {
		created = snapshot{d.Game, 2, codec.Commit(d)}
		args = append(args, created.last)
	}
	switch err := outcome(s.run(ctx, createScript, gameKey(d.ID), args...)); {
	case errors.Is(err, store.ErrConflict):
		return cmp.Or(s.reindex(ctx, d.ID), err)
	case err != nil:
		s.forget(ctx, d.Game)
		return err
	}
	s.cache.Add(d.ID, created)
	return s.schedule(ctx, d.Game, d.Version()-1)
}

// reindex follows an attempt to create a game that exists. It undoes the count
// of a closed game, and finishes the work of a creator that died half way.
func (s *Store) reindex(ctx context.Context, id string) error {
	g, err := s.Load(ctx, id)
	if err != nil {
		return err
	}
	if g.Closed() {
		s.uncount(ctx, clientKey(g.Client), id)
	}
	return s.schedule(ctx, g, g.Version()-1)
}

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, id string) (*record.Game, error) {
	current, err := s.load(ctx, id, s.limits.TTL)
	return current.game, err
}

// load always asks Redis, but reads only the lines that the cache lacks. It
// leaves the game at least ttl to live.
func (s *Store) load(ctx context.Context, id string, ttl time.Duration) (snapshot, error) {
	current, _ := s.cache.Get(id)
	reply, err := s.run(ctx, loadScript, gameKey(id), ttl.Milliseconds(), current.lines, current.last).StringSlice()
	switch {
	case err != nil:
		return snapshot{}, err
	case len(reply) == 0:
		s.cache.Remove(id)
		return snapshot{}, store.ErrNotFound
	case reply[0] == "0":
		current = snapshot{}
	}
	if lines := reply[2:]; len(lines) > 0 {
		g, err := codec.Read(current.game, lines)
		if err != nil {
			return snapshot{}, fmt.Errorf("game %s: %w", id, err)
		}
		current = snapshot{g, current.lines + len(lines), lines[len(lines)-1]}
		s.cache.Add(id, current)
	}
	s.extend(ctx, current.game, reply[1])
	return current, nil
}

// Append implements store.Store. After an error that is not a refusal, the
// events may or may not have been stored.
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
	line := codec.Commit(d)
	reply, err := s.run(ctx, appendScript, gameKey(d.ID), s.limits.TTL.Milliseconds(), base.lines, base.last, line, channel, d.ID).StringSlice()
	if err != nil {
		return err
	}
	if err := refusal(reply[0]); err != nil {
		return err
	}
	s.cache.Add(d.ID, snapshot{next, base.lines + 1, line})
	if next.Closed() && !base.game.Closed() {
		s.uncount(ctx, clientKey(d.Client), d.ID)
	}
	s.extend(ctx, next, reply[1])
	return nil
}

// replay returns base after d's events, or nil if d was not drafted on it. The
// version alone cannot tell: a Redis that lost moves may have been given others.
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
	if next.State != d.State || next.Guest != d.Guest || !slices.Equal(next.Log, d.Log) || !slices.Equal(next.Texts, d.Texts) {
		return nil
	}
	return next.Game
}

// Delete implements store.Store.
func (s *Store) Delete(ctx context.Context, g *record.Game) error {
	s.cache.Remove(g.ID)
	err := outcome(s.run(ctx, deleteScript, gameKey(g.ID), channel, g.ID))
	if err == nil || errors.Is(err, store.ErrNotFound) {
		s.forget(ctx, g)
	}
	return err
}
