package redisstore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// The deadline index holds reminders to check a game. The game's record has the true deadline;
// the index only guarantees a reminder at or before it.
//
// A reminder is written before the commit that sets the deadline, so a crash between the two cannot
// lose it. Its name is "ID BASE", where BASE is the version that the commit follows. While the game
// is still at BASE the commit may be in flight, so the reminder must be kept.

// claimBatch bounds the work of one script.
const claimBatch = 200

var (
	// remindScript keeps the earlier time, because racing commits use the same name.
	remindScript = newScript(`
		local at = redis.call('ZSCORE', KEYS[1], ARGV[1])
		if not at or tonumber(ARGV[2]) < tonumber(at) then redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1]) end
		return 0`, idempotent)
	// claimScript returns due reminders and postpones them, so that other servers skip them.
	claimScript = newScript(`
		local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
		for _, name in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], name) end
		return due`, idempotent)
	replaceScript = newScript(`
		redis.call('ZREM', KEYS[1], ARGV[1])
		return redis.call('ZADD', KEYS[1], ARGV[3], ARGV[2])`, idempotent)
)

func reminderName(id string, base int) string { return id + " " + strconv.Itoa(base) }

// schedule writes a reminder for g's deadline, if it has one.
func (s *Store) schedule(ctx context.Context, g *record.Game, base int) error {
	deadline := g.Deadline()
	if deadline.IsZero() {
		return nil
	}
	return s.run(ctx, remindScript, s.deadlines.keyOf(g.ID), reminderName(g.ID, base), deadline.UnixMilli()).Err()
}

// scheduleAhead writes the reminder for a commit from base to next. Most moves make the deadline later,
// and need no write: the earlier reminder is moved when it comes due.
func (s *Store) scheduleAhead(ctx context.Context, base, next *record.Game) error {
	if before := base.Deadline(); !before.IsZero() && !next.Deadline().Before(before) {
		return nil
	}
	return s.schedule(ctx, next, base.Version())
}

// Overdue implements [store.Deadlines].
func (s *Store) Overdue(ctx context.Context, now time.Time) ([]*record.Game, error) {
	parts, err := gather(s.deadlines, func(key string) ([]*record.Game, error) { return s.overdueIn(ctx, key, now) })
	return slices.Concat(parts...), err
}

func (s *Store) overdueIn(ctx context.Context, key string, now time.Time) (overdue []*record.Game, failure error) {
	retryAt := now.Add(store.OverdueRetry)
	for start := time.Now(); time.Since(start) < timeout && ctx.Err() == nil; {
		names, claimErr := s.run(ctx, claimScript, key, now.UnixMilli(), retryAt.UnixMilli(), claimBatch).StringSlice()
		games, loadErr := gather(names, func(name string) (*record.Game, error) {
			return s.checkReminder(ctx, key, name, now)
		})
		overdue = append(overdue, slices.DeleteFunc(games, func(g *record.Game) bool { return g == nil })...)
		failure = cmp.Or(failure, claimErr, loadErr)
		if len(names) < claimBatch {
			break
		}
	}
	// A game may have several reminders.
	slices.SortFunc(overdue, func(a, b *record.Game) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(overdue, func(a, b *record.Game) bool { return a.ID == b.ID }), failure
}

// checkReminder returns a claimed reminder's game if it is overdue. Otherwise it
// moves or removes the reminder.
func (s *Store) checkReminder(ctx context.Context, key, name string, now time.Time) (*record.Game, error) {
	id, version, _ := strings.Cut(name, " ")
	base, _ := strconv.Atoi(version)
	current, err := s.load(ctx, id, 0)
	if errors.Is(err, store.ErrNotFound) {
		return nil, s.run(ctx, removeScript, key, name).Err()
	} else if err != nil {
		return nil, err
	}
	g := current.game
	switch deadline := g.Deadline(); {
	case !deadline.IsZero() && !deadline.After(now):
		return g, nil
	case g.Version() <= base:
		return nil, nil // The commit may still be in flight.
	case deadline.IsZero():
		return nil, s.run(ctx, removeScript, key, name).Err()
	default:
		// Renaming merges all of a game's reminders into one.
		newName := reminderName(id, g.Version()-1)
		return nil, s.run(ctx, replaceScript, key, name, newName, deadline.UnixMilli()).Err()
	}
}
