package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"periscope/ai/game"
	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

const cellNames = "The person's board names cells by letter and number: A1 is x=0, y=0 and D2 is x=3, y=1. " +
	"The tools take x and y."

func (s *Server) newGame(ctx context.Context, caller Caller, args arguments) (*report, error) {
	request, err := readNewGame(args)
	if err != nil {
		return nil, err
	}
	if err := s.checkKey(caller, s.config.Sessions.UsesModel(request)); err != nil {
		return nil, err
	}
	request.Client, request.HasKey = caller.Client, caller.HasKey
	own, err := s.create(ctx, request)
	if err != nil {
		return nil, err
	}
	g := own.Game
	created := series{credentials: credentials{g.ID, own.Token}}
	if caller.hasApps && againstPerson(g) {
		created.boardToken = newBoardToken(own.Token)
	}
	s.remember(ctx, caller, created)

	r := s.newReport(ctx, caller, session.Outcome{Seat: own.Seat}, own.Token)
	r.Link = linkFor(caller, g, own.Token)
	r.News = slices.Insert(r.News, 0, introduction(g, r.Link), cellNames)
	if caller.hasApps {
		r.board = newBoardSeat(caller, g, created.boardToken)
	}
	// Few clients let a model read a resource by itself.
	if rules := s.rulePrompt(g); rules != "" {
		r.Rules = rules + "\n\nHere you answer with the tools, and may talk freely in the chat."
	}
	return r, nil
}

// readNewGame reads the REST API's request, and seats the assistant as Player 2 and its opponent as Player 1.
func readNewGame(args arguments) (session.NewGame, error) {
	request, err := wire.ReadNewGame(args.body())
	switch {
	case err != nil:
		return request, err
	case request.Player1 != "":
		return request, engine.Errorf(engine.InvalidParameters,
			`you are Player 2: name Player 1 in "opponent", and leave "player1" out`)
	case request.Public():
		return request, game.Invalid("opponent",
			"cannot be a stranger here: choose human, for the person in this chat, or a computer")
	}
	request.Profile.Assistant = true
	if request.Variant.Duel() {
		request.Player1 = cmp.Or(request.Opponent, record.Human)
		request.Opponent = record.Human
	}
	if strings.EqualFold(strings.TrimSpace(request.Player1), record.Human) {
		request.CreatorIsPlayer2 = true
		// A seed would let the model work out a fleet that the person leaves to chance.
		request.Seed = ""
	}
	return request, nil
}

// create starts a game, and returns the assistant's seat in it.
func (s *Server) create(ctx context.Context, request session.NewGame) (session.Credentials, error) {
	sessions := s.config.Sessions
	if request.CreatorIsPlayer2 || !request.Variant.Duel() {
		return sessions.Create(ctx, request, computerWait)
	}
	// When a computer is Player 1, the creator has no seat, so the assistant joins as the guest.
	profile := request.Profile
	request.Profile = record.Profile{}
	creator, err := sessions.Create(ctx, request, computerWait)
	if err != nil {
		return creator, err
	}
	guest, err := sessions.Join(ctx, creator.Game, session.JoinRequest{Invite: creator.Invite, Profile: profile})
	if err != nil {
		// Nobody holds a token for the game. If deleting fails too, it expires.
		_ = sessions.Delete(context.WithoutCancel(ctx), creator.Seat)
	}
	return guest, err
}

func introduction(g *record.Game, link string) string {
	if againstPerson(g) {
		return "You are Player 2, against the person."
	}
	role := "You play this mode alone, so you are Player 1, whatever the rules and the tools' names say."
	if g.Duel() {
		role = fmt.Sprintf("You are Player 2, against %s.", g.Seat(engine.Player1))
	}
	return role + " The person can watch at " + link
}

func (s *Server) rulePrompt(g *record.Game) string {
	if s.config.RulePrompt == nil {
		return ""
	}
	// A game that is still being dealt has no Rules of its own yet.
	return s.config.RulePrompt(cmp.Or(g.Rules, g.Variant.Rules()), g.Locale)
}
