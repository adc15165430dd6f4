package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"
)

// Match implements Store.
func (m *Memory) Match(_ context.Context, w Waiter, ttl time.Duration) (string, error) {
	now := m.lock()
	defer m.mu.Unlock()
	m.pruneLobby(w.Lobby, now)
	if lobby := m.lobbies[w.Lobby]; len(lobby) > 0 {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(lobby)), func(a, b string) int {
			return cmp.Or(lobby[a].value.Compare(lobby[b].value), cmp.Compare(a, b))
		})
		if oldest != w.ID {
			return oldest, nil
		}
	}
	if w.ID != "" {
		m.list(w, now.Add(ttl))
	}
	return "", nil
}

// KeepWaiting implements Store.
func (m *Memory) KeepWaiting(_ context.Context, w Waiter, ttl time.Duration) error {
	now := m.lock()
	defer m.mu.Unlock()
	m.list(w, now.Add(ttl))
	return nil
}

// StopWaiting implements Store.
func (m *Memory) StopWaiting(_ context.Context, w Waiter) error {
	m.lock()
	defer m.mu.Unlock()
	delete(m.lobbies[w.Lobby], w.ID)
	return nil
}

func (m *Memory) list(w Waiter, until time.Time) {
	if m.lobbies[w.Lobby] == nil {
		m.lobbies[w.Lobby] = map[string]expiring[time.Time]{}
	}
	m.lobbies[w.Lobby][w.ID] = expiring[time.Time]{w.Since.Truncate(time.Millisecond), until}
}

func (m *Memory) pruneLobby(lobby string, now time.Time) {
	maps.DeleteFunc(m.lobbies[lobby], func(_ string, listing expiring[time.Time]) bool { return !listing.live(now) })
	if len(m.lobbies[lobby]) == 0 {
		delete(m.lobbies, lobby)
	}
}
