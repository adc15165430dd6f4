package mcpserver

import (
	"context"
	"time"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// assistantSeat is Player 2, unless the game has only one player.
func assistantSeat(g *record.Game) engine.Player {
	if g.Duel() {
		return engine.Player2
	}
	return engine.Player1
}

// asAssistant returns a tool that finds the game that a call means, acts in it, and waits as asked. If the action is
// refused, the tool also returns a report of the unchanged game.
func (s *Server) asAssistant(act action) toolFunc[*report] {
	return func(ctx context.Context, caller Caller, args arguments) (*report, error) {
		given, err := args.takeCredentials()
		if err != nil {
			return nil, err
		}
		resolved, err := s.resolve(ctx, caller, given)
		if err != nil {
			return nil, err
		}
		seat, err := s.openForAssistant(ctx, caller, resolved)
		if err != nil {
			return nil, err
		}
		wait, err := args.takeWait()
		if err != nil {
			return nil, err
		}
		deadline := time.Now().Add(wait)
		if wait > 0 {
			leave, err := s.config.EnterStream(caller.Client)
			if err != nil {
				return nil, err
			}
			defer leave()
		}

		outcome, err := act(ctx, caller, seat, args.body())
		if err != nil {
			return s.newReport(ctx, caller, session.Outcome{Seat: seat}, resolved.seatToken), err
		}
		outcome.Game = s.config.Sessions.Await(ctx, outcome.Game, time.Until(deadline), endsWait(seat, outcome))
		if id := outcome.Game.RematchID; id != "" {
			rematch, err := s.openForAssistant(ctx, caller, credentials{id, resolved.seatToken})
			if err != nil {
				return nil, err
			}
			outcome = session.Outcome{Seat: rematch}
		}
		return s.newReport(ctx, caller, outcome, resolved.seatToken), nil
	}
}

// endsWait returns the condition that ends a wait, given the seat before an action and the action's outcome.
func endsWait(before session.Seat, after session.Outcome) func(*record.Game) bool {
	me := before.Player
	other := me.Other()
	// The end of a game ends a wait, unless the assistant has since spoken or offered a rematch.
	actedAfterEnd := before.Game.State.Phase == engine.Finished && (after.Version > 0 || hasOffered(after.Game, me))
	expectsAnswer := actedAfterEnd && againstPerson(before.Game)
	return func(g *record.Game) bool {
		ended := g.State.Phase == engine.Finished && !expectsAnswer
		spokenTo := g.Last(other, record.Talk) > before.Game.Version()
		return g.State.Turn == me || ended || spokenTo || hasOffered(g, other) || g.RematchID != ""
	}
}

// hasOffered reports whether p has offered a rematch that is not yet accepted.
func hasOffered(g *record.Game, p engine.Player) bool {
	return g.Offering() == p
}

// openForAssistant opens the newest game of a series, because the person may accept a rematch between two calls.
func (s *Server) openForAssistant(ctx context.Context, caller Caller, c credentials) (session.Seat, error) {
	for {
		seat, err := s.config.Sessions.Open(ctx, c.gameID, c.seatToken)
		if err != nil {
			return session.Seat{}, err
		}
		if seat.Player != assistantSeat(seat.Game) {
			return session.Seat{}, engine.Errorf(session.Unauthorized,
				"that is the other player's token: pass the seat_token that new-game gave you")
		}
		if seat.Game.RematchID == "" {
			s.noteNewestGame(caller, credentials{seat.Game.ID, c.seatToken})
			return seat, nil
		}
		c.gameID = seat.Game.RematchID
	}
}
