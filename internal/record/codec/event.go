package codec

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
)

type event struct {
	Do string `json:"do"`
	By int    `json:"by,omitempty"`
	// Time is in Unix milliseconds.
	Time  int64    `json:"time,omitempty"`
	Cell  *[2]int  `json:"at,omitempty"`
	Hit   bool     `json:"hit,omitempty"`
	Board []string `json:"board,omitempty"`
	// Ships stands in place of Board, each as x, y, width and height.
	Ships     [][4]int `json:"ships,omitempty"`
	Proved    bool     `json:"proved,omitempty"`
	TimedOut  bool     `json:"timed_out,omitempty"`
	Assistant bool     `json:"assistant,omitempty"`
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
	{name: "explain", is: record.Explained},
	{name: "locale", is: record.LocaleSet},
	{name: "rematch", is: record.Rematched},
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
		TimedOut: m.TimedOut, Assistant: e.Assistant,
		Fallback: string(e.Fallback), Salt: e.Salt, Token: digest(e.Token), Text: e.Text, AfterShot: e.AfterShot, Key: key(e.Key),
	}
	if m.Kind == engine.Shoot {
		stored.Cell = &[2]int{m.Cell.X, m.Cell.Y}
	}
	if !e.At.IsZero() {
		stored.Time = e.At.UnixMilli()
	}
	if m.Fleet.Len() > 0 {
		stored.Board, stored.Ships = nil, shipsOf(m.Fleet)
	}
	if d := e.Deal; d != nil {
		stored.Deal = &deal{d.Shapes, draw(d.Hidden, size), draw(d.Clues, size), d.Goal}
	}
	return stored
}

func (e event) read(size engine.Size) (record.Event, error) {
	i := slices.IndexFunc(acts, func(a act) bool { return a.name == e.Do })
	if i < 0 {
		return record.Event{}, fmt.Errorf("this release knows no act %.20q", e.Do)
	}
	done := acts[i]
	impersonal := done.move == 0 && (done.is == record.Ready || done.is == record.Finished)
	switch {
	case e.By < 0 || e.By >= len(players) || e.By == 0 && !impersonal:
		return record.Event{}, fmt.Errorf("there is no player %d", e.By)
	case (e.Cell != nil) != (done.move == engine.Shoot):
		return record.Event{}, errors.New("a shot has a cell, and nothing else does")
	}
	read := record.Event{
		Type: done.is, Move: engine.Move{Kind: done.move, Player: players[e.By], Hit: e.Hit, Proved: e.Proved, TimedOut: e.TimedOut},
		Fallback: ai.Reason(e.Fallback), Salt: e.Salt, Token: record.Digest(e.Token), Text: e.Text, AfterShot: e.AfterShot,
		Key: record.IdempotencyKey(e.Key), Assistant: e.Assistant,
	}
	if e.Time != 0 {
		read.At = time.UnixMilli(e.Time)
	}
	if e.Cell != nil {
		read.Move.Cell = engine.Cell{X: e.Cell[0], Y: e.Cell[1]}
	}
	var board, ships, hidden, clues error
	read.Move.Board, board = cellsOf(e.Board, size)
	read.Move.Fleet, ships = fleetOf(e.Ships, size)
	if d := e.Deal; d != nil {
		read.Deal = &game.Deal{Shapes: d.Shapes, Goal: d.Goal}
		read.Deal.Hidden, hidden = cellsOf(d.Hidden, size)
		read.Deal.Clues, clues = cellsOf(d.Clues, size)
	}
	return read, cmp.Or(board, ships, hidden, clues)
}

func shipsOf(fleet engine.Fleet) (ships [][4]int) {
	for s := range fleet.All() {
		ships = append(ships, [4]int{s.Corner.X, s.Corner.Y, s.Size.Width, s.Size.Height})
	}
	return ships
}

func fleetOf(ships [][4]int, size engine.Size) (fleet engine.Fleet, _ error) {
	for i, s := range ships {
		first, last := engine.Cell{X: s[0], Y: s[1]}, engine.Cell{X: s[0] + s[2] - 1, Y: s[1] + s[3] - 1}
		if i == engine.MaxShips || min(s[2], s[3]) < 1 || !size.Contains(first) || !size.Contains(last) {
			return fleet, fmt.Errorf("ship %d does not fit the game", i)
		}
		fleet = fleet.With(engine.Ship{Corner: first, Size: engine.Size{Width: s[2], Height: s[3]}})
	}
	return fleet, nil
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
