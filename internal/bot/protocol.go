package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/answer"
)

// The things that a bot is asked.
const (
	askPlace   = "place"
	askMove    = "move"
	askChances = "chances"
)

type shipJSON struct {
	Piece string `json:"piece"`
	cellJSON
	O string `json:"o"`
}

type cellJSON struct {
	X *int `json:"x"`
	Y *int `json:"y"`
}

func (c cellJSON) cell() (engine.Cell, bool) {
	if c.X == nil || c.Y == nil {
		return engine.Cell{}, false
	}
	return engine.Cell{X: *c.X, Y: *c.Y}, true
}

// encodeRequest works from the turn's view, so it reveals nothing that the player may not know.
func encodeRequest(variant game.Variant, turn ai.Question, ask string) []byte {
	view, rules := turn.View, turn.View.Rules
	fields := map[string]any{
		"ask": ask, "game_id": turn.GameID, "game": rules.Game(), "player": view.You,
		"width": rules.Size().Width, "height": rules.Size().Height, "ship_cells": rules.ShipCells(),
	}
	maps.Copy(fields, variant.Params())
	if turn.Rand != nil {
		fields["seed"] = turn.Rand.Uint32()
	}
	if dealer, ok := variant.(game.Dealer); ok && dealer.Shapes() != nil {
		fields["shapes"] = dealer.Shapes()
	}
	sinker, sinks := variant.(game.Sinker)
	if sinks {
		var pieces []string
		for _, piece := range sinker.Pieces() {
			pieces = append(pieces, piece.String())
		}
		fields["pieces"] = pieces
	}
	if ask == askChances {
		var cells []cellJSON
		for _, c := range turn.Cells {
			cells = append(cells, cellJSON{&c.X, &c.Y})
		}
		fields["cells"] = cells
	}
	if ask != askPlace {
		fields["own_board"] = view.OwnBoard().Rows()
		fields["opponent_board"] = view.Seen.Rows()
		fields["state"] = rules.TextState(view)
		if sinks {
			fields["sunk"] = encodeShips(view.Seen.Sunk)
		} else {
			fields["must_guess"] = answer.MustGuess(view.PublicView)
		}
	}
	line, _ := json.Marshal(fields) // Every field is plain data.
	return line
}

func encodeShips(fleet engine.Fleet) []shipJSON {
	ships := []shipJSON{}
	for _, ship := range fleet.Placements() {
		ships = append(ships, shipJSON{ship.Piece, cellJSON{&ship.Corner.X, &ship.Corner.Y}, ship.Orientation})
	}
	return ships
}

// A reply is read strictly, unlike a model's. Other fields are ignored.
type reply struct {
	cellJSON
	Guess, Board rowsJSON
	Placements   []shipJSON
	Random       bool
	Chances      any
}

// meantAsAnswer reports whether a line starts a JSON object that is broken, or has a
// field of an answer, rightly named or not.
func meantAsAnswer(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("{")) {
		return false
	}
	var r reply
	return json.Unmarshal(line, &r) != nil || r.forms() > 0 || misnamedField(line) != ""
}

// misnamedField returns the field under which an object seems to give its answer, if
// it has no field of an answer. Any other such object may be a greeting or a status.
func misnamedField(line []byte) string {
	var r reply
	var fields map[string]any
	if json.Unmarshal(line, &r) != nil || r.forms() > 0 || json.Unmarshal(line, &fields) != nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		_, isNumber := fields[name].(float64)
		switch strings.ToLower(name) {
		case "row", "col", "column", "cell", "shot", "target", "answer", "placement":
			return name
		case "move", "position", "ships", "fleet":
			if !isNumber { // A status may count these.
				return name
			}
		}
	}
	return ""
}

// forms counts the kinds of answer in a reply. A good one has exactly one.
func (r reply) forms() (n int) {
	hasCell := r.X != nil || r.Y != nil
	forms := []bool{hasCell, r.Guess != nil, r.Board != nil, r.Placements != nil, r.Random, r.Chances != nil}
	for _, given := range forms {
		if given {
			n++
		}
	}
	return n
}

// rowsJSON is a list of rows, or one string of several lines.
type rowsJSON []string

