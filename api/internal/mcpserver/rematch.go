package mcpserver

import (
	"context"
	"slices"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/session"
)

// rematch asks for one, or accepts the other's offer, in either seat.
func (s *Server) rematch(ctx context.Context, caller Caller, seat session.Seat, body []byte) (_ session.Outcome, err error) {
	if err := wire.ReadNothing(body); err != nil {
		return session.Outcome{}, err
	}
	// A repeated call finds itself in the game that it asked for.
	if g := seat.Game; g.Series != nil && g.Shots() == 0 && g.State.Phase != engine.Finished {
		return session.Outcome{Seat: seat}, nil
	}
	if err := caller.admit(s.config.Sessions.HasModel(seat.Game.Header)); err != nil {
		return session.Outcome{}, err
	}
	seat, err = s.config.Sessions.Rematch(ctx, seat, computerWait)
	return session.Outcome{Seat: seat}, err
}

// followRematches moves the assistant on to the newest game of a series, as the
// person may have accepted its offer between two calls.
func (s *Server) followRematches(ctx context.Context, caller Caller, seat session.Seat, token string) (_ session.Seat, err error) {
	for seat.Game.RematchID != "" {
		if seat, err = s.config.Sessions.Open(ctx, seat.Game.RematchID, token); err != nil {
			return session.Seat{}, err
		}
		s.connections.moveOn(caller.connection, pass{seat.Game.ID, token})
	}
	return seat, nil
}

// hasOffered reports whether p waits for an answer to an offer of a rematch.
func hasOffered(seat session.Seat, p engine.Player) bool {
	return seat.Game.RematchID == "" && slices.Contains(seat.Game.AskedRematch, p)
}
