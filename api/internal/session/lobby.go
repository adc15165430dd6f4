package session

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"periscope/api/internal/record"
	"periscope/api/internal/store"
	"periscope/engine"
)

const (
	// Anyone is the opponent that asks for a stranger.
	Anyone = "anyone"
	// offerTTL is how long a game is offered after it was last read. It outlasts
	// a follower's heartbeat.
	offerTTL = 2 * HeartbeatInterval
	// reconnectTTL is what is left of that when a follower hangs up: time for a reload.
	reconnectTTL = 2 * time.Second
)

// lobbyOf is the same for games with the same parameters and clock.
func lobbyOf(h *record.Header) string {
	return fmt.Sprint(h.Name(), " ", h.Variant.Params(), " ", h.MoveSeconds)
}

// meet takes the free seat of the oldest game that suits h. If there is none it
// stores h's game, to wait for the next to ask, and returns the creator's seat.
func (s *Service) meet(ctx context.Context, h *record.Header, creator Credentials, profile record.Profile) (Credentials, error) {
	var (
		own    *record.Game
		waiter = store.Waiter{Lobby: lobbyOf(h)}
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
			guest, err := s.takeOffer(ctx, store.Waiter{Lobby: waiter.Lobby, ID: oldest}, profile)
			if err != nil || guest.Game != nil {
				return guest, err
			}
		case own != nil:
			listed, creator.Seat = true, creatorsSeat(own)
			return creator, nil
		default:
			// It is stored before it is listed, so that whoever finds it can join it.
			if own, err = s.start(ctx, h); err != nil {
				return Credentials{}, err
			}
			waiter.ID, waiter.Since = own.ID, s.config.Now()
		}
	}
}

// takeOffer joins a listed game. It returns no game if that is taken, over or gone.
func (s *Service) takeOffer(ctx context.Context, offer store.Waiter, profile record.Profile) (Credentials, error) {
	var guest Credentials
	g, err := s.load(ctx, offer.ID)
	if err == nil {
		guest, err = s.seatGuest(ctx, g, rand.Text(), profile)
	}
	if code := engine.CodeOf(err); err != nil && code != NotFound && code != SeatTaken && code != engine.WrongPhase {
		return Credentials{}, err
	}
	err = s.config.Store.StopWaiting(ctx, offer)
	if guest.Game != nil {
		// If the listing stays, the next to find it removes it.
		return guest, nil
	}
	return Credentials{}, s.storeError(ctx, err)
}

// renewOffer keeps a game that waits for anyone in its lobby. Only its creator
// knows its id, so any reader shows that they are still there.
func (s *Service) renewOffer(ctx context.Context, g *record.Game, ttl time.Duration) {
	if !g.Public || !g.Vacant() || g.State.Phase == engine.Finished {
		return
	}
	since := s.config.Now()
	if g.Version() > 0 {
		since = g.TimeOf(1)
	}
	// If this fails, the next read tries again.
	_ = s.config.Store.KeepWaiting(ctx, store.Waiter{Lobby: lobbyOf(g.Header), ID: g.ID, Since: since}, ttl)
}
