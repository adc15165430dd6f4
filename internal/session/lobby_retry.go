package session

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

const (
	// meetingKeyTTL is how long a request for a stranger can be repeated.
	meetingKeyTTL = 10 * time.Minute
	lockInterval  = 25 * time.Millisecond
)

// meetOnce is meet for a request with a key. A repeat gets the seat that the
// first got, where it would otherwise join its own game.
func (s *Service) meetOnce(ctx context.Context, h *record.Header, request JoinRequest) (Credentials, error) {
	// Strangers may choose the same key, and must not get each other's seats.
	request.Key = fmt.Sprintf("%x", record.DigestOf(fmt.Sprintf("%q %q %q %q", h.Client, lobbyOf(h), request.Profile.Name, request.Key)))
	unlock, err := s.lock(ctx, request.Key)
	if err != nil {
		return Credentials{}, err
	}
	defer unlock()
	id, err := s.config.Store.LookUpKey(ctx, request.Key)
	if err != nil {
		return Credentials{}, s.storeError(ctx, err)
	}
	if id != "" {
		if earlier, err := s.reopen(ctx, id, request); engine.CodeOf(err) != NotFound {
			return earlier, err
		}
	}
	met, err := s.meet(ctx, h, request)
	if err == nil {
		// The seat stands even if the key cannot be kept.
		_ = s.config.Store.SaveKey(context.WithoutCancel(ctx), request.Key, met.Game.ID, meetingKeyTTL)
	}
	return met, err
}

// reopen returns the seat that a request with a key has in a public game.
func (s *Service) reopen(ctx context.Context, id string, request JoinRequest) (earlier Credentials, _ error) {
	g, err := s.load(ctx, id)
	if err != nil {
		return earlier, err
	}
	earlier.Token = publicToken(g.Header, request)
	earlier.Seat, err = s.Open(ctx, id, earlier.Token)
	return earlier, err
}

// lock waits until no other request, on any server, holds a name.
func (s *Service) lock(ctx context.Context, name string) (unlock func(), _ error) {
	holder := rand.Text()
	for {
		held, err := s.config.Store.AcquireLease(ctx, name, holder, s.config.Lease)
		if err != nil {
			return nil, s.storeError(ctx, err)
		}
		if held {
			// If this fails, the lease runs out.
			return func() { _ = s.config.Store.ReleaseLease(context.WithoutCancel(ctx), name, holder) }, nil
		}
		select {
		case <-time.After(lockInterval):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
