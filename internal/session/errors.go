package session

import (
	"context"
	"errors"

	"periscope/engine"
	"periscope/internal/store"
)

// These error codes add to those of package engine.
const (
	Unauthorized     engine.Code = "unauthorized"
	NotFound         engine.Code = "not_found"
	SeatTaken        engine.Code = "seat_taken"
	CannotClaim      engine.Code = "cannot_claim"
	UnknownOpponent  engine.Code = "unknown_opponent"
	LLMNotConfigured engine.Code = "llm_not_configured"
	KeyReused        engine.Code = "idempotency_key_reused"
	InvalidRecord    engine.Code = "invalid_record"
	VersionAhead     engine.Code = "version_ahead"
	RateLimited      engine.Code = "rate_limited"
	AtCapacity       engine.Code = "at_capacity"
	StoreUnavailable engine.Code = "store_unavailable"
)

var (
	errClosing    = engine.Errorf(AtCapacity, "this server is shutting down: try again")
	errRolledBack = engine.Errorf(VersionAhead, "the store has lost some of this game's moves: read the view again")
	errNoGame     = engine.Errorf(NotFound,
		"there is no such game: it may have been deleted, or have expired while idle")
	errStore = engine.Errorf(StoreUnavailable,
		"the game store is not answering: try again, with the same Idempotency-Key if this was a move")
)

// storeError turns a store's error into one that a client may see.
func (s *Service) storeError(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrNotFound):
		return errNoGame
	case errors.Is(err, store.ErrFull):
		return engine.Errorf(AtCapacity,
			"the server holds as many games as it may (--max-games): delete one, or try again later")
	case errors.Is(err, store.ErrClientFull):
		return engine.Errorf(RateLimited,
			"you have too many games (--max-games-per-client): finish or delete one. "+
				"One with a second person or the API key counts until it has been idle for two hours")
	case ctx.Err() != nil:
		return ctx.Err()
	}
	s.config.Logger.ErrorContext(ctx, "the store failed", "error", err)
	switch {
	case errors.Is(err, store.ErrOutOfMemory):
		return engine.Errorf(AtCapacity, "the game store is full (its disk, or Redis's maxmemory): "+
			"try again when games have expired or been deleted")
	case errors.Is(err, store.ErrForbidden):
		return engine.Errorf(StoreUnavailable,
			"the game store's user lacks a right to a key, channel or command: the server's log says which")
	}
	return errStore
}

// interrupted turns a cancellation caused by Close into an error that a client may see.
func (s *Service) interrupted(err error) error {
	if errors.Is(err, context.Canceled) && s.ctx.Err() != nil {
		return errClosing
	}
	return err
}
