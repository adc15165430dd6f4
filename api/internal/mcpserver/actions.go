package mcpserver

import (
	"context"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/session"
)

// An action is what a tool does in either seat. Its outcome's Version is 0 if it adds no event.
type action func(ctx context.Context, caller Caller, seat session.Seat, body []byte) (session.Outcome, error)

func noAction(_ context.Context, _ Caller, seat session.Seat, body []byte) (session.Outcome, error) {
	return session.Outcome{Seat: seat}, wire.ReadNothing(body)
}

func (s *Server) move(read wire.Reader) action {
	return func(ctx context.Context, _ Caller, seat session.Seat, body []byte) (session.Outcome, error) {
		move, err := read(body)
		if err != nil {
			return session.Outcome{}, err
		}
		return s.config.Sessions.Play(ctx, seat, move, computerWait)
	}
}

// rematch offers a rematch, or accepts the other player's offer.
func (s *Server) rematch(ctx context.Context, caller Caller, seat session.Seat, body []byte) (session.Outcome, error) {
	if err := wire.ReadNothing(body); err != nil {
		return session.Outcome{}, err
	}
	// A repeated call has already been moved on to the rematch, so there is nothing left to do.
	if g := seat.Game; g.Series != nil && g.Shots() == 0 && g.State.Phase != engine.Finished {
		return session.Outcome{Seat: seat}, nil
	}
	if err := s.checkKey(caller, s.config.Sessions.HasModel(seat.Game.Header)); err != nil {
		return session.Outcome{}, err
	}
	seat, err := s.config.Sessions.Rematch(ctx, seat, computerWait)
	return session.Outcome{Seat: seat}, err
}
