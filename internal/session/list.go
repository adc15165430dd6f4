package session

import (
	"context"

	"periscope/engine"
	"periscope/internal/store"
)

// List returns a page of one of the store's lists. The caller must have checked the API key.
func (s *Service) List(ctx context.Context, list store.List, after int64, limit int) (store.Page, error) {
	page, err := s.store.List(ctx, list, after, limit)
	return page, s.storeError(ctx, err)
}

// Ref returns p's ref, if this seat may read it.
func (seat Seat) Ref(p engine.Player) string {
	if seat.HasKey || seat.CheckToken() == nil && seat.side() == p {
		return seat.Game.Profile(p).Ref
	}
	return ""
}

// OwnRef returns the token holder's ref, or "" for a spectator.
func (seat Seat) OwnRef() string {
	if seat.CheckToken() != nil {
		return ""
	}
	return seat.Game.Profile(seat.side()).Ref
}

// requireKeyForRef refuses a ref that comes without the API key, or anyone could play as another.
func requireKeyForRef(ref string, hasKey bool) error {
	if ref != "" && !hasKey {
		return engine.Errorf(Unauthorized, `"ref" needs the server's API key (--api-key): send it as X-API-Key`)
	}
	return nil
}
