package session

import (
	"context"
	"errors"
	"fmt"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
)

// message is the Kind of an action that is not a move.
const message engine.MoveKind = 0

// An Action is a person's move or message, before validation. Its board is parsed only after the
// phase and turn have been checked, so that those errors are reported first.
type Action struct {
	// Kind is zero for a message.
	Kind engine.MoveKind
	Cell engine.Cell
	Hit  bool
	// A board is Random, or listed in Ships, or drawn in Rows.
	Random bool
	Ships  []engine.Placement
	Rows   []string
	// Claim turns a Resign into a claim that the other player has gone.
	Claim bool
	// Text is a message.
	Text string
	// Key is an optional idempotency key.
	Key string
}

// event turns an action into the event that p asks for.
func (s *Service) event(ctx context.Context, g *record.Game, p engine.Player, a Action) (record.Event, error) {
	if a.Claim {
		return s.claimEvent(ctx, g, p)
	}
	move := engine.Move{Kind: a.Kind, Player: p, Cell: a.Cell, Hit: a.Hit}
	switch a.Kind {
	case message:
		return messageEvent(g, p, a.Text)
	case engine.Place, engine.Disclose, engine.Guess:
		_, err := g.Try(move)
		switch engine.CodeOf(err) {
		case engine.WrongPhase, engine.NotYourTurn, engine.AlreadyGuessed:
			return record.Event{}, err
		}
		move, err = s.withBoard(ctx, g, move, a)
		return record.Event{Move: move}, err
	}
	return record.Event{Move: move}, nil
}

// withBoard gives a move the board that an action draws, lists or leaves to chance.
func (s *Service) withBoard(ctx context.Context, g *record.Game, move engine.Move, a Action) (engine.Move, error) {
	var err error
	switch sinker, listed := g.Dealt.(game.Sinker); {
	case a.Random:
		p := move.Player
		job := searchFor(g.Header, game.Moving, "place")
		move, err = solve(ctx, s, job, func(pacer game.Pacer) (engine.Move, error) {
			return g.Dealt.RandomPlacement(pacer, setting(g, "fleet", p, 0).Rand)
		})
		move.Player = p
	case a.Ships == nil:
		move.Board, err = drawnBoard(g, a)
	case listed:
		move.Fleet, err = sinker.List(a.Ships)
	default:
		const detail = `this game has no list of pieces: draw your shapes in "board"`
		err = engine.Faulty(engine.InvalidPlacement, []engine.Fault{{Path: "placements", Detail: detail}})
	}
	return move, err
}

func drawnBoard(g *record.Game, a Action) (engine.CellSet, error) {
	code := engine.InvalidPlacement
	if a.Kind == engine.Guess {
		code = engine.InvalidGuess
	}
	drawing, err := engine.ParseDrawing(a.Rows...)
	switch {
	case err != nil:
	case drawing.Size != g.Size():
		err = fmt.Errorf("the board is %v, and this game's is %v", drawing.Size, g.Size())
	case a.Kind == engine.Place && !drawing.Known().Empty():
		err = errors.New("nobody has shot yet: draw ships as 'S' or '#', and water as '.'")
	default:
		return drawing.Ships.Union(drawing.Hits), nil
	}
	return engine.CellSet{}, engine.Faulty(code, []engine.Fault{{Path: "board", Detail: err.Error()}})
}
