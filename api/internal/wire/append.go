package wire

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"periscope/internal/session"
)

// An endsInView is a response whose last value is a view, or that is one. Append
// adds that view's lists, which have no struct fields: see appendHistory.
type endsInView interface {
	// history returns the view's seat, and how many closing braces end the response.
	history() (seat session.Seat, braces int)
}

var options = json.JoinOptions(
	jsontext.AllowInvalidUTF8(true),    // Replace it rather than fail, since a model may write it.
	json.Deterministic(true),           // Sort the keys of maps.
	jsontext.AllowDuplicateNames(true), // Skip a costly check, since no response repeats a name.
)

// Append appends a response to b as JSON. A view must be encoded this way, or it lacks its lists.
func Append(b []byte, response any) ([]byte, error) {
	buffer := bytes.NewBuffer(b)
	if err := json.MarshalWrite(buffer, response, options); err != nil {
		return nil, err
	}
	b = buffer.Bytes()
	if view, ok := response.(endsInView); ok {
		// Reopen the view's object, add the lists, and close it again.
		seat, braces := view.history()
		b = appendHistory(b[:len(b)-braces], seat)
		b = append(b, "}}"[:braces]...)
	}
	return b, nil
}
