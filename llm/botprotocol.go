package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/llm/internal/prompt"
	"periscope/llm/internal/reply"
)

// The two things that a bot is asked.
const (
	askPlace = "place"
	askMove  = "move"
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

// botRequest holds the turn's view, and so nothing that the player may not know.
func botRequest(variant game.Variant, turn ai.Turn, ask string) []byte {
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
	if ask == askMove {
		fields["own_board"], fields["opponent_board"], fields["state"] = view.OwnBoard().Rows(), view.Seen.Rows(), rules.TextState(view)
		if sinks {
			sunk := []shipJSON{}
			for _, ship := range view.Seen.Sunk.Placements() {
				sunk = append(sunk, shipJSON{ship.Piece, cellJSON{&ship.Corner.X, &ship.Corner.Y}, ship.Orientation})
			}
			fields["sunk"] = sunk
		} else {
			fields["must_guess"] = prompt.MustGuess(view.PublicView)
		}
	}
	line, _ := json.Marshal(fields) // Every field is plain data.
	return line
}

func isObject(line []byte) bool { return json.Valid(line) && line[0] == '{' }

// A botReply is read strictly, unlike a model's. Other fields are ignored.
type botReply struct {
	cellJSON
	Guess, Board rowsJSON
	Placements   []shipJSON
	Random       bool
}

// rowsJSON is a list of rows, or one string of several lines.
type rowsJSON []string

func (r *rowsJSON) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte("[" + string(data) + "]")
	}
	return json.Unmarshal(data, (*[]string)(r))
}

// judgeBotReply fills in what the call's reply means.
func judgeBotReply(ctx context.Context, variant game.Variant, turn ai.Turn, ask string, call *ai.Call) (err error) {
	q := question{view: turn.View.PublicView, want: wanted(turn.View.PublicView)}
	if ask == askPlace {
		q.want = wantedFleet(q.view.Rules)
	}
	var r botReply
	if json.Unmarshal([]byte(call.Reply), &r) != nil {
		return unreadableAs(q.want)
	}
	if ask == askPlace && r.Random && r.Placements == nil && r.Board == nil {
		call.Move, err = variant.RandomPlacement(ctx, turn.Rand)
		return err
	}
	answer, err := r.answer(q.want)
	if err != nil {
		return err
	}
	move, mistake := q.check(answer)
	call.Move, call.Mistake = move, mistakes[mistake.Kind]
	switch {
	case mistake.Kind == "":
		return nil
	case answer.Kind == reply.Cell:
		call.Rejected = ai.Illegal
		return nil
	case mistake.Kind == prompt.BadPlacement:
		return &ai.Failure{Reason: ai.Illegal, Advice: "its placement is illegal: " + mistake.Detail}
	}
	return &ai.Failure{Reason: ai.Illegal, Advice: fmt.Sprintf("its board is %v with %d ship cells, and must be %v with %d",
		answer.Size, answer.Board.Len(), q.view.Rules.Size(), q.view.Rules.ShipCells())}
}

// answer returns the one answer of a wanted kind that a reply holds.
func (r botReply) answer(want reply.Kind) (a reply.Answer, err error) {
	given, whole := 0, true
	if want&(reply.Cell|reply.Guess) != 0 && (r.X != nil || r.Y != nil) {
		a.Kind, given = reply.Cell, given+1
		a.Cell, whole = r.cell()
	}
	if r.Placements != nil {
		a.Kind, given = reply.Ships, given+1
		for _, ship := range r.Placements {
			corner, ok := ship.cell()
			a.Ships, whole = append(a.Ships, engine.Placement{Piece: ship.Piece, Corner: corner, Orientation: ship.O}), whole && ok
		}
	}
	for kind, rows := range map[reply.Kind]rowsJSON{reply.Board: r.Board, reply.Guess: r.Guess} {
		if rows != nil {
			d, err := engine.ParseDrawing(rows...)
			a.Kind, a.Size, a.Board, given, whole = kind, d.Size, d.Ships.Union(d.Hits), given+1, whole && err == nil
		}
	}
	if given != 1 || !whole || a.Kind&want == 0 || r.Random {
		return a, unreadableAs(want)
	}
	return a, nil
}

func unreadableAs(want reply.Kind) error {
	var forms []string
	for i, form := range []string{`{"x":3,"y":4}`, `{"placements":[ships]}`, `{"board":[rows]} or {"random":true}`, `{"guess":[rows]}`} {
		if want&[]reply.Kind{reply.Cell, reply.Ships, reply.Board, reply.Guess}[i] != 0 {
			forms = append(forms, form)
		}
	}
	return &ai.Failure{Reason: ai.Unreadable, Advice: "its answer is not of the form " + strings.Join(forms, " or ")}
}
