package wire

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// A Position is a request for an analysis.
type Position struct {
	Variant game.Variant
	Seen    engine.Seen
	Effort  game.Effort
	// Shot is a cell to grade, or nil.
	Shot *engine.Cell
}

// ReadPosition reads a request for an analysis.
func ReadPosition(body []byte) (Position, error) {
	var (
		exact bool
		shot  *engine.Cell
	)
	position, err := readPosition(body, func(o *object) {
		exact, _ = o.flag("exact")
		if cell, given := field(o, "shot", "an object", plain[jsontext.Value]); given {
			readObject(cell, "shot/", o.faults, func(o *object) { shot = new(o.cell()) })
		}
	})
	if exact {
		position.Effort = game.Thorough
	}
	position.Shot = shot
	if err == nil && shot != nil && !position.Seen.Open().Has(*shot) {
		err = game.Invalid("shot", "must be a cell of the board that is shown as '.', and %v is not", *shot)
	}
	return position, err
}

// readPosition reads a game's parameters and a board. readRest reads the request's other fields.
func readPosition(body []byte, readRest func(*object)) (position Position, err error) {
	var (
		choice gameChoice
		board  []string
	)
	err = read(body, func(o *object) {
		choice.read(o, true)
		o.require("board")
		board, _ = o.board()
		readRest(o)
	})
	if err = cmp.Or(err, choice.check()); err != nil {
		return position, err
	}
	drawing, err := engine.ParseDrawing(board...)
	if err != nil {
		return position, game.Invalid("board", "cannot be read: %v", err)
	}
	position.Variant, position.Seen, err = ai.Games().Position(choice.game, choice.params, drawing)
	return position, err
}

// Posterior is what an analysis and a graded shot share.
type Posterior struct {
	Layouts       float64     `json:"layouts"`
	Exact         bool        `json:"exact"`
	Probabilities [][]float64 `json:"probabilities"`
	Best          []Cell      `json:"best"`
}

func newPosterior(a game.Analysis) Posterior {
	return Posterior{a.Layouts, a.Exact, slices.Collect(slices.Chunk(a.Chance, a.Seen.Size.Width)), Cells(a.Best)}
}

// An Analysis is the answer to a Position.
type Analysis struct {
	Posterior
	Solution *[]string `json:"solution"`
	Shot     *Choice   `json:"shot,omitzero"`
}

// NewAnalysis describes a posterior.
func NewAnalysis(a game.Analysis) Analysis {
	return Analysis{Posterior: newPosterior(a), Solution: solution(a.Seen.Size, a.Solution)}
}
