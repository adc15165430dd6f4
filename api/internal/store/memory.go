package store

import (
	"context"
	"maps"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"periscope/api/internal/record"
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
	nextSweep  time.Time
}

type expiring[T any] struct {
	value   T
	expires time.Time
}

func (e expiring[T]) live(now time.Time) bool { return now.Before(e.expires) }

// NewMemory returns an empty store.
func NewMemory(limits Limits) *Memory {
	m := &Memory{limits: limits, unfinished: map[string]int{}, leases: map[string]expiring[string]{}, counts: map[string]expiring[int64]{}}
	m.games, _ = simplelru.NewLRU[string, expiring[*record.Game]](math.MaxInt, nil)
	return m
}

// lock starts every operation by dropping what has expired, so the store needs
// no background goroutine.
func (m *Memory) lock() (now time.Time) {
	m.mu.Lock()
	now = time.Now()
	for _, oldest, ok := m.games.GetOldest(); ok && !oldest.live(now); _, oldest, ok = m.games.GetOldest() {
		m.remove(oldest.value)
	}
	if now.After(m.nextSweep) {
		m.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(m.counts, func(_ string, count expiring[int64]) bool { return !count.live(now) })
	}
	return now
}

func (m *Memory) put(g *record.Game, now time.Time) {
	m.games.Add(g.ID, expiring[*record.Game]{g, now.Add(m.limits.TTL)})
}

func (m *Memory) remove(g *record.Game) {
	m.games.Remove(g.ID)
	m.count(g, -1)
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
	case m.limits.Games > 0 && m.games.Len() >= m.limits.Games:
		return ErrFull
	case m.limits.GamesPerClient > 0 && m.unfinished[d.Client] >= m.limits.GamesPerClient:
		return ErrClientFull
	}
	m.put(d.Game, now)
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
	m.counts[name] = expiring[int64]{n, now.Add(ttl)}
	return n, nil
}

// Len implements Store.
func (m *Memory) Len(context.Context) (int, error) {
	m.lock()
	defer m.mu.Unlock()
	return m.games.Len(), nil
}

// Close implements Store.
func (m *Memory) Close() error { return nil }
