package memstore

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"periscope/internal/record"
	"periscope/internal/store"
)

// Games implements [store.Games] and [store.Deadlines].
type Games struct {
	watchers store.Watchers
	limits   store.Limits

	mu sync.Mutex
	// byID is in order of last use, which is also the order of expiry.
	byID *simplelru.LRU[string, expiring[*record.Game]]
	// unfinished counts each client's games that are not closed.
	unfinished map[string]int
	deadlines  deadlineQueue
}

// NewGames returns an empty set of games.
func NewGames(limits store.Limits) *Games {
	byID, _ := simplelru.NewLRU[string, expiring[*record.Game]](math.MaxInt, nil) // Only a size under 1 fails.
	return &Games{
		limits:     limits,
		byID:       byID,
		unfinished: map[string]int{},
		deadlines:  deadlineQueue{index: map[string]int{}},
	}
}

// lockAndExpire starts every operation: it takes the lock, and drops the games that have expired.
func (s *Games) lockAndExpire() (now time.Time) {
	s.mu.Lock()
	now = time.Now()
	for {
		id, oldest, found := s.byID.GetOldest()
		switch {
		case !found || oldest.live(now):
			return now
		case s.watchers.IsWatched(id):
			s.put(oldest.value, now)
		default:
			s.remove(oldest.value)
		}
	}
}

// put stores a game and restarts its idle time.
func (s *Games) put(g *record.Game, now time.Time) {
	s.byID.Add(g.ID, expiring[*record.Game]{g, now.Add(s.limits.TTL)})
}

func (s *Games) remove(g *record.Game) {
	s.byID.Remove(g.ID)
	s.countUnfinished(g, -1)
	s.deadlines.set(g.ID, time.Time{})
	s.watchers.Notify(g.ID)
}

// countUnfinished adds n to the count for g's client, unless g is closed.
func (s *Games) countUnfinished(g *record.Game, n int) {
	if g.Closed() {
		return
	}
	s.unfinished[g.Client] += n
	if s.unfinished[g.Client] == 0 {
		delete(s.unfinished, g.Client)
	}
}

// Create implements [store.Games].
func (s *Games) Create(_ context.Context, d *record.Draft) error {
	now := s.lockAndExpire()
	defer s.mu.Unlock()
	switch {
	case s.byID.Contains(d.ID):
		return store.ErrConflict
	case s.limits.Games > 0 && s.byID.Len() >= s.limits.Games:
		return store.ErrFull
	case s.limits.GamesPerClient > 0 && s.unfinished[d.Client] >= s.limits.GamesPerClient:
		return store.ErrClientFull
	}
	s.put(d.Game, now)
	s.deadlines.set(d.ID, d.Deadline())
	s.countUnfinished(d.Game, 1)
	return nil
}

// Load implements [store.Games].
func (s *Games) Load(_ context.Context, id string) (*record.Game, error) {
	now := s.lockAndExpire()
	defer s.mu.Unlock()
	current, found := s.byID.Peek(id)
	if !found {
		return nil, store.ErrNotFound
	}
	s.put(current.value, now)
	return current.value, nil
}

// Append implements [store.Games].
func (s *Games) Append(_ context.Context, d *record.Draft) error {
	now := s.lockAndExpire()
	defer s.mu.Unlock()
	current, found := s.byID.Peek(d.ID)
	if !found {
		return store.ErrNotFound
	}
	if current.value.Version() != d.Base() {
		return store.ErrConflict
	}
	s.put(d.Game, now)
	s.deadlines.set(d.ID, d.Deadline())
	s.countUnfinished(d.Game, 1)
	s.countUnfinished(current.value, -1)
	s.watchers.Notify(d.ID)
	return nil
}

// Delete implements [store.Games].
func (s *Games) Delete(_ context.Context, g *record.Game) error {
	s.lockAndExpire()
	defer s.mu.Unlock()
	current, found := s.byID.Peek(g.ID)
	if !found {
		return store.ErrNotFound
	}
	s.remove(current.value)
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
	return s.byID.Len(), nil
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
		current, _ := s.byID.Peek(id)
		overdue = append(overdue, current.value)
	}
}
