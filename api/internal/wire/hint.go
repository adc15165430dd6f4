package wire

import (
	"periscope/ai/game"
	"periscope/engine"
)

// A MarkedPosition is a request for a hint.
type MarkedPosition struct {
	Position
	// Marks holds the open cells that the player takes for ships, as hits, and for empty, as misses.
	Marks engine.Seen
}

// ReadMarkedPosition reads a request for a hint.
func ReadMarkedPosition(body []byte) (MarkedPosition, error) {
	var (
		marks []string
		given bool
	)
	position, err := readPosition(body, func(o *object) {
		marks, given = field(o, "marks", "an array of row strings, or one multi-line string", rows)
	})
	marked := MarkedPosition{position, engine.Seen{Size: position.Seen.Size}}
	if err != nil || !given {
		return marked, err
	}
	drawing, err := engine.ParseDrawing(marks...)
	if err != nil {
		return marked, game.Invalid("marks", "cannot be read: %v", err)
	}
	if drawing.Size != position.Seen.Size {
		return marked, game.Invalid("marks", "is %v, and the board is %v", drawing.Size, position.Seen.Size)
	}
	open := position.Seen.Open()
	marked.Marks.Hits = drawing.Ships.Union(drawing.Hits).Intersect(open)
	marked.Marks.Misses = drawing.Misses.Intersect(open)
	return marked, nil
}

// A Hint is the answer to a MarkedPosition.
type Hint struct {
	Reason  game.Reason `json:"reason"`
	Cells   []Cell      `json:"cells"`
	Mark    string      `json:"mark,omitzero"`
	From    []Cell      `json:"from"`
	Places  [][]Cell    `json:"places"`
	Models  []Cell      `json:"models"`
	Group   *int        `json:"group,omitzero"`
	Missing int         `json:"missing,omitzero"`
	Fitting *Fitting    `json:"fitting,omitzero"`
	Chance  *float64    `json:"chance,omitzero"`
}

// Fitting lists the only shapes of which all the copies of a group fit.
type Fitting struct {
	Group  int        `json:"group"`
	Shapes [][]string `json:"shapes"`
}

// NewHint describes a hint, with only the facts that its reason uses.
func NewHint(h game.Hint) Hint {
	hint := Hint{Reason: h.Reason, Cells: Cells(h.Cells), From: Cells(h.From), Models: Cells(h.Models)}
	switch {
	case h.Reason == game.Query:
		hint.Chance = &h.Chance
	case h.Reason == game.Mistake, h.Reason == game.Solved:
	case h.Ship:
		hint.Mark = "ship"
	default:
		hint.Mark = "empty"
	}
	for _, place := range h.Places {
		hint.Places = append(hint.Places, Cells(place))
	}
	if h.Missing > 0 {
		hint.Group, hint.Missing = &h.Group, h.Missing
	}
	if len(h.Shapes) > 0 {
		hint.Fitting = &Fitting{h.ShapesGroup, h.Shapes}
	}
	return hint
}
