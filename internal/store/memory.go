package store

import (
	"context"
	"maps"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"periscope/internal/record"
)

// Memory is a Store for one process.
type Memory struct {
	Watchers
	limits Limits

	mu sync.Mutex
	// games is in order of last use, which is also the order of expiry.
	games *simplelru.LRU[string, expiring[*record.Game]]
	// unfinished counts each client's games that are not closed.
	unfinished map[string]int
	leases     map[string]expiring[string]
	counts     map[string]expiring[int64]
	deadlines  deadlineQueue
	// lobbies holds, for each lobby, since when each of its games has waited.
	lobbies   map[string]map[string]expiring[time.Time]
	nextSweep time.Time
}

type expiring[T any] struct {
	value   T
	expires time.Time
}

func (e expiring[T]) live(now time.Time) bool { return now.Before(e.expires) }

// NewMemory returns an empty store.
func NewMemory(limits Limits) *Memory {
	m := &Memory{
		limits: limits, unfinished: map[string]int{}, leases: map[string]expiring[string]{}, counts: map[string]expiring[int64]{},
		deadlines: deadlineQueue{index: map[string]int{}}, lobbies: map[string]map[string]expiring[time.Time]{},
	}
	m.games, _ = simplelru.NewLRU[string, expiring[*record.Game]](math.MaxInt, nil)
	return m
}

// lock starts every operation by dropping what has expired, so the store needs
// no background goroutine.
func (m *Memory) lock() (now time.Time) {
	m.mu.Lock()
	now = time.Now()
	for _, oldest, ok := m.games.GetOldest(); ok && !oldest.live(now); _, oldest, ok = m.games.GetOldest() {
		if m.watched(oldest.value.ID) {
			m.put(oldest.value, now)
		} else {
			m.remove(oldest.value)
		}
	}
	if now.After(m.nextSweep) {
		m.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(m.counts, func(_ string, count expiring[int64]) bool { return !count.live(now) })
		for lobby := range m.lobbies {
			m.pruneLobby(lobby, now)
		}
	}
	return now
}

func (m *Memory) put(g *record.Game, now time.Time) {
	m.games.Add(g.ID, expiring[*record.Game]{g, now.Add(m.limits.TTL)})
}

func (m *Memory) remove(g *record.Game) {
	m.games.Remove(g.ID)
	m.count(g, -1)
	m.deadlines.set(g.ID, time.Time{})
	m.Notify(g.ID)
}

// count adds n to the unfinished games of g's client, if g is one of them.
func (m *Memory) count(g *record.Game, n int) {
	if g.Closed() {
		return
	}
	if m.unfinished[g.Client] += n; m.unfinished[g.Client] == 0 {
		delete(m.unfinished, g.Client)
	}
}

// Create implements Store.
func (m *Memory) Create(_ context.Context, d *record.Draft) error {
	now := m.lock()
	defer m.mu.Unlock()
	switch {
	case m.games.Contains(d.ID):
		return ErrConflict
	case m.limits.Games > 0 && m.games.Len() >= m.limits.Games:
		return ErrFull
	case m.limits.GamesPerClient > 0 && m.unfinished[d.Client] >= m.limits.GamesPerClient:
		return ErrClientFull
	}
	m.put(d.Game, now)
	m.deadlines.set(d.ID, m.limits.DeadlineOf(d.Game))
	m.count(d.Game, 1)
	return nil
}

// Load implements Store.
func (m *Memory) Load(_ context.Context, id string) (*record.Game, error) {
	now := m.lock()
	defer m.mu.Unlock()
	current, found := m.games.Peek(id)
	if !found {
		return nil, ErrNotFound
	}
	m.put(current.value, now)
	return current.value, nil
}

// Append implements Store.
func (m *Memory) Append(_ context.Context, d *record.Draft) error {
	now := m.lock()
	defer m.mu.Unlock()
	current, found := m.games.Peek(d.ID)
	if !found {
		return ErrNotFound
	}
	if current.value.Version() != d.Base() {
		return ErrConflict
	}
	m.put(d.Game, now)
	m.deadlines.set(d.ID, m.limits.DeadlineOf(d.Game))
	m.count(d.Game, 1)
	m.count(current.value, -1)
	m.Notify(d.ID)
	return nil
}

// Delete implements Store.
func (m *Memory) Delete(_ context.Context, g *record.Game) error {
	m.lock()
	defer m.mu.Unlock()
	current, found := m.games.Peek(g.ID)
	if !found {
		return ErrNotFound
	}
	m.remove(current.value)
	return nil
}

// Watch implements Store.
func (m *Memory) Watch(id string) (changed <-chan struct{}, stop func()) {
	// Watching must not revive a game that has expired and is yet to be dropped.
	m.touch(id)
	changed, unwatch := m.Watchers.Watch(id)
	return changed, func() {
		m.touch(id)
		unwatch()
	}
}

func (m *Memory) touch(id string) { _, _ = m.Load(context.Background(), id) }

// Overdue implements Store.
func (m *Memory) Overdue(_ context.Context, now time.Time) ([]*record.Game, error) {
	m.lock()
	defer m.mu.Unlock()
	var overdue []*record.Game
	for id, due := m.deadlines.due(now); due; id, due = m.deadlines.due(now) {
		m.deadlines.set(id, now.Add(OverdueRetry))
		current, _ := m.games.Peek(id)
		overdue = append(overdue, current.value)
	}
	return overdue, nil
}

// Lease implements Store.
func (m *Memory) Lease(_ context.Context, id, holder string, ttl time.Duration) (bool, error) {
	now := m.lock()
	defer m.mu.Unlock()
	if lease := m.leases[id]; lease.value != holder && lease.live(now) {
		return false, nil
	}
	m.leases[id] = expiring[string]{holder, now.Add(ttl)}
	return true, nil
}

// Release implements Store.
func (m *Memory) Release(_ context.Context, id, holder string) error {
	m.lock()
	defer m.mu.Unlock()
	if m.leases[id].value == holder {
		delete(m.leases, id)
	}
	return nil
}

// Add implements Store.
func (m *Memory) Add(_ context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	now := m.lock()
	defer m.mu.Unlock()
	if count := m.counts[name]; count.live(now) {
		n += count.value
	}
	if n == 0 {
		delete(m.counts, name)
	} else {
		m.counts[name] = expiring[int64]{n, now.Add(ttl)}
	}
	return n, nil
}

// Len implements Store.
func (m *Memory) Len(context.Context) (int, error) {
	m.lock()
	defer m.mu.Unlock()
	return m.games.Len(), nil
}

// Check implements Store.
func (m *Memory) Check(context.Context) error { return nil }

// Close implements Store.
func (m *Memory) Close() error { return nil }
