package prompt

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"periscope/engine"
	"periscope/internal/answer"
)

// The schemas give an answer's form and the board's edges. They leave out which
// cells are open and whether ships fit, since that is the model's to get right.
// They keep to OpenAI's strict subset: closed objects, every field required.

// PlaceSchema describes the answer to Place.
func PlaceSchema(rules engine.Rules) json.RawMessage {
	size := rules.Size()
	sinker := answer.Sinker(rules)
	if sinker == nil {
		return encode(object(property{"board", rows(size)}))
	}
	var pieces []any
	for _, piece := range sinker.Pieces() {
		pieces = append(pieces, piece.String())
	}
	ship := object(
		property{"piece", oneOf(slices.Compact(pieces)...)},
		property{"x", coordinate(size.Width)},
		property{"y", coordinate(size.Height)},
		property{"o", oneOf("H", "V")},
	)
	return encode(object(property{"placements", array(len(pieces), ship)}))
}

// MoveSchema describes the answer to Move.
func MoveSchema(v engine.PublicView) json.RawMessage {
	size := v.Rules.Size()
	cell := object(property{"x", coordinate(size.Width)}, property{"y", coordinate(size.Height)})
	guess := object(property{"guess", rows(size)})
	switch {
	case answer.MustGuess(v):
		return encode(object(property{"move", guess}))
	case answer.Guesses(v.Rules):
		// The choice is wrapped because a schema may not start with anyOf.
		return encode(object(property{"move", &schema{AnyOf: []*schema{cell, guess}}}))
	}
	return encode(cell)
}

// ChancesSchema describes the answer to a question on some cells.
func ChancesSchema(cells int) json.RawMessage {
	chance := &schema{Type: "number", Minimum: new(0.0), Maximum: new(1.0)}
	return encode(object(property{"chances", array(cells, chance)}))
}

type schema = jsonschema.Schema

type property struct {
	name   string
	schema *schema
}

// object keeps its properties in order, because a model writes them in that order.
func object(properties ...property) *schema {
	nothing := &schema{Not: &schema{}}
	s := &schema{Type: "object", Properties: map[string]*schema{}, AdditionalProperties: nothing}
	for _, p := range properties {
		s.Properties[p.name] = p.schema
		s.Required = append(s.Required, p.name)
	}
	s.PropertyOrder = s.Required
	return s
}

func array(length int, item *schema) *schema {
	return &schema{Type: "array", Items: item, MinItems: &length, MaxItems: &length}
}

func oneOf(values ...any) *schema { return &schema{Type: "string", Enum: values} }

func coordinate(side int) *schema {
	return &schema{Type: "integer", Minimum: new(0.0), Maximum: new(float64(side - 1))}
}

func rows(size engine.Size) *schema {
	return array(size.Height, &schema{Type: "string", Pattern: fmt.Sprintf("^[.#]{%d}$", size.Width)})
}

func encode(s *schema) json.RawMessage {
	text, _ := json.Marshal(s) // The schemas above hold only plain data.
	return text
}
