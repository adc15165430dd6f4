package mcpserver

import (
	"cmp"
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

// take removes a field and decodes it into target, which it leaves alone if the field is absent.
func (a arguments) take(name string, target any, expected string) error {
	value, given := a[name]
	delete(a, name)
	if given && json.Unmarshal(value, target) != nil {
		return engine.Errorf(wire.Malformed, "field %q must be %s", name, expected)
	}
	return nil
}

func (a arguments) takeCredentials() (credentials, error) {
	var id, token string
	err := cmp.Or(a.take("game_id", &id, "a string"), a.take("seat_token", &token, "a string"))
	return credentials{strings.TrimSpace(id), strings.TrimSpace(token)}, err
}

// takeWait also accepts true, which means maxWait, and false.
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
		return 0, engine.Errorf(wire.Malformed,
			`field "wait" must be a number of seconds, from 0 to %v`, maxWait.Seconds())
	}
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second)), nil
}

// body returns the remaining fields as JSON, for one of package wire's readers.
func (a arguments) body() []byte { return asJSON(a) }
