package mcpserver

import (
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"periscope/api/internal/wire"
	"periscope/engine"
)

const (
	// maxWait keeps a call under the minute after which most clients give up.
	maxWait = 45 * time.Second
	// computerWait is how long a call waits, unasked, for a computer's move.
	computerWait = 30 * time.Second
)

// arguments are a call's fields. Those that only MCP has are taken out, and the
// rest is the body that REST would have been sent.
type arguments map[string]jsontext.Value

func readArguments(raw jsontext.Value, schema *jsonschema.Schema) (arguments, error) {
	var a arguments
	if len(raw) > 0 && !isBlank(raw) && json.Unmarshal(conform(raw, schema), &a) != nil {
		return nil, engine.Errorf(wire.Malformed, "the arguments must be one JSON object, with no field repeated")
	}
	return a, nil
}

func (a arguments) takePass() (p pass, err error) {
	if p.game, err = a.takeText("game_id"); err == nil {
		p.token, err = a.takeText("seat_token")
	}
	return p, err
}

func (a arguments) takeText(name string) (text string, _ error) {
	if value, given := a[name]; given && json.Unmarshal(value, &text) != nil {
		return "", engine.Errorf(wire.Malformed, "field %q must be a string", name)
	}
	delete(a, name)
	return strings.TrimSpace(text), nil
}

// takeWait also accepts true, for as long as may be, and false.
func (a arguments) takeWait() (time.Duration, error) {
	value, given := a["wait"]
	delete(a, "wait")
	var seconds float64
	switch {
	case !given || value.Kind() == 'f':
		return 0, nil
	case value.Kind() == 't':
		return maxWait, nil
	case json.Unmarshal(value, &seconds) != nil || seconds < 0:
		return 0, engine.Errorf(wire.Malformed, `field "wait" must be a number of seconds, from 0 to %v`, maxWait.Seconds())
	}
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second)), nil
}

// body is what is left, for one of package wire's readers.
func (a arguments) body() []byte { return asJSON(a) }
