package memstore

import (
	"container/list"
	"context"
	"sync"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// Games implements [store.Games], [store.Deadlines] and [store.Lists].
type Games struct {
	watchers store.Watchers
	limits   store.Limits

	mu        sync.Mutex
	byID      map[string]*entry
	deadlines deadlineQueue
	// checks holds each entry's checkAt.
	checks deadlineQueue
	shares shares
	lists  lists
}

// An entry is a game, and its place in each index.
type entry struct {
	game    *record.Game
	lastUse time.Time
	// checkAt is no later than when the game next becomes idle or expires. Using the game leaves it
	// unchanged, so that most requests update no index.
	checkAt time.Time
	idle    bool
	// victim is the game's place in a queue of games that may be evicted, if it is in one.
	victim *list.Element
	// positions has the game's position in each of store.ListsOf(game).
	positions []int64
}

// NewGames returns an empty set of games.
func NewGames(limits store.Limits) *Games {
	return &Games{
		limits:    limits,
		byID:      map[string]*entry{},
		deadlines: deadlineQueue{index: map[string]int{}},
		checks:    deadlineQueue{index: map[string]int{}},
		shares:    shares{byClient: map[string]*share{}},
		lists:     newLists(),
	}
}

// lockAndExpire starts every operation: it takes the lock, marks the games that have become idle,
// and drops those that have expired.
func (s *Games) lockAndExpire() (now time.Time) {
	s.mu.Lock()
	now = time.Now()
	for {
		id, found := s.checks.firstDue(now)
		if !found {
			return now
		}
		e := s.byID[id]
		if s.watchers.IsWatched(id) {
			s.use(e, now)
		}
		switch at, expires := s.nextChange(e); {
		case at.After(e.checkAt):
			s.checkLater(e)
		case expires:
			s.remove(e)
		default:
			s.shares.setIdle(e, true)
			s.checkLater(e)
		}
	}
}

// nextChange returns when a game becomes idle or expires, whichever is next.
func (s *Games) nextChange(e *entry) (at time.Time, expires bool) {
	if !e.idle && s.limits.Idles(e.game) {
		return e.lastUse.Add(s.limits.Idle), false
	}
	return s.limits.Expiry(e.game, e.lastUse), true
}

func (s *Games) checkLater(e *entry) {
	e.checkAt, _ = s.nextChange(e)
	s.checks.set(e.game.ID, e.checkAt)
}

// use restarts a game's idle time.
func (s *Games) use(e *entry, now time.Time) {
	e.lastUse = now
	if e.idle {
		s.shares.setIdle(e, false)
	}
	if at, _ := s.nextChange(e); at.Before(e.checkAt) {
		s.checkLater(e)
	}
}

func (s *Games) remove(e *entry) {
	id := e.game.ID
	delete(s.byID, id)
	s.shares.remove(e)
	s.lists.remove(e)
	s.deadlines.set(id, time.Time{})
	s.checks.set(id, time.Time{})
	s.watchers.Notify(id)
}

// makeRoom evicts games until both limits allow a client another one.
func (s *Games) makeRoom(client string) error {
	if limit := s.limits.GamesPerClient; limit > 0 {
		if own := s.shares.byClient[client]; own != nil && own.games >= limit {
			// Games that were idle and are used again can take a client over its limit.
			excess := own.games - limit + 1
			if own.closed.Len() < excess {
				return store.ErrClientFull
			}
			for range excess {
				s.remove(own.closed.Front().Value.(*entry))
			}
		}
	}
	if s.limits.Games > 0 && len(s.byID) >= s.limits.Games {
		if s.shares.idle.Len() == 0 {
			return store.ErrFull
		}
		s.remove(s.shares.idle.Front().Value.(*entry))
	}
	return nil
}

// Create implements [store.Games].
func (s *Games) Create(_ context.Context, d *record.Draft) error {
	now := s.lockAndExpire()
	defer s.mu.Unlock()
	if s.byID[d.ID] != nil {
		return store.ErrConflict
	}
	if err := s.makeRoom(d.Client); err != nil {
		return err
	}
	e := &entry{game: d.Game, lastUse: now}
	s.byID[d.ID] = e
	s.shares.add(e)
	s.lists.update(e, nil)
	s.deadlines.set(d.ID, d.Deadline())
	s.checkLater(e)
	return nil
}

// Load implements [store.Games].
func (s *Games) Load(_ context.Context, id string) (*record.Game, error) {
	now := s.lockAndExpire()
	defer s.mu.Unlock()
	e := s.byID[id]
	if e == nil {
		return nil, store.ErrNotFound
	}
	s.use(e, now)
	return e.game, nil
}

// Append implements [store.Games].
func (s *Games) Append(_ context.Context, d *record.Draft) error {
	now := s.lockAndExpire()
	defer s.mu.Unlock()
	e := s.byID[d.ID]
	if e == nil {
		return store.ErrNotFound
	}
	before := e.game
	if before.Version() != d.Base() {
		return store.ErrConflict
	}
	e.game = d.Game
	s.use(e, now)
	if d.Closed() && !before.Closed() {
		s.shares.remove(e)
		s.shares.add(e)
	}
	if store.ChangesLists(before, d.Game) {
		s.lists.update(e, store.ListsOf(before))
	}
	s.deadlines.set(d.ID, d.Deadline())
	s.watchers.Notify(d.ID)
	return nil
}

// Delete implements [store.Games].
func (s *Games) Delete(_ context.Context, g *record.Game) error {
	s.lockAndExpire()
	defer s.mu.Unlock()
	e := s.byID[g.ID]
	switch {
	case e == nil:
		return store.ErrNotFound
	case e.game.Joined() && !g.Joined():
		return store.ErrConflict
	}
	s.remove(e)
	return nil
}

// Watch implements [store.Games].
func (s *Games) Watch(id string) (changed <-chan struct{}, stop func()) {
	// Drop the game first if it has expired, or the new watcher would revive it.
	_, _ = s.Load(context.Background(), id)
	changed, unwatch := s.watchers.Watch(id)
	return changed, func() {
		// The idle time starts when the watcher leaves.
		_, _ = s.Load(context.Background(), id)
		unwatch()
	}
}

// Len implements [store.Games].
func (s *Games) Len(context.Context) (int, error) {
	s.lockAndExpire()
	defer s.mu.Unlock()
	return len(s.byID), nil
}

// Overdue implements [store.Deadlines].
func (s *Games) Overdue(_ context.Context, now time.Time) ([]*record.Game, error) {
	s.lockAndExpire()
	defer s.mu.Unlock()
	var overdue []*record.Game
	for {
		id, found := s.deadlines.firstDue(now)
		if !found {
			return overdue, nil
		}
		s.deadlines.set(id, now.Add(store.OverdueRetry))
		overdue = append(overdue, s.byID[id].game)
	}
}
