package session

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

const (
	// anyone is the value of NewGame.Opponent that asks for a stranger.
	anyone = "anyone"
	// listingTTL is how long a game stays in its lobby after it was last read.
	listingTTL = 30 * time.Second
	// reconnectTTL replaces listingTTL when a stream disconnects. It is enough for a page reload.
	reconnectTTL = 2 * time.Second
	// renewInterval is how often a stream renews the listing, so that it survives another stream closing.
	renewInterval = reconnectTTL / 2
	// everyLobby lists every waiting game a second time, for Waiting. Nobody is matched in it.
	everyLobby = "all"
	// maxWaiting is the most games that Waiting returns.
	maxWaiting = 50
)

// lobbyOf names the lobby for games with the same parameters and clock as h.
func lobbyOf(h *record.Header) string {
	params := h.Variant.Params()
	if normalizer, ok := h.Variant.(game.Normalizer); ok {
		params = normalizer.NormalParams()
	}
	return fmt.Sprint(h.Name(), " ", params, " ", h.MoveSeconds)
}

// publicToken returns a request's token for either seat of a public game. It is derived from the
// game's invite, which nobody is given, so guessing the idempotency key does not reveal it.
func publicToken(invite record.Digest, request JoinRequest) string {
	request.Invite = string(invite[:])
	return request.token()
}

// matchStranger joins the oldest game in h's lobby. If there is none, it creates h's game and lists it.
func (s *Service) matchStranger(ctx context.Context, h *record.Header, request JoinRequest) (Credentials, error) {
	token := publicToken(h.Invite, request)
	h.Creator = record.DigestOf(token)
	var (
		own     *record.Game
		listing = store.Listing{Lobby: lobbyOf(h), Ref: request.Profile.Ref}
		listed  bool
	)
	defer func() {
		if own != nil && !listed {
			// No client was given the new game's id, so delete it. If that fails, the game expires.
			_ = s.store.Delete(context.WithoutCancel(ctx), own)
		}
	}()
	for {
		oldest, err := s.store.Match(ctx, listing, listingTTL)
		switch {
		case err != nil:
			return Credentials{}, s.storeError(ctx, err)
		case oldest != "":
			guest, err := s.joinListed(ctx, listing.Lobby, oldest, request)
			if err != nil || guest.Game != nil {
				return guest, err
			}
		case own != nil:
			listed = true
			s.advertise(ctx, own, listingTTL)
			return Credentials{Seat: creatorsSeat(own), Token: token}, nil
		default:
			// Store the game before listing it, so that whoever finds it can join it.
			if own, err = s.start(ctx, h); err != nil {
				return Credentials{}, err
			}
			listing.GameID, listing.Since = own.ID, s.config.Now()
		}
	}
}

// joinListed joins a game and removes it from its lobby.
// It returns empty credentials if the game is full, finished or deleted.
func (s *Service) joinListed(ctx context.Context, lobby, id string, request JoinRequest) (Credentials, error) {
	if err := s.excludeMerges(ctx, id); err != nil {
		return Credentials{}, err
	}
	var guest Credentials
	g, err := s.load(ctx, id)
	if err == nil {
		token := publicToken(g.Invite, request)
		if record.DigestOf(token).Is(g.Creator) {
			// This repeats the request that made the game, though its key was never saved or has expired.
			return Credentials{Seat: creatorsSeat(g), Token: token}, nil
		}
		guest, err = s.seatGuest(ctx, g, token, request.Profile)
	}
	if code := engine.CodeOf(err); err != nil && code != NotFound && code != SeatTaken && code != engine.WrongPhase {
		return Credentials{}, err
	}
	err = s.unlist(ctx, lobby, id)
	if guest.Game != nil {
		// If removal failed, the next request to find the listing removes it.
		return guest, nil
	}
	return Credentials{}, s.storeError(ctx, err)
}

// inLobby reports whether a game waits for anyone.
func inLobby(g *record.Game) bool { return g.Public && g.Vacant() && g.State.Phase != engine.Finished }

// listingOf returns a waiting game's entry in its lobby.
func (s *Service) listingOf(g *record.Game) store.Listing {
	listing := store.Listing{Lobby: lobbyOf(g.Header), GameID: g.ID, Since: s.config.Now()}
	listing.Ref = g.Profile(g.CreatorSeat()).Ref
	if g.Version() > 0 {
		listing.Since = g.TimeOf(1)
	}
	return listing
}

// keepWaiting keeps a game that waits for anyone in its lobby, or merges it with one that is there already, and
// reports whether it did that. Only the creator knows the id, so any read means that the creator is still waiting.
func (s *Service) keepWaiting(ctx context.Context, g *record.Game) (merged bool) {
	if !inLobby(g) {
		return false
	}
	// If any of this fails, the next read tries again.
	other, _ := s.store.Match(ctx, s.listingOf(g), listingTTL)
	if other != "" && s.merge(ctx, lobbyOf(g.Header), g.ID, other) {
		return true
	}
	s.renewListing(ctx, g, listingTTL)
	return false
}

// renewListing lists a game that waits for anyone for ttl. If that fails, the next read tries again.
func (s *Service) renewListing(ctx context.Context, g *record.Game, ttl time.Duration) {
	if inLobby(g) {
		_ = s.store.KeepWaiting(ctx, s.listingOf(g), ttl)
		s.advertise(ctx, g, ttl)
	}
}

func (s *Service) advertise(ctx context.Context, g *record.Game, ttl time.Duration) {
	listing := s.listingOf(g)
	listing.Lobby = everyLobby
	_ = s.store.KeepWaiting(ctx, listing, ttl)
}

func (s *Service) unlist(ctx context.Context, lobby, id string) error {
	return cmp.Or(s.store.StopWaiting(ctx, lobby, id), s.store.StopWaiting(ctx, everyLobby, id))
}

// Waiting returns the games that wait for anyone, oldest first. It leaves out any that token created.
func (s *Service) Waiting(ctx context.Context, token string) (games []*record.Game, _ error) {
	ids, err := s.store.Waiting(ctx, everyLobby, maxWaiting)
	if err != nil {
		return nil, s.storeError(ctx, err)
	}
	for _, id := range ids {
		switch g, err := s.load(ctx, id); {
		case err == nil && inLobby(g):
			if !record.DigestOf(token).Is(g.Creator) {
				games = append(games, g)
			}
		case err == nil || engine.CodeOf(err) == NotFound:
			_ = s.store.StopWaiting(ctx, everyLobby, id)
		default:
			return nil, err
		}
	}
	return games, nil
}
