package wire

import (
	"encoding/json"
	"testing"

	"periscope/engine"
)

// Whatever the body, a reader accepts it or refuses it with a code.
func FuzzReaders(f *testing.F) {
	for _, body := range []string{
		``, `{"x":3,"y":4}`, `{"x":1,"x":2}`, `{"hit":true}`, `{"text":"hi"}`,
		`{"invite":"a"}`, `{"seed":1e400}`, `{"":{"":1,"":2}}`,
		`{"placements":[{"piece":"2x1","x":0,"y":3,"o":"V"},7]}`,
		`{"game":"identifier","fleet":"random","config":"1*2","shapes":[["##"]],"board":"...\n.X.\n..o","exact":true}`,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		_, game := ReadNewGame(body)
		_, position := ReadPosition(body)
		_, invite := ReadJoin(body)
		_, locale := ReadLocale(body)
		_, question := ReadQuestion(body)
		refusals := []error{game, position, invite, locale, question}
		for _, read := range []Reader{
			ReadPlacement, ReadOpenPlacement, ReadAttack, ReadAnswer, ReadGuess, ReadMessage, ReadResignation,
		} {
			_, err := read(body)
			refusals = append(refusals, err)
		}
		for _, err := range refusals {
			if code := engine.CodeOf(err); err != nil && code != Malformed && code != engine.InvalidParameters {
				t.Errorf("refused with code %q: %v", code, err)
			}
		}
		action, err := ReadAttack(body)
		if err == nil && max(action.Cell.X, action.Cell.Y, -action.Cell.X, -action.Cell.Y) < 1e9 {
			var plain struct{ X, Y *float64 }
			if json.Unmarshal(body, &plain) != nil || *plain.X != float64(action.Cell.X) ||
				*plain.Y != float64(action.Cell.Y) {
				t.Errorf("read as %v", action.Cell)
			}
		}
	})
}
