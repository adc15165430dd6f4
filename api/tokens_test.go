package api

import (
	"strings"
	"testing"
)

func TestEveryOperationOnAGameChecksTheToken(t *testing.T) {
	c := newTestServer(t, Config{})
	s := c.create("")
	stranger, secured := seat{testServer: c, id: s.id, token: c.create("").token}, 0
	for path, item := range spec().Paths.Map() {
		rest, onGame := strings.CutPrefix(path, "/v1/games/{id}")
		for method, operation := range item.Operations() {
			if !onGame {
				continue
			}
			stranger.do(method, rest, "").refused(401, "unauthorized")
			if needs := operation.Security; needs != nil && len(*needs) == 1 && len((*needs)[0]) > 0 {
				s.spectator().do(method, rest, "").refused(401, "unauthorized")
				secured++
			}
		}
	}
	want(t, "operations that need a token", secured, 13)
}
