package release

import (
	"fmt"
	"strings"
	"testing"

	"periscope/api"
)

// The two codes that no request can cause at will, too_complex and
// internal_error, are pinned by scripts/check-openapi.sh alone.
// store_unavailable is in the Redis test.
func TestRefusalsKeepTheirStatusesAndCodes(t *testing.T) {
	var refusals []any
	refuse := func(c *client, code string, s seat, route, body string, headers ...string) {
		t.Helper()
		if got := c.call(s, route, body, headers...)["code"]; got != code {
			t.Errorf("%s %.100s: code %v, want %s", route, body, got, code)
		}
		refusals = append(refusals, c.transcript[len(c.transcript)-1])
	}
	const create, game = "POST /v1/games", "POST /v1/games/{id}/"

	c := newClient(t, api.Config{Limits: api.Limits{BodyBytes: 500}})
	refuse(c, "malformed_request", seat{}, create, `{`)
	refuse(c, "malformed_request", seat{}, create, `{"no_such_field":1}`)
	refuse(c, "body_too_large", seat{}, create, `{"seed":"`+strings.Repeat("x", 500)+`"}`)
	refuse(c, "invalid_parameters", seat{}, create, `{"game":"identifier","width":99}`)
	refuse(c, "invalid_parameters", seat{}, create, `{"game":"chess"}`)
	refuse(c, "invalid_parameters", seat{}, create, `{"game":"submarine","mode":"puzzle"}`)
	refuse(c, "unknown_opponent", seat{}, create, `{"opponent":"nobody"}`)
	refuse(c, "llm_not_configured", seat{}, create, `{"opponent":"llm"}`)
	refuse(c, "origin_not_allowed", seat{}, create, "", "Origin", "https://elsewhere.example")
	refuse(c, "method_not_allowed", seat{}, "PUT /v1/games", "")
	refuse(c, "not_found", seat{ID: "0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690"}, "GET /v1/games/{id}", "")
	refuse(c, "inconsistent_board", seat{}, "POST /v1/analysis",
		`{"board":["XXXXXXX","XXXXXXX",".......",".......",".......",".......","......."]}`)

	host := c.create(quiet(`"opponent":"human"`))
	guest := c.join(host)
	refuse(c, "seat_taken", host, game+"join", fmt.Sprintf(`{"invite":%q}`, host.Invite))
	refuse(c, "unauthorized", host.spectator(), game+"placement", randomFleet)
	refuse(c, "unauthorized", seat{ID: host.ID, Token: "wrong"}, "GET /v1/games/{id}", "")
	refuse(c, "wrong_phase", host, game+"attacks", `{"x":0,"y":0}`)
	overlapping := strings.Replace(listedFleet, `"x":6,"y":6`, `"x":1,"y":1`, 1)
	refuse(c, "invalid_placement", host, game+"placement", overlapping)
	refuse(c, "invalid_placement", host, game+"placement", strings.Replace(drawnFleet, "SSS", "...", 1))
	c.post(host, "placement", drawnFleet)
	c.post(guest, "placement", randomFleet)
	refuse(c, "not_your_turn", guest, game+"attacks", `{"x":0,"y":0}`)
	refuse(c, "out_of_bounds", host, game+"attacks", `{"x":7,"y":0}`)
	c.post(host, "attacks", `{"x":0,"y":0}`, "Idempotency-Key", "first")
	c.shoot(1, guest)
	refuse(c, "already_attacked", host, game+"attacks", `{"x":0,"y":0}`)
	refuse(c, "idempotency_key_reused", host, game+"attacks", `{"x":1,"y":0}`, "Idempotency-Key", "first")
	refuse(c, "wrong_phase", host, "GET /v1/games/{id}/review", "")

	host = c.create(quiet(smallIdentifier + `,"opponent":"human"`))
	guest = c.join(host)
	c.post(host, "placement", smallBoard)
	c.post(guest, "placement", smallBoard)
	refuse(c, "invalid_guess", host, game+"guess", strings.Replace(smallBoard, "##", "..", 1))
	c.shoot(1, host)
	c.post(host, "guess", smallBoard)
	refuse(c, "already_guessed", host, game+"guess", smallBoard)

	refuse(newClient(t, api.Config{Hosts: []string{"games.example"}}), "host_not_allowed", seat{}, create, "")
	refuse(newClient(t, api.Config{APIKey: "key"}), "unauthorized", seat{}, create, "")
	c = newClient(t, api.Config{Limits: api.Limits{GamesPerClient: 1}})
	c.create("")
	refuse(c, "rate_limited", seat{}, create, "")
	c = newClient(t, api.Config{Limits: api.Limits{Games: 1}})
	c.create("")
	refuse(c, "at_capacity", seat{}, create, "")

	wantReleased(t, "errors.jsonl", refusals)
}
