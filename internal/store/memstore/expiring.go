package memstore

import (
	"context"
	"maps"
	"sync"
	"time"
)

// An expiring is a value with an expiry time.
type expiring[T any] struct {
	value   T
	expires time.Time
}

func (e expiring[T]) live(now time.Time) bool { return now.Before(e.expires) }

// An expiringMap has an expiry for each entry. The zero value is ready to use.
// Callers hold its lock.
type expiringMap[T any] struct {
	sync.Mutex
	entries   map[string]expiring[T]
	nextSweep time.Time
}

// get returns the zero value for a key that is missing or has expired.
func (m *expiringMap[T]) get(key string) (value T) {
	if entry := m.entries[key]; entry.live(time.Now()) {
		value = entry.value
	}
	return value
}

// set also frees the expired entries, at most once a minute.
func (m *expiringMap[T]) set(key string, value T, ttl time.Duration) {
	if m.entries == nil {
		m.entries = map[string]expiring[T]{}
	}
	now := time.Now()
	if now.After(m.nextSweep) {
		m.nextSweep = now.Add(time.Minute)
		maps.DeleteFunc(m.entries, func(_ string, entry expiring[T]) bool { return !entry.live(now) })
	}
	m.entries[key] = expiring[T]{value, now.Add(ttl)}
}

// Leases implements [store.Leases]. The zero value is ready to use.
type Leases struct{ holders expiringMap[string] }

// AcquireLease implements [store.Leases].
func (s *Leases) AcquireLease(_ context.Context, name, holder string, ttl time.Duration) (bool, error) {
	s.holders.Lock()
	defer s.holders.Unlock()
	if current := s.holders.get(name); current != "" && current != holder {
		return false, nil
	}
	s.holders.set(name, holder, ttl)
	return true, nil
}

// ReleaseLease implements [store.Leases].
func (s *Leases) ReleaseLease(_ context.Context, name, holder string) error {
	s.holders.Lock()
	defer s.holders.Unlock()
	if s.holders.get(name) == holder {
		delete(s.holders.entries, name)
	}
	return nil
}

// Counters implements [store.Counters]. The zero value is ready to use.
type Counters struct{ totals expiringMap[int64] }

// Increment implements [store.Counters].
func (s *Counters) Increment(_ context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	s.totals.Lock()
	defer s.totals.Unlock()
	total := s.totals.get(name) + n
	if total != 0 || n != 0 {
		s.totals.set(name, total, ttl)
	}
	return total, nil
}

// Keys implements [store.Keys]. The zero value is ready to use.
type Keys struct{ values expiringMap[string] }

// SaveKey implements [store.Keys].
func (s *Keys) SaveKey(_ context.Context, key, value string, ttl time.Duration) error {
	s.values.Lock()
	defer s.values.Unlock()
	s.values.set(key, value, ttl)
	return nil
}

// LookUpKey implements [store.Keys].
func (s *Keys) LookUpKey(_ context.Context, key string) (string, error) {
	s.values.Lock()
	defer s.values.Unlock()
	return s.values.get(key), nil
}
