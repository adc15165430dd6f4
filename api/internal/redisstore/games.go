package redisstore

import (
	"context"
	"fmt"
	"slices"

	"periscope/api/internal/codec"
	"periscope/api/internal/record"
	"periscope/api/internal/store"
)

// A snapshot is a game as read from the first lines of its record. The last of
// those is unique, so Redis can tell from it whether the snapshot still holds.
type snapshot struct {
	game  *record.Game
	lines int
	last  string
}

// Create implements store.Store.
func (s *Store) Create(ctx context.Context, d *record.Draft) error {
	created := snapshot{d.Game, 1, codec.Header(d.Header)}
	args := []any{s.limits.Games, s.limits.GamesPerClient, created.last}
	if len(d.Events) > 0 {
		created = snapshot{d.Game, 2, codec.Commit(d)}
		args = append(args, created.last)
	}
	if err := outcome(s.runOnGame(ctx, createScript, d.ID, args...)); err != nil {
		return err
	}
	s.cache.Add(d.ID, created)
	return nil
}

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, id string) (*record.Game, error) {
	current, err := s.load(ctx, id)
	return current.game, err
}

// load always asks Redis, but reads only the lines that the cache lacks.
func (s *Store) load(ctx context.Context, id string) (snapshot, error) {
	known, _ := s.cache.Get(id)
	reply, err := s.runOnGame(ctx, loadScript, id, known.lines, known.last).StringSlice()
	switch {
	case err != nil:
		return snapshot{}, err
	case len(reply) == 0:
		s.cache.Remove(id)
		return snapshot{}, store.ErrNotFound
	case reply[0] == "0":
		known = snapshot{}
	case len(reply) == 1:
		return known, nil
	}
	lines := reply[1:]
	g, err := codec.Read(known.game, lines)
	if err != nil {
		return snapshot{}, fmt.Errorf("game %s: %w", id, err)
	}
	current := snapshot{g, known.lines + len(lines), lines[len(lines)-1]}
	s.cache.Add(id, current)
	return current, nil
}

// Append implements store.Store. After an error that is not a refusal, the
// events may or may not have been stored.
func (s *Store) Append(ctx context.Context, d *record.Draft) error {
	base, _ := s.cache.Get(d.ID)
	next := replay(d, base.game)
	if next == nil {
		var err error
		if base, err = s.load(ctx, d.ID); err != nil {
			return err
		}
		if next = replay(d, base.game); next == nil {
			return store.ErrConflict
		}
	}
	if len(d.Events) == 0 {
		return nil
	}
	line := codec.Commit(d)
	if err := outcome(s.runOnGame(ctx, appendScript, d.ID, base.lines, base.last, line, d.Closed(), channel)); err != nil {
		return err
	}
	s.cache.Add(d.ID, snapshot{next, base.lines + 1, line})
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
	return outcome(s.runOnGame(ctx, deleteScript, g.ID, channel))
}

// Len implements store.Store.
func (s *Store) Len(ctx context.Context) (int, error) {
	return s.runOnGame(ctx, lenScript, "").Int()
}
