package wire

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"periscope/internal/session"
)

// A response that ends in a view implements withHistory.
type withHistory interface {
	// history returns the view's seat, and how many objects end with the view.
	history() (seat session.Seat, depth int)
}

// options replace invalid UTF-8, which a model may write, sort the keys of
// maps, and skip a costly check for names that are never repeated.
var options = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true), jsontext.AllowDuplicateNames(true))

// Append appends a response to b as JSON.
func Append(b []byte, response any) ([]byte, error) {
	buffer := bytes.NewBuffer(b)
	if err := json.MarshalWrite(buffer, response, options); err != nil {
		return nil, err
	}
	b = buffer.Bytes()
	if view, ok := response.(withHistory); ok {
		seat, depth := view.history()
		b = append(appendHistory(b[:len(b)-depth], seat), "}}"[:depth]...)
	}
	return b, nil
}
