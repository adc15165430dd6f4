package session

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// actionNames and the text that Action.key hashes are part of the stored format, and must not change.
var actionNames = map[engine.MoveKind]string{
	message: "remark", engine.Place: "place", engine.PlaceSecret: "secret", engine.Shoot: "shoot",
	engine.Answer: "answer", engine.Disclose: "disclose", engine.Guess: "guess", engine.Resign: "resign",
}

// key returns the hashes that are stored with the action's event, by which Play recognizes a retry.
func (a Action) key(p engine.Player) record.IdempotencyKey {
	if a.Key == "" {
		return record.IdempotencyKey{}
	}
	text := fmt.Appendf(nil, "%s %d %d %t %t %q %q",
		actionNames[a.Kind], a.Cell.X, a.Cell.Y, a.Hit, a.Random, a.Rows, a.Text)
	for _, ship := range a.Ships {
		text = fmt.Appendf(text, " %q %d %d %q", ship.Piece, ship.Corner.X, ship.Corner.Y, ship.Orientation)
	}
	if a.Claim {
		text = append(text, " claim"...)
	}
	key := sha256.Sum256(append([]byte{byte(p)}, a.Key...))
	move := sha256.Sum256(text)
	return record.IdempotencyKey{Key: binary.BigEndian.Uint64(key[:]), Move: binary.BigEndian.Uint32(move[:])}
}

const (
	// createKeyTTL is how long a request to create a game can be retried.
	createKeyTTL = 10 * time.Minute
	lockRetry    = 25 * time.Millisecond
)

// startOnce is startPrivate for a request with an idempotency key. A retry gets the first request's game and token.
func (s *Service) startOnce(ctx context.Context, h *record.Header, request NewGame) (Credentials, error) {
	name := fmt.Sprintf("%x", record.DigestOf(fmt.Sprintf("create %q %q", h.Client, request.Key)))
	unlock, err := s.lock(ctx, name)
	if err != nil {
		return Credentials{}, err
	}
	defer unlock()
	saved, err := s.store.LookUpKey(ctx, name)
	if err != nil {
		return Credentials{}, s.storeError(ctx, err)
	}
	if fields := strings.Fields(saved); len(fields) == 3 {
		id, salt, fingerprint := fields[0], fields[1], fields[2]
		switch g, err := s.load(ctx, id); {
		case err == nil && fingerprint != request.fingerprint():
			return Credentials{}, engine.Errorf(KeyReused,
				"that Idempotency-Key has created a game with other settings: send a new key for each game")
		case err == nil:
			s.startWorker(g)
			return creatorsCredentials(g, deriveSecret(salt, request.Key)), nil
		case engine.CodeOf(err) != NotFound:
			return Credentials{}, err
		}
	}
	// The token needs both the salt, which only the store has, and the key, which only the client has.
	salt := rand.Text()
	// Save the key first, so that a crash cannot leave a game that a retry does not find.
	if err := s.store.SaveKey(ctx, name, h.ID+" "+salt+" "+request.fingerprint(), createKeyTTL); err != nil {
		return Credentials{}, s.storeError(ctx, err)
	}
	return s.startPrivate(ctx, h, deriveSecret(salt, request.Key))
}

// fingerprint is equal for requests that ask for the same game.
func (r NewGame) fingerprint() string {
	variant := r.Variant
	r.Variant, r.Key = nil, ""
	return fmt.Sprintf("%.16x", record.DigestOf(fmt.Sprintf("%s %v %#v", variant.Rules().Game(), variant.Params(), r)))
}

// matchOnce is matchStranger for a request with an idempotency key. A retry gets the same seat as
// the first request, instead of being matched with it.
func (s *Service) matchOnce(ctx context.Context, h *record.Header, request JoinRequest) (Credentials, error) {
	// Scope the key to its caller, so that strangers who choose the same key do not get each other's seats.
	scoped := fmt.Sprintf("%q %q %q %q", h.Client, lobbyOf(h), request.Profile.Name, request.Key)
	request.Key = fmt.Sprintf("%x", record.DigestOf(scoped))
	unlock, err := s.lock(ctx, request.Key)
	if err != nil {
		return Credentials{}, err
	}
	defer unlock()
	id, err := s.store.LookUpKey(ctx, request.Key)
	if err != nil {
		return Credentials{}, s.storeError(ctx, err)
	}
	if id != "" {
		if earlier, err := s.reopen(ctx, id, request); engine.CodeOf(err) != NotFound {
			return earlier, err
		}
	}
	seat, err := s.matchStranger(ctx, h, request)
	if err == nil {
		// The request has succeeded even if its key cannot be saved.
		_ = s.store.SaveKey(context.WithoutCancel(ctx), request.Key, seat.Game.ID, createKeyTTL)
	}
	return seat, err
}

// reopen returns the seat that an earlier request with the same key was given.
func (s *Service) reopen(ctx context.Context, id string, request JoinRequest) (earlier Credentials, _ error) {
	invite, err := s.inviteOf(ctx, id)
	if err != nil {
		return earlier, err
	}
	earlier.Token = publicToken(invite, request)
	earlier.Seat, err = s.Open(ctx, id, earlier.Token)
	return earlier, err
}

// lock waits for a lease that excludes other requests on every server.
func (s *Service) lock(ctx context.Context, name string) (unlock func(), _ error) {
	holder := rand.Text()
	for {
		held, err := s.store.AcquireLease(ctx, name, holder, s.config.Lease)
		if err != nil {
			return nil, s.storeError(ctx, err)
		}
		if held {
			// If this fails, the lease expires.
			return func() { _ = s.store.ReleaseLease(context.WithoutCancel(ctx), name, holder) }, nil
		}
		select {
		case <-time.After(lockRetry):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
