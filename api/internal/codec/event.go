package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/engine"
	"periscope/engine/identifier"
)

type event struct {
	Do        string   `json:"do"`
	By        int      `json:"by,omitempty"`
	At        *[2]int  `json:"at,omitempty"`
	Hit       bool     `json:"hit,omitempty"`
	Board     []string `json:"board,omitempty"`
	Proved    bool     `json:"proved,omitempty"`
	Fallback  string   `json:"fallback,omitempty"`
	Salt      string   `json:"salt,omitempty"`
	Deal      *deal    `json:"deal,omitempty"`
	Token     digest   `json:"token,omitzero"`
	Text      string   `json:"text,omitempty"`
	AfterShot int      `json:"after,omitempty"`
	Key       key      `json:"receipt,omitzero"`
}

type deal struct {
	Shapes [][]string `json:"shapes,omitempty"`
	Hidden []string   `json:"hidden,omitempty"`
	Clues  []string   `json:"clues,omitempty"`
	Goal   int        `json:"goal,omitempty"`
}

// An act is a move, whose event type the rules decide, or an event without one.
type act struct {
	name string
	move engine.MoveKind
	is   record.Type
}

var acts = []act{
	{name: "ready", is: record.Ready},
	{name: "join", is: record.Joined},
	{name: "talk", is: record.Talk},
	{name: "finish", is: record.Finished},
	{name: "place", move: engine.Place},
	{name: "place_secret", move: engine.PlaceSecret},
	{name: "shoot", move: engine.Shoot},
	{name: "answer", move: engine.Answer},
	{name: "disclose", move: engine.Disclose},
	{name: "guess", move: engine.Guess},
	{name: "challenge", move: engine.Challenge},
	{name: "resign", move: engine.Resign},
}

var players = []engine.Player{engine.Nobody, engine.Player1, engine.Player2}

func newEvent(e record.Event, size engine.Size) event {
	m := e.Move
	done := acts[slices.IndexFunc(acts, func(a act) bool { return a.move == m.Kind && (a.move != 0 || a.is == e.Type) })]
	stored := event{
		Do: done.name, By: slices.Index(players, m.Player), Hit: m.Hit, Board: draw(m.Board, size), Proved: m.Proved,
		Fallback: string(e.Fallback), Salt: e.Salt, Token: digest(e.Token), Text: e.Text, AfterShot: e.AfterShot, Key: key(e.Key),
	}
	if m.Kind == engine.Shoot {
		stored.At = &[2]int{m.Cell.X, m.Cell.Y}
	}
	if e.Deal != nil {
		stored.Deal = &deal{Hidden: draw(e.Deal.Hidden, size), Clues: draw(e.Deal.Clues, size), Goal: e.Deal.Goal}
		for _, shape := range e.Deal.Rules.Shapes {
			stored.Deal.Shapes = append(stored.Deal.Shapes, shape.Rows())
		}
	}
	return stored
}

func (e event) read(h *record.Header) (record.Event, error) {
	i := slices.IndexFunc(acts, func(a act) bool { return a.name == e.Do })
	if i < 0 {
		return record.Event{}, fmt.Errorf("this release knows no act %.20q", e.Do)
	}
	done := acts[i]
	impersonal := done.move == 0 && (done.is == record.Ready || done.is == record.Finished)
	switch {
	case e.By < 0 || e.By >= len(players) || e.By == 0 && !impersonal:
		return record.Event{}, fmt.Errorf("there is no player %d", e.By)
	case (e.At != nil) != (done.move == engine.Shoot):
		return record.Event{}, errors.New("a shot has a cell, and nothing else does")
	}
	read := record.Event{
		Type: done.is, Move: engine.Move{Kind: done.move, Player: players[e.By], Hit: e.Hit, Proved: e.Proved},
		Fallback: ai.Reason(e.Fallback), Salt: e.Salt, Token: record.Digest(e.Token), Text: e.Text, AfterShot: e.AfterShot,
		Key: record.IdempotencyKey(e.Key),
	}
	if e.At != nil {
		read.Move.Cell = engine.Cell{X: e.At[0], Y: e.At[1]}
	}
	var err error
	if read.Move.Board, err = cellsOf(e.Board, h.Size()); err == nil && e.Deal != nil {
		read.Deal, err = e.Deal.read(h)
	}
	return read, err
}

func (d deal) read(h *record.Header) (*ai.Deal, error) {
	if h.Params == nil {
		return nil, errors.New("only Identifier has a deal")
	}
	shapes, err := identifier.ParseShapes(d.Shapes)
	if err != nil {
		return nil, err
	}
	read := &ai.Deal{Goal: d.Goal}
	if read.Rules, err = identifier.NewRules(*h.Params, shapes); err != nil {
		return nil, err
	}
	if read.Hidden, err = cellsOf(d.Hidden, h.Size()); err != nil {
		return nil, err
	}
	if read.Clues, err = cellsOf(d.Clues, h.Size()); err != nil || h.Duel() {
		return read, err
	}
	return read, read.Rules.CheckBoard(read.Hidden)
}

// draw writes cells as rows of '#' and '.', and no cells as no rows.
func draw(cells engine.CellSet, size engine.Size) []string {
	if cells.Empty() {
		return nil
	}
	return engine.SolutionRows(size, cells)
}

func cellsOf(rows []string, size engine.Size) (engine.CellSet, error) {
	if len(rows) == 0 {
		return engine.CellSet{}, nil
	}
	drawing, err := engine.ParseDrawing(rows...)
	if err != nil || !slices.Equal(draw(drawing.Ships, size), rows) {
		return engine.CellSet{}, fmt.Errorf("a board is not %v cells of '#' and '.'", size)
	}
	return drawing.Ships, nil
}

// An idempotency key is written as 16 hexadecimal digits for the key, and 8 for the move.
type key record.IdempotencyKey

func (r key) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%016x%08x", r.Key, r.Move), nil
}

func (r *key) UnmarshalText(text []byte) error {
	var raw [12]byte
	err := readHex(raw[:], text)
	r.Key, r.Move = binary.BigEndian.Uint64(raw[:8]), binary.BigEndian.Uint32(raw[8:])
	return err
}
