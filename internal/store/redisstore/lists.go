package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// All lists are in one slot, so that a position is drawn and its row is added in one atomic step.
// A reader that has seen a position has therefore seen every lower one.
//
// A game's record may be on another shard. So a commit that changes the game's lists has three steps:
// write a reminder, commit, and update the lists, which removes the reminder. If the server dies on the way,
// any other finds the reminder and updates the lists. Doing that twice changes nothing.
//
// As with deadlines, such a reminder is named "ID BASE". Each game also has one named "ID", at its expiry.

// sweepInterval is how often a server looks for reminders that are due.
const sweepInterval = time.Second

var (
	listScript = newScript(lua("list"), idempotent)
	pageScript = newScript(`
		return redis.call('ZRANGEBYLEX', KEYS[1], ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[3])`, idempotent)
	lifeLeftScript = newScript(`return redis.call('PTTL', KEYS[1])`, idempotent)
)

// List implements [store.Lists]. A page is short if some of its games have only just expired.
func (s *Store) List(ctx context.Context, list store.List, after int64, limit int) (store.Page, error) {
	name := listName(list)
	// In ASCII, ';' follows ':'.
	from, to := fmt.Sprintf("(%s:%016d;", name, after), "("+name+";"
	rows, err := s.run(ctx, pageScript, listRowsKey, from, to, limit+1).StringSlice()
	if err != nil {
		return store.Page{}, err
	}
	page := store.Page{Last: after, More: len(rows) > limit}
	var ids []string
	for _, row := range rows[:min(len(rows), limit)] {
		position, id, _ := strings.Cut(strings.TrimPrefix(row, name+":"), ":")
		page.Last, _ = strconv.ParseInt(position, 10, 64)
		ids = append(ids, id)
	}
	games, err := gather(ids, func(id string) (*record.Game, error) {
		current, err := s.load(ctx, id, 0)
		if errors.Is(err, store.ErrNotFound) {
			return nil, nil
		}
		return current.game, err
	})
	page.Games = slices.DeleteFunc(games, func(g *record.Game) bool {
		return g == nil || !slices.Contains(store.ListsOf(g), list)
	})
	return page, err
}

// remindToList writes the reminder for a commit that follows base.
func (s *Store) remindToList(ctx context.Context, base *record.Game) error {
	at := time.Now().Add(timeout).UnixMilli()
	return s.run(ctx, remindScript, listRemindersKey, reminderName(base.ID, base.Version()), at).Err()
}

// updateLists lists a game that has life left, and removes a reminder, which may be "".
func (s *Store) updateLists(ctx context.Context, g *record.Game, life time.Duration, reminder string) error {
	// The stage rises with each change of lists, so that the script can ignore an update that comes late.
	stage := 2 * slices.Index(record.Phases, g.State.Phase)
	if g.Joined() {
		stage++
	}
	args := []any{g.ID, stage, time.Now().Add(life + s.slack()).UnixMilli(), reminder}
	for _, list := range store.ListsOf(g) {
		args = append(args, listName(list))
	}
	return s.runOnKeys(ctx, listScript, listKeys, args...).Err()
}

// unlist takes a game out of every list, and removes a reminder, which may be "".
func (s *Store) unlist(ctx context.Context, id, reminder string) error {
	return s.runOnKeys(ctx, listScript, listKeys, id, 0, 0, reminder).Err()
}

// sweepLists handles due reminders until ctx ends. One that fails comes due again.
func (s *Store) sweepLists(ctx context.Context) {
	ticker := time.NewTicker(sweepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for more := true; more && ctx.Err() == nil; {
			now := time.Now()
			retryAt := now.Add(store.OverdueRetry).UnixMilli()
			names, _ := s.run(ctx, claimScript, listRemindersKey, now.UnixMilli(), retryAt, claimBatch).StringSlice()
			_, _ = gather(names, func(name string) (any, error) { return nil, s.repairLists(ctx, name) })
			more = len(names) == claimBatch
		}
	}
}

// repairLists makes the lists agree with the record of a reminder's game.
func (s *Store) repairLists(ctx context.Context, reminder string) error {
	id, version, isCommit := strings.Cut(reminder, " ")
	current, err := s.load(ctx, id, 0)
	if errors.Is(err, store.ErrNotFound) {
		return s.unlist(ctx, id, reminder)
	} else if err != nil {
		return err
	}
	left, err := s.run(ctx, lifeLeftScript, gameKey(id)).Int64()
	if err != nil {
		return err
	}
	// Keep a commit's reminder while the commit may still be in flight.
	if base, _ := strconv.Atoi(version); !isCommit || current.game.Version() <= base {
		reminder = ""
	}
	return s.updateLists(ctx, current.game, time.Duration(left)*time.Millisecond, reminder)
}
