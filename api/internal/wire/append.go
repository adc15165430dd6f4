package wire

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"periscope/api/internal/record"
)

// A response that ends in a view implements withHistory.
type withHistory interface {
	// history returns the view's game, and how many objects end with the view.
	history() (g *record.Game, depth int)
}

// Append appends a response to b as JSON. Invalid UTF-8, which a model may
// write, is replaced rather than refused.
func Append(b []byte, response any) ([]byte, error) {
	buffer := bytes.NewBuffer(b)
	if err := json.MarshalWrite(buffer, response, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, err
	}
	b = buffer.Bytes()
	if view, ok := response.(withHistory); ok {
		g, depth := view.history()
		b = append(appendHistory(b[:len(b)-depth], g), "}}"[:depth]...)
	}
	return b, nil
}
