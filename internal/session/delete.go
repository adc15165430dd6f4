package session

import (
	"context"
	"errors"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// Delete erases a game for its creator. If its result matters to a second person, or to the holder of
// the API key and the request lacks that, Delete only resigns. So a loser cannot erase a loss.
func (s *Service) Delete(ctx context.Context, seat Seat) error { return s.leave(ctx, seat, false) }

// CallOff is Delete for someone who means to stop waiting, and not to lose. It refuses once a second person has joined.
func (s *Service) CallOff(ctx context.Context, seat Seat) error { return s.leave(ctx, seat, true) }

func (s *Service) leave(ctx context.Context, seat Seat, onlyIfVacant bool) error {
	if !seat.Creator {
		return engine.Errorf(Unauthorized,
			`only its creator may delete a game: send their token as "Authorization: Bearer TOKEN"`)
	}
	if g := seat.Game; !g.Joined() && (!g.Keyed || seat.HasKey) {
		// A conflict means that someone has just joined.
		if err := s.store.Delete(ctx, g); !errors.Is(err, store.ErrConflict) {
			return s.storeError(ctx, err)
		}
	}
	_, _, err := s.commit(ctx, seat.Game, func(d *record.Draft) error {
		if onlyIfVacant && d.Joined() {
			return engine.Errorf(SeatTaken, "someone has joined this game: play it, or resign")
		}
		// Resigning fails only if the player is no longer playing, so the error can be ignored.
		_ = d.Add(record.Event{Move: engine.Move{Kind: engine.Resign, Player: seat.side()}})
		return nil
	})
	return err
}