func (r *rowsJSON) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte("[" + string(data) + "]")
	}
	return json.Unmarshal(data, (*[]string)(r))
}

// readChances reads call.Reply as the answer to a question on some cells, and fills in the call's mistake.
func readChances(cells []engine.Cell, call *ai.Call) (chances []float64, err error) {
	var r struct{ Chances []*float64 }
	if json.Unmarshal([]byte(call.Reply), &r) != nil || r.Chances == nil || slices.Contains(r.Chances, nil) {
		return nil, wrongForm(answer.Chances)
	}
	for _, chance := range r.Chances {
		chances = append(chances, *chance)
	}
	if !game.AreChances(chances, len(cells)) {
		call.Mistake = ai.BadChances
		return nil, failf(ai.Illegal, "it must give %d chances, each from 0 to 1", len(cells))
	}
	return chances, nil
}

// judgeReply reads call.Reply, and fills in the call's move and mistake.
func judgeReply(ctx context.Context, variant game.Variant, turn ai.Turn, ask string, call *ai.Call) (err error) {
	view := turn.View.PublicView
	var r reply
	err = json.Unmarshal([]byte(call.Reply), &r)
	r.Chances = nil // A move may come with its chances.
	want := answer.WantedMove(view)
	if ask == askPlace {
		want = answer.WantedFleet(view.Rules)
	}
	if want&(answer.Cell|answer.Guess) == 0 {
		r.cellJSON = cellJSON{} // A placement ignores x and y, like any other field.
	}
	if err != nil || r.forms() != 1 {
		return wrongForm(want)
	}
	if ask == askPlace && r.Random {
		call.Move, err = variant.RandomPlacement(game.Unpaced(ctx), turn.Rand)
		return err
	}
	given, ok := r.answer()
	if !ok || given.Kind&want == 0 {
		return wrongForm(want)
	}
	move, mistake := answer.Check(view, given)
	call.Move = move
	call.Mistake = mistake.Category()
	switch {
	case mistake.Kind == "":
		return nil
	case given.Kind == answer.Cell:
		call.Rejected = ai.Illegal
		return nil
	case mistake.Kind == answer.BadPlacement:
		return failf(ai.Illegal, "its placement is illegal: %s", mistake.Detail)
	}
	return failf(ai.Illegal, "its board is %v with %d ship cells, and must be %v with %d",
		given.Size, given.Board.Len(), view.Rules.Size(), view.Rules.ShipCells())
}

// answer converts a reply of one form, and reports whether it is complete.
func (r reply) answer() (answer.Answer, bool) {
	switch {
	case r.Guess != nil:
		drawing, err := engine.ParseDrawing(r.Guess...)
		return answer.Drawn(answer.Guess, drawing), err == nil
	case r.Board != nil:
		drawing, err := engine.ParseDrawing(r.Board...)
		return answer.Drawn(answer.Board, drawing), err == nil
	case r.Placements != nil:
		fleet := answer.Answer{Kind: answer.Ships}
		for _, ship := range r.Placements {
			corner, ok := ship.cell()
			if !ok {
				return fleet, false
			}
			fleet.Ships = append(fleet.Ships, engine.Placement{Piece: ship.Piece, Corner: corner, Orientation: ship.O})
		}
		return fleet, true
	}
	cell, ok := r.cell()
	return answer.Answer{Kind: answer.Cell, Cell: cell}, ok
}

var exampleAnswers = []struct {
	kind answer.Kind
	text string
}{
	{answer.Cell, `{"x":3,"y":4}`},
	{answer.Ships, `{"placements":[ships]}`},
	{answer.Board, `{"board":[rows]} or {"random":true}`},
	{answer.Guess, `{"guess":[rows]}`},
	{answer.Chances, `{"chances":[0.5,0.25,0.1,0.8]}`},
}

func wrongForm(want answer.Kind) error {
	var forms []string
	for _, example := range exampleAnswers {
		if want&example.kind != 0 {
			forms = append(forms, example.text)
		}
	}
	return failf(ai.Unreadable, "its answer is not of the form %s", strings.Join(forms, " or "))
}
