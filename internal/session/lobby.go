package session

import (
	"context"
	"fmt"
	"time"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

const (
	// anyone is the opponent that asks for a stranger.
	anyone = "anyone"
	// offerTTL is how long a game is offered after it was last read.
	offerTTL = 30 * time.Second
	// reconnectTTL is what is left of that when a follower hangs up: time for a reload.
	reconnectTTL = 2 * time.Second
	// renewInterval lets a follower keep the offer up when another hangs up.
	renewInterval = reconnectTTL / 2
)

// lobbyOf is the same for games with the same parameters and clock.
func lobbyOf(h *record.Header) string {
	params := h.Variant.Params()
	if normalizer, ok := h.Variant.(game.Normalizer); ok {
		params = normalizer.NormalParams()
	}
	return fmt.Sprint(h.Name(), " ", params, " ", h.MoveSeconds)
}

// publicToken returns a request's token for either seat of a public game. Nobody
// is given that game's invite, so a guessed key does not reveal the token.
func publicToken(h *record.Header, request JoinRequest) string {
	request.Invite = string(h.Invite[:])
	return request.token()
}

// meet takes the free seat of the oldest game that suits h. If there is none it
// stores h's game, to wait for the next to ask, and returns the creator's seat.
func (s *Service) meet(ctx context.Context, h *record.Header, request JoinRequest) (Credentials, error) {
	token := publicToken(h, request)
	h.Creator = record.DigestOf(token)
	var (
		own    *record.Game
		waiter = store.Listing{Lobby: lobbyOf(h)}
		listed bool
	)
	defer func() {
		if own != nil && !listed {
			// Nobody knows of it. If this fails, it expires.
			_ = s.config.Store.Delete(context.WithoutCancel(ctx), own)
		}
	}()
	for {
		oldest, err := s.config.Store.Match(ctx, waiter, offerTTL)
		switch {
		case err != nil:
			return Credentials{}, s.storeError(ctx, err)
		case oldest != "":
			guest, err := s.takeOffer(ctx, store.Listing{Lobby: waiter.Lobby, GameID: oldest}, request)
			if err != nil || guest.Game != nil {
				return guest, err
			}
		case own != nil:
			listed = true
			return Credentials{Seat: creatorsSeat(own), Token: token}, nil
		default:
			// It is stored before it is listed, so that whoever finds it can join it.
			if own, err = s.start(ctx, h); err != nil {
				return Credentials{}, err
			}
			waiter.GameID, waiter.Since = own.ID, s.config.Now()
		}
	}
}

// takeOffer joins a listed game. It returns no game if that is taken, over or gone.
func (s *Service) takeOffer(ctx context.Context, offer store.Listing, request JoinRequest) (Credentials, error) {
	var guest Credentials
	g, err := s.load(ctx, offer.GameID)
	if err == nil {
		guest, err = s.seatGuest(ctx, g, publicToken(g.Header, request), request.Profile)
	}
	if code := engine.CodeOf(err); err != nil && code != NotFound && code != SeatTaken && code != engine.WrongPhase {
		return Credentials{}, err
	}
	err = s.config.Store.StopWaiting(ctx, offer.Lobby, offer.GameID)
	if guest.Game != nil {
		// If the listing stays, the next to find it removes it.
		return guest, nil
	}
	return Credentials{}, s.storeError(ctx, err)
}

// offered reports whether a game waits for anyone.
func offered(g *record.Game) bool { return g.Public && g.Vacant() && g.State.Phase != engine.Finished }

// renewOffer keeps a game that waits for anyone in its lobby. Only its creator
// knows its id, so any reader shows that they are still there.
func (s *Service) renewOffer(ctx context.Context, g *record.Game, ttl time.Duration) {
	if !offered(g) {
		return
	}
	since := s.config.Now()
	if g.Version() > 0 {
		since = g.TimeOf(1)
	}
	// If this fails, the next read tries again.
	_ = s.config.Store.KeepWaiting(ctx, store.Listing{Lobby: lobbyOf(g.Header), GameID: g.ID, Since: since}, ttl)
}
