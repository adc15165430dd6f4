package memstore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"periscope/internal/store"
)

// Lobbies implements [store.Lobbies]. The zero value is ready to use.
type Lobbies struct{ byName expiringMap[lobby] }

// A lobby holds its listings, oldest first. Some may have expired.
type lobby []expiring[store.Listing]

// Match implements [store.Lobbies].
func (s *Lobbies) Match(_ context.Context, l store.Listing, ttl time.Duration) (string, error) {
	s.byName.Lock()
	defer s.byName.Unlock()
	now := time.Now()
	listings := s.byName.get(l.Lobby)
	oldest := slices.IndexFunc(listings, func(other expiring[store.Listing]) bool {
		sameAccount := l.Ref != "" && other.value.Ref == l.Ref && other.value.GameID != l.GameID
		return other.live(now) && !sameAccount
	})
	if oldest >= 0 && listings[oldest].value.GameID != l.GameID {
		return listings[oldest].value.GameID, nil
	}
	if l.GameID != "" {
		s.list(l, ttl)
	}
	return "", nil
}

// KeepWaiting implements [store.Lobbies].
func (s *Lobbies) KeepWaiting(_ context.Context, l store.Listing, ttl time.Duration) error {
	s.byName.Lock()
	defer s.byName.Unlock()
	s.list(l, ttl)
	return nil
}

// StopWaiting implements [store.Lobbies].
func (s *Lobbies) StopWaiting(ctx context.Context, name, gameID string) error {
	return s.KeepWaiting(ctx, store.Listing{Lobby: name, GameID: gameID}, 0)
}

// Waiting implements [store.Lobbies].
func (s *Lobbies) Waiting(_ context.Context, name string, limit int) (gameIDs []string, _ error) {
	s.byName.Lock()
	defer s.byName.Unlock()
	now := time.Now()
	for _, listing := range s.byName.get(name) {
		if listing.live(now) && len(gameIDs) < limit {
			gameIDs = append(gameIDs, listing.value.GameID)
		}
	}
	return gameIDs, nil
}

// list adds or replaces a game's listing, and drops the lobby's expired ones.
func (s *Lobbies) list(l store.Listing, ttl time.Duration) {
	now := time.Now()
	listings := slices.DeleteFunc(s.byName.get(l.Lobby), func(other expiring[store.Listing]) bool {
		return other.value.GameID == l.GameID || !other.live(now)
	})
	listings = append(listings, expiring[store.Listing]{l, now.Add(ttl)})
	slices.SortFunc(listings, func(a, b expiring[store.Listing]) int {
		bySince := cmp.Compare(a.value.Since.UnixMilli(), b.value.Since.UnixMilli())
		return cmp.Or(bySince, cmp.Compare(a.value.GameID, b.value.GameID))
	})
	// The lobby lasts as long as its last listing.
	for _, other := range listings {
		ttl = max(ttl, other.expires.Sub(now))
	}
	s.byName.set(l.Lobby, listings, ttl)
}
