package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"periscope/ai/game"
	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

const cellNames = "The person's board names cells by letter and number: A1 is x=0, y=0 and D2 is x=3, y=1. The tools take x and y."

func (s *Server) newGame(ctx context.Context, caller Caller, args arguments) (*report, error) {
	request, err := wire.ReadNewGame(args.body())
	if err != nil {
		return nil, err
	}
	if request.Player1 != "" {
		return nil, engine.Errorf(engine.InvalidParameters, `you are Player 2: name Player 1 in "opponent", and leave "player1" out`)
	}
	if request.Public() {
		return nil, game.Invalid("opponent", "cannot be a stranger here: choose human, for the person in this chat, or a computer")
	}
	request.Profile.Assistant = true
	profile := request.Profile
	if request.Variant.Duel() {
		request.Player1, request.Opponent = cmp.Or(request.Opponent, record.Human), record.Human
		request.Profile = record.Profile{}
	}
	if caller.app && strings.EqualFold(request.Player1, record.Human) {
		// A seed would let the model work out a fleet that the person leaves to chance.
		request.Seed = ""
	}
	if err := caller.admit(s.config.Sessions.UsesModel(request)); err != nil {
		return nil, err
	}
	request.Client = caller.Client
	creator, err := s.config.Sessions.Create(ctx, request, computerWait)
	if err != nil {
		return nil, err
	}
	own := creator
	if creator.Game.Duel() {
		if own, err = s.config.Sessions.Join(ctx, creator.Game, session.JoinRequest{Invite: creator.Invite, Profile: profile}); err != nil {
			// Nobody will hold a token for it. If deleting fails too, it expires.
			_ = s.config.Sessions.Delete(context.WithoutCancel(ctx), creator.Seat)
			return nil, err
		}
	}
	made := madeGame{pass: pass{own.Game.ID, own.Token}}
	if againstPerson(own.Game) {
		made.person = creator.Token
	}
	r := s.welcome(caller, own.Seat, made)
	if !caller.app {
		made.person = ""
	}
	s.connections.remember(ctx, caller.connection, made)
	return r, nil
}

func (s *Server) welcome(caller Caller, own session.Seat, made madeGame) *report {
	g := own.Game
	r := newReport(caller, session.Outcome{Seat: own})
	r.SeatToken, r.Link = made.token, caller.Page+"/#game="+g.ID
	if caller.app {
		r.seat = &appSeat{GameID: g.ID, Token: made.person, Page: caller.Page}
	}

	who, where := fmt.Sprintf("You are Player 2, against %s.", g.Seat(engine.Player1)), "The person can watch at "+r.Link
	switch {
	case !g.Duel():
		who = "You play this mode alone, so you are Player 1, whatever the rules and the tools' names say."
	case againstPerson(g) && caller.app:
		r.Link = ""
		who, where = "You are Player 2, against the person.", "The person plays Player 1 on the board that the chat now shows, which you cannot see."
		r.Next = "Ask the person to place their fleet on the board, and " + endReply
	case againstPerson(g):
		r.Link += "&token=" + made.person
		who, where = "You are Player 2, against the person.", "The person plays Player 1 at "+r.Link
		r.Next = "Show the person the whole link now, and do not open it yourself. When they have it, " + callToWait + "."
	}
	keep := "Pass these only if a result asks for them, and keep the seat_token to yourself."
	if caller.connection == "" {
		keep = "This connection has no session, so pass both in every call."
	}
	r.News = append([]string{who, where, cellNames, "game_id: " + g.ID, "seat_token: " + made.token, keep}, r.News...)
	// Few clients let a model read a resource by itself.
	if rules := s.rulePrompt(g); rules != "" {
		r.Rules = rules + "\n\nHere you answer with the tools, and may talk freely in the chat."
	}
	return r
}

func (s *Server) rulePrompt(g *record.Game) string {
	switch {
	case s.config.RulePromptFor != nil && g.Rules != nil:
		return s.config.RulePromptFor(g.Rules, g.Locale)
	case s.config.RulePrompt != nil:
		return s.config.RulePrompt(g.Name(), g.Locale)
	}
	return ""
}
