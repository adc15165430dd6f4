package session

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
)

// An Action is a person's move as they gave it. Its board is read only once the
// game is known to want one, so that a move out of phase is refused as that.
type Action struct {
	// Kind is zero for a message.
	Kind engine.MoveKind
	Cell engine.Cell
	Hit  bool
	// A board is Random, or listed in Ships, or drawn in Rows.
	Random bool
	Ships  []engine.Placement
	Rows   []string
	// Text is a message.
	Text string
	// Key, if set, makes the action happen at most once.
	Key string
}

var kindNames = map[engine.MoveKind]string{
	0: "remark", engine.Place: "place", engine.PlaceSecret: "secret", engine.Shoot: "shoot",
	engine.Answer: "answer", engine.Disclose: "disclose", engine.Guess: "guess", engine.Resign: "resign",
}

func (a Action) key(p engine.Player) record.IdempotencyKey {
	if a.Key == "" {
		return record.IdempotencyKey{}
	}
	// The hash is stored, so later releases must format an action the same way.
	text := fmt.Appendf(nil, "%s %d %d %t %t %q %q", kindNames[a.Kind], a.Cell.X, a.Cell.Y, a.Hit, a.Random, a.Rows, a.Text)
	for _, ship := range a.Ships {
		text = fmt.Appendf(text, " %q %d %d %q", ship.Piece, ship.Corner.X, ship.Corner.Y, ship.Orientation)
	}
	key, move := sha256.Sum256(append([]byte{byte(p)}, a.Key...)), sha256.Sum256(text)
	return record.IdempotencyKey{Key: binary.BigEndian.Uint64(key[:]), Move: binary.BigEndian.Uint32(move[:])}
}

// event turns an action into the event that p asks for.
func (s *Service) event(ctx context.Context, g *record.Game, p engine.Player, a Action) (record.Event, error) {
	move := engine.Move{Kind: a.Kind, Player: p, Cell: a.Cell, Hit: a.Hit}
	switch a.Kind {
	case 0:
		return message(g, p, a.Text)
	case engine.Place, engine.Disclose, engine.Guess:
		_, err := g.Try(move)
		if code := engine.CodeOf(err); code == engine.WrongPhase || code == engine.NotYourTurn || code == engine.AlreadyGuessed {
			return record.Event{}, err
		}
		move, err = s.withBoard(ctx, g, move, a)
		return record.Event{Move: move}, err
	}
	return record.Event{Move: move}, nil
}

// withBoard gives a move the board that an action draws, lists or leaves to chance.
func (s *Service) withBoard(ctx context.Context, g *record.Game, move engine.Move, a Action) (_ engine.Move, err error) {
	switch sinker, listed := g.Dealt.(game.Sinker); {
	case a.Random:
		p := move.Player
		move, err = solve(ctx, s, searchFor(g.Header, game.Moving, "place"), func(pacer game.Pacer) (engine.Move, error) {
			return g.Dealt.RandomPlacement(pacer, setting(g, "fleet", p, 0).Rand)
		})
		move.Player = p
	case a.Ships == nil:
		move.Board, err = drawnBoard(g, a)
	case listed:
		move.Fleet, err = sinker.List(a.Ships)
	default:
		err = engine.Faulty(engine.InvalidPlacement,
			[]engine.Fault{{Path: "placements", Detail: `this game has no list of pieces: draw your shapes in "board"`}})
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
