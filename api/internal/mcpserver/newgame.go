package mcpserver

import (
	"cmp"
	"context"
	"fmt"

	"periscope/api/internal/record"
	"periscope/api/internal/session"
	"periscope/api/internal/wire"
	"periscope/engine"
)

func (s *Server) newGame(ctx context.Context, caller Caller, args arguments) (*report, error) {
	request, err := wire.ReadNewGame(args.body())
	if err != nil {
		return nil, err
	}
	if request.Player1 != "" {
		return nil, engine.Errorf(engine.InvalidParameters, `you are Player 2: name Player 1 in "opponent", and leave "player1" out`)
	}
	if request.Variant.Duel() {
		request.Player1, request.Opponent = cmp.Or(request.Opponent, record.Human), record.Human
	}
	if caller.Admit != nil {
		if err := caller.Admit(s.config.Sessions.UsesModel(request)); err != nil {
			return nil, err
		}
	}
	request.Client = caller.Client
	creator, err := s.config.Sessions.Create(ctx, request, computerWait)
	if err != nil {
		return nil, err
	}
	own := creator
	if creator.Game.Duel() {
		if own, err = s.config.Sessions.Join(ctx, creator.Game, session.JoinRequest{Invite: creator.Invite}); err != nil {
			// Nobody will hold a token for it. If deleting fails too, it expires.
			_ = s.config.Sessions.Delete(context.WithoutCancel(ctx), creator.Seat)
			return nil, err
		}
	}
	s.connections.remember(ctx, caller.connection, pass{own.Game.ID, own.Token})
	return s.welcome(caller, own, creator), nil
}

func (s *Server) welcome(caller Caller, own, creator session.Credentials) *report {
	g := own.Game
	r := newReport(session.Outcome{Seat: own.Seat})
	r.SeatToken, r.Link = own.Token, caller.Page+"/#game="+g.ID

	who, link := fmt.Sprintf("You are Player 2, against %s.", g.Seat(engine.Player1)), "The person can watch at "
	switch {
	case !g.Duel():
		who = "You play this mode alone, so you are Player 1, whatever the rules and the tools' names say."
	case !g.Computer(engine.Player1):
		r.Link += "&token=" + creator.Token
		who, link = "You are Player 2, against the person.", "The person plays Player 1 at "
		r.Next = "Show the person the whole link now, and do not open it yourself. When they have it, " + callToWait + "."
	}
	keep := "Pass these only if a result asks for them, and keep the seat_token to yourself."
	if caller.connection == "" {
		keep = "This connection has no session, so pass both in every call."
	}
	r.News = append([]string{who, link + r.Link, "game_id: " + g.ID, "seat_token: " + own.Token, keep}, r.News...)
	// Few clients let a model read a resource by itself.
	if s.config.RulePrompt != nil {
		r.Rules = s.config.RulePrompt(g.Name(), g.Locale) + "\n\nHere you answer with the tools, and may talk freely in the chat."
	}
	return r
}
