package session

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/engine"
	"periscope/engine/submarine"
)

// An Action is a person's move as they gave it. Its board is read only once the
// game is known to want one, so that a move out of phase is refused as that.
type Action struct {
	// Kind is zero for a remark.
	Kind engine.MoveKind
	Cell engine.Cell
	Hit  bool
	// A board is Random, or listed in Ships, or drawn in Rows.
	Random bool
	Ships  []submarine.Ship
	Rows   []string
	// Text is a remark.
	Text string
	// Key, if set, makes the action happen at most once.
	Key string
}

var kindNames = map[engine.MoveKind]string{
	0: "remark", engine.Place: "place", engine.PlaceSecret: "secret", engine.Shoot: "shoot",
	engine.Answer: "answer", engine.Disclose: "disclose", engine.Guess: "guess", engine.Resign: "resign",
}

func (a Action) receipt(p engine.Player) record.IdempotencyKey {
	if a.Key == "" {
		return record.IdempotencyKey{}
	}
	// Receipts are stored, so a later release must spell an action the same way.
	spelled := fmt.Appendf(nil, "%s %d %d %t %t %q %q", kindNames[a.Kind], a.Cell.X, a.Cell.Y, a.Hit, a.Random, a.Rows, a.Text)
	for _, ship := range a.Ships {
		spelled = fmt.Appendf(spelled, " %q %d %d %q", ship.Piece, ship.Corner.X, ship.Corner.Y, ship.Orientation)
	}
	key, move := sha256.Sum256(append([]byte{byte(p)}, a.Key...)), sha256.Sum256(spelled)
	return record.IdempotencyKey{Key: binary.BigEndian.Uint64(key[:]), Move: binary.BigEndian.Uint32(move[:])}
}

// event turns an action into the event that p asks for.
func (s *Service) event(ctx context.Context, g *record.Game, p engine.Player, a Action) (record.Event, error) {
	move := engine.Move{Kind: a.Kind, Player: p, Cell: a.Cell, Hit: a.Hit}
	switch a.Kind {
	case 0:
		return remark(g, p, a.Text)
	case engine.Place, engine.Disclose, engine.Guess:
		_, err := g.Try(move)
		if code := engine.CodeOf(err); code == engine.WrongPhase || code == engine.NotYourTurn || code == engine.AlreadyGuessed {
			return record.Event{}, err
		}
		move.Board, err = s.board(ctx, g, p, a)
		return record.Event{Move: move}, err
	}
	return record.Event{Move: move}, nil
}

func (s *Service) board(ctx context.Context, g *record.Game, p engine.Player, a Action) (engine.CellSet, error) {
	switch {
	case a.Random:
		return solve(ctx, s, s.movingLane(g), g.Name(), "place", func(ctx context.Context) (engine.CellSet, error) {
			return ai.DrawBoard(ctx, g.Rules, setting(g, "fleet", p, 0).Rand)
		})
	case a.Ships != nil && g.Params == nil:
		return submarine.Board(a.Ships)
	case a.Ships != nil:
		return engine.CellSet{}, engine.Faulty(engine.InvalidPlacement,
			[]engine.Fault{{Path: "placements", Detail: `Identifier has no list of pieces: draw your shapes in "board"`}})
	}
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
