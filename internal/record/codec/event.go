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
	// Ships replaces Board for a listed fleet. Each is x, y, width and height.
	Ships     [][4]int `json:"ships,omitempty"`
	Proved    bool     `json:"proved,omitempty"`
	TimedOut  bool     `json:"timed_out,omitempty"`
	Abandoned bool     `json:"abandoned,omitempty"`
	Assistant bool     `json:"assistant,omitempty"`
	Fallback  string   `json:"fallback,omitempty"`
	Basis     string   `json:"basis,omitempty"`
	Salt      string   `json:"salt,omitempty"`
	Deal      *deal    `json:"deal,omitempty"`
	Token     digest   `json:"token,omitzero"`
	Ref       string   `json:"ref,omitempty"`
	Text      string   `json:"text,omitempty"`
	AfterShot int      `json:"after,omitempty"`
	// Extension is in milliseconds.
	Extension int64 `json:"extension,omitempty"`
	Key       key   `json:"receipt,omitzero"`
}

type deal struct {
	Shapes [][]string `json:"shapes,omitempty"`
	Hidden []string   `json:"hidden,omitempty"`
	Clues  []string   `json:"clues,omitempty"`
	Goal   int        `json:"goal,omitempty"`
	Ships  [][4]int   `json:"ships,omitempty"`
}

// An action is a value of the "do" field. It names a kind of move, or else a type of event.
type action struct {
	name      string
	move      engine.MoveKind
	eventType record.Type
}

var actions = []action{
	{name: "ready", eventType: record.Ready},
	{name: "join", eventType: record.Joined},
	{name: "talk", eventType: record.Talk},
	{name: "finish", eventType: record.Finished},
	{name: "explain", eventType: record.Explained},
	{name: "locale", eventType: record.LocaleSet},
	{name: "rematch", eventType: record.Rematched},
	{name: "cancel_rematch", eventType: record.RematchCancelled},
	{name: "extend", eventType: record.Extended},
	{name: "place", move: engine.Place},
	{name: "place_secret", move: engine.PlaceSecret},
	{name: "shoot", move: engine.Shoot},
	{name: "answer", move: engine.Answer},
	{name: "disclose", move: engine.Disclose},
	{name: "guess", move: engine.Guess},
	{name: "challenge", move: engine.Challenge},
	{name: "resign", move: engine.Resign},
}

// serverEvents may have no player.
var serverEvents = []record.Type{record.Ready, record.Finished, record.RematchCancelled}

var players = []engine.Player{engine.Nobody, engine.Player1, engine.Player2}

func newEvent(e record.Event, size engine.Size) event {
	m := e.Move
	i := slices.IndexFunc(actions, func(a action) bool {
		return a.move == m.Kind && (a.move != 0 || a.eventType == e.Type)
	})
	stored := event{
		Do: actions[i].name, By: slices.Index(players, m.Player), Board: draw(m.Board, size),
		Hit: m.Hit, Proved: m.Proved, TimedOut: m.TimedOut, Fallback: string(e.Fallback), Salt: e.Salt,
		Token: digest(e.Token), Assistant: e.Assistant, Text: e.Text, AfterShot: e.AfterShot, Key: key(e.Key),
		Ref: e.Ref, Abandoned: m.Abandoned, Extension: e.Extension.Milliseconds(),
	}
	if m.Kind == engine.Shoot {
		stored.Cell = &[2]int{m.Cell.X, m.Cell.Y}
		stored.Basis = string(m.Basis)
	}
	if !e.At.IsZero() {
		stored.Time = e.At.UnixMilli()
	}
	if m.Fleet.Len() > 0 {
		stored.Board, stored.Ships = nil, shipsOf(m.Fleet)
	}
	if d := e.Deal; d != nil {
		stored.Deal = &deal{d.Shapes, draw(d.Hidden, size), draw(d.Clues, size), d.Goal, shipsOf(d.Fleet)}
	}
	return stored
}

func (e event) read(size engine.Size) (record.Event, error) {
	i := slices.IndexFunc(actions, func(a action) bool { return a.name == e.Do })
	if i < 0 {
		return record.Event{}, fmt.Errorf("unknown action %.20q", e.Do)
	}
	a := actions[i]
	needsPlayer := a.move != 0 || !slices.Contains(serverEvents, a.eventType)
	switch {
	case e.By < 0 || e.By >= len(players) || e.By == 0 && needsPlayer:
		return record.Event{}, fmt.Errorf("there is no player %d", e.By)
	case (e.Cell != nil) != (a.move == engine.Shoot):
		return record.Event{}, errors.New("every shot, and no other event, must have a cell")
	}
	read := record.Event{
		Type: a.eventType, Fallback: ai.Reason(e.Fallback), Salt: e.Salt, Text: e.Text, AfterShot: e.AfterShot,
		Token: record.Digest(e.Token), Ref: e.Ref, Assistant: e.Assistant, Key: record.IdempotencyKey(e.Key),
		Move: engine.Move{Kind: a.move, Player: players[e.By], Hit: e.Hit, Proved: e.Proved, TimedOut: e.TimedOut},
	}
	read.Move.Abandoned = e.Abandoned && a.move == engine.Resign
	read.Extension = time.Duration(e.Extension) * time.Millisecond
	if e.Time != 0 {
		read.At = time.UnixMilli(e.Time)
	}
	if e.Cell != nil {
		read.Move.Cell = engine.Cell{X: e.Cell[0], Y: e.Cell[1]}
		read.Move.Basis = engine.Basis(e.Basis)
	}
	var boardErr, shipsErr, hiddenErr, cluesErr, fleetErr error
	read.Move.Board, boardErr = cellsOf(e.Board, size)
	read.Move.Fleet, shipsErr = fleetOf(e.Ships, size)
	if d := e.Deal; d != nil {
		read.Deal = &game.Deal{Shapes: d.Shapes, Goal: d.Goal}
		read.Deal.Hidden, hiddenErr = cellsOf(d.Hidden, size)
		read.Deal.Clues, cluesErr = cellsOf(d.Clues, size)
		read.Deal.Fleet, fleetErr = fleetOf(d.Ships, size)
	}
	return read, cmp.Or(boardErr, shipsErr, hiddenErr, cluesErr, fleetErr)
}

func shipsOf(fleet engine.Fleet) (ships [][4]int) {
	for s := range fleet.All() {
		ships = append(ships, [4]int{s.Corner.X, s.Corner.Y, s.Size.Width, s.Size.Height})
	}
	return ships
}

func fleetOf(ships [][4]int, size engine.Size) (fleet engine.Fleet, _ error) {
	for i, s := range ships {
		x, y, width, height := s[0], s[1], s[2], s[3]
		first, last := engine.Cell{X: x, Y: y}, engine.Cell{X: x + width - 1, Y: y + height - 1}
		if i == engine.MaxShips || min(width, height) < 1 || !size.Contains(first) || !size.Contains(last) {
			return fleet, fmt.Errorf("ship %d does not fit the game", i)
		}
		fleet = fleet.With(engine.Ship{Corner: first, Size: engine.Size{Width: width, Height: height}})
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
