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

// The index of deadlines holds reminders to look at a game. Only the record says
// when the deadline is; the index has a reminder at or before that time.
//
// A reminder is written before the commit that needs it, so a crash between the
// two cannot lose a deadline. It is named "ID BASE", for the version that the
// commit follows: until the game is past BASE, the commit may be on its way.

// claimBatch bounds the work of one script.
const claimBatch = 200

var (
	// remindScript keeps the earlier time, as racing commits share a name.
	remindScript = newScript(`
		local at = redis.call('ZSCORE', KEYS[1], ARGV[1])
		if not at or tonumber(ARGV[2]) < tonumber(at) then redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1]) end
		return 0`, idempotent)
	// claimScript returns due reminders and puts them off, so other replicas skip them.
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
	deadline := s.limits.DeadlineOf(g)
	if deadline.IsZero() {
		return nil
	}
	return s.run(ctx, remindScript, s.deadlines.keyOf(g.ID), reminderName(g.ID, base), deadline.UnixMilli()).Err()
}

// scheduleAhead prepares for the commit from base to next. Most moves put the
// deadline later, and those need no write: the earlier reminder is moved when due.
func (s *Store) scheduleAhead(ctx context.Context, base, next *record.Game) error {
	if before := s.limits.DeadlineOf(base); !before.IsZero() && !s.limits.DeadlineOf(next).Before(before) {
		return nil
	}
	return s.schedule(ctx, next, base.Version())
}

// Overdue implements store.Store.
func (s *Store) Overdue(ctx context.Context, now time.Time) ([]*record.Game, error) {
	parts, err := gather(s.deadlines, func(key string) ([]*record.Game, error) { return s.overdueIn(ctx, key, now) })
	return slices.Concat(parts...), err
}

func (s *Store) overdueIn(ctx context.Context, key string, now time.Time) (overdue []*record.Game, failure error) {
	// Reminders that are left unread come up again after store.OverdueRetry.
	for start := time.Now(); time.Since(start) < timeout && ctx.Err() == nil; {
		names, err := s.run(ctx, claimScript, key, now.UnixMilli(), now.Add(store.OverdueRetry).UnixMilli(), claimBatch).StringSlice()
		games, unread := gather(names, func(name string) (*record.Game, error) { return s.followUp(ctx, key, name, now) })
		overdue = append(overdue, slices.DeleteFunc(games, func(g *record.Game) bool { return g == nil })...)
		if failure = cmp.Or(failure, err, unread); len(names) < claimBatch {
			break
		}
	}
	// A game may have several reminders.
	slices.SortFunc(overdue, func(a, b *record.Game) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(overdue, func(a, b *record.Game) bool { return a.ID == b.ID }), failure
}

// followUp returns a claimed reminder's game if it is overdue. Otherwise it
// moves or removes the reminder.
func (s *Store) followUp(ctx context.Context, key, name string, now time.Time) (*record.Game, error) {
	id, written, _ := strings.Cut(name, " ")
	base, _ := strconv.Atoi(written)
	current, err := s.load(ctx, id, 0)
	if errors.Is(err, store.ErrNotFound) {
		return nil, s.run(ctx, removeScript, key, name).Err()
	} else if err != nil {
		return nil, err
	}
	g := current.game
	switch deadline := s.limits.DeadlineOf(g); {
	case !deadline.IsZero() && !deadline.After(now):
		return g, nil
	case g.Version() <= base:
		return nil, nil
	case deadline.IsZero():
		return nil, s.run(ctx, removeScript, key, name).Err()
	default:
		// The new name merges a game's reminders into one.
		return nil, s.run(ctx, replaceScript, key, name, reminderName(id, g.Version()-1), deadline.UnixMilli()).Err()
	}
}
