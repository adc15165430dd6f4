package prompt

import (
	"encoding/json"
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/internal/answer"
)

// The schemas give an answer's form and the board's edges. They leave out which
// cells are open and whether ships fit, since that is the model's to get right.
// They keep to OpenAI's strict subset: closed objects, every field required.

// PlaceSchema describes the answer to Place.
func PlaceSchema(rules engine.Rules) json.RawMessage {
	sinker := answer.Sinker(rules)
	if sinker == nil {
		return json.RawMessage(only("board", rows(rules.Size())))
	}
	var pieces []string
	for _, piece := range sinker.Pieces() {
		pieces = append(pieces, piece.String())
	}
	names, _ := json.Marshal(slices.Compact(pieces))
	ship := closed(`"piece":{"type":"string","enum":`+string(names)+`},`+coordinates(rules.Size())+
		`,"o":{"type":"string","enum":["H","V"]}`, `"piece","x","y","o"`)
	return json.RawMessage(only("placements", listOf(len(pieces), ship)))
}

// MoveSchema describes the answer to Move.
func MoveSchema(v engine.PublicView) json.RawMessage {
	size := v.Rules.Size()
	cell, guess := closed(coordinates(size), `"x","y"`), only("guess", rows(size))
	switch {
	case answer.MustGuess(v):
		return json.RawMessage(only("move", guess))
	case answer.Guesses(v.Rules):
		// The choice is wrapped because a schema may not start with anyOf.
		return json.RawMessage(only("move", `{"anyOf":[`+cell+`,`+guess+`]}`))
	}
	return json.RawMessage(cell)
}

func closed(properties, required string) string {
	return `{"type":"object","properties":{` + properties + `},"required":[` + required + `],"additionalProperties":false}`
}

func only(name, schema string) string { return closed(`"`+name+`":`+schema, `"`+name+`"`) }

func listOf(n int, schema string) string {
	return fmt.Sprintf(`{"type":"array","items":%s,"minItems":%d,"maxItems":%[2]d}`, schema, n)
}

func coordinates(size engine.Size) string {
	const axis = `{"type":"integer","minimum":0,"maximum":%d}`
	return fmt.Sprintf(`"x":`+axis+`,"y":`+axis, size.Width-1, size.Height-1)
}

func rows(size engine.Size) string {
	return listOf(size.Height, fmt.Sprintf(`{"type":"string","pattern":"^[.#]{%d}$"}`, size.Width))
}
