package api

import (
	"fmt"
	"strings"
	"testing"
)

func TestARefusedMoveNamesItsCauseAndChangesNothing(t *testing.T) {
	s := newTestServer(t, Config{}).create("").place(fleet...)
	s.attack(3, 3)
	before := s.get("").timeless().Body.String()
	for _, test := range []struct {
		path, body string
		status     int
		code, says string
	}{
		{"/attacks", ``, 400, "malformed_request", `"x" is missing`},
		{"/attacks", `{"x":3}`, 400, "malformed_request", `"y" is missing`},
		{"/attacks", `{"x":1,"y":null}`, 400, "malformed_request", `"y" must be`},
		{"/attacks", `{"x":"1","y":1}`, 400, "malformed_request", `"x" must be`},
		{"/attacks", `{"x":1.5,"y":1}`, 400, "malformed_request", "whole number"},
		{"/attacks", `{"x":1,"y":1,"x":2}`, 400, "malformed_request", `"x" is repeated`},
		{"/attacks", `{"x":1,"y":1,"z":2}`, 400, "malformed_request", `"z" is unknown`},
		{"/attacks", `{"x":1,"y":1}{}`, 400, "malformed_request", "not JSON"},
		{"/attacks", `{"x":1,`, 400, "malformed_request", "stops before its end"},
		{"/attacks", `'{x:1,y:1}'`, 400, "malformed_request", "double quotes"},
		{"/attacks", `[1,1]`, 400, "malformed_request", "JSON object"},
		{"/attacks", `null`, 400, "malformed_request", "JSON object"},
		{"/attacks?wait=soon", `{"x":1,"y":1}`, 400, "malformed_request", "wait"},
		{"/attacks?wait=-1", `{"x":1,"y":1}`, 400, "malformed_request", "wait"},
		{"/attacks", `{"x":1,"y":1}` + strings.Repeat(" ", 64<<10), 413, "body_too_large", "65536"},
		{"/attacks", `{"x":7,"y":0}`, 422, "out_of_bounds", "0 to 6"},
		{"/attacks", `{"x":0,"y":-1}`, 422, "out_of_bounds", "0 to 6"},
		{"/attacks", `{"x":1e30,"y":0}`, 422, "out_of_bounds", "0 to 6"},
		{"/attacks", `{"x":3,"y":3}`, 409, "already_attacked", "(3,3)"},
		{"/placement", `{"board":"nonsense"}`, 409, "wrong_phase", "battle"},
		{"/placement", `{"random":true,"board":[]}`, 400, "malformed_request", "exactly one"},
		{"/guess", boardBody(fleet), 409, "wrong_phase", "Identifier"},
		{"/answers", `{"hit":true}`, 409, "wrong_phase", "Identifier"},
		{"/resignation", `{"sure":true}`, 400, "malformed_request", `"sure" is unknown`},
		{"/messages", `{"text":"` + strings.Repeat("あ", 281) + `"}`, 422, "invalid_parameters", "280"},
		{"/join", `{"invite":"x"}`, 409, "seat_taken", "computer"},
	} {
		if p := s.post(test.path, test.body).refused(test.status, test.code); !strings.Contains(p.Detail, test.says) {
			t.Errorf("%s %.40s: detail %q does not say %q", test.path, test.body, p.Detail, test.says)
		}
	}
	want(t, "view", s.get("").timeless().Body.String(), before)
}

func TestChecksRunInTheContractsOrder(t *testing.T) {
	c := newTestServer(t, Config{})
	s := c.create("")
	missing := seat{testServer: c, id: "0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690", token: "wrong"}
	missing.post("/attacks", "{").refused(404, "not_found")
	seat{testServer: c, id: "nonsense"}.get("").refused(404, "not_found")
	stranger := seat{testServer: c, id: s.id, token: c.create("").token}
	stranger.post("/attacks", "{").refused(401, "unauthorized")
	stranger.get("").refused(401, "unauthorized")
	s.spectator().post("/attacks", "{").refused(401, "unauthorized")
	s.post("/attacks", "{").refused(400, "malformed_request")
	s.post("/attacks", cellBody(9, 9)).refused(409, "wrong_phase")
}

func TestAPlacementListsEveryFault(t *testing.T) {
	s := newTestServer(t, Config{}).create("")
	p := s.post("/placement", `{"placements":[
		{"piece":"2x2","x":0,"y":0}, {"piece":"3x1","x":5,"y":0,"o":"H"},
		{"piece":"2x1","x":0,"y":3}, {"piece":"2x1","x":1,"y":1,"o":"v"},
		{"piece":"1x1","x":6,"y":4}]}`).refused(422, "invalid_placement")
	var pointers []string
	for _, f := range p.Errors {
		pointers = append(pointers, f.Pointer)
	}
	want(t, "pointers", fmt.Sprint(pointers), "[/placements/1 /placements/2/o /placements/3 /placements]")
	want(t, "overlap", fmt.Sprint(p.Errors[2].Cells), "[{1 1}]")

	p = s.post("/placement", `{"placements":[{"piece":"2x2","x":0}]}`).refused(400, "malformed_request")
	want(t, "pointer", p.Errors[0].Pointer, "/placements/0/y")
	for _, body := range []string{`{"board":["SS"]}`, `{"board":"?"}`, `{"board":[]}`, `{"placements":[]}`} {
		s.post("/placement", body).refused(422, "invalid_placement")
	}
	s.post("/placement", `{"secret":true}`).refused(422, "invalid_placement")
	want(t, "version", s.view().Version, 1)
}

func TestABodyWorksAsPeopleSaveIt(t *testing.T) {
	c := newTestServer(t, Config{})
	typed := `\r\n row0: # # . . s s s\r\nrow1: SS.....\nROW2: .......\nrow3: S..SS..\n` +
		`row4: S.....S\nrow5: .......\nrow6: ..S....\n\n`
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(boardBody(fleet), ""), "\x00") + "\x00"
	for _, body := range []string{"\uFEFF{\r\n\"board\": \"" + typed + "\"\r\n}\r\n", utf16} {
		s := c.create(`{"game":"SUBMARINE","opponent":" Solver ","locale":"JA"}`)
		placed := s.post("/placement", body, "Content-Type", "text/plain").game()
		want(t, "board", fmt.Sprint(*placed.OwnBoard), fmt.Sprint(fleet))
		attacked := s.spectator().post("/attacks", `{"x":3.0,"y":0}`, "Authorization", "bearer  "+s.token)
		want(t, "status", attacked.Code, 200)
	}
}

func TestAGameThatCannotBeIsRefused(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, test := range []struct{ body, code, says string }{
		{`{"game":"chess"}`, "invalid_parameters", "submarine, identifier"},
		{`{"locale":"fr"}`, "invalid_parameters", "en or ja"},
		{`{"width":9}`, "invalid_parameters", "Identifier's"},
		{`{"seed":""}`, "invalid_parameters", "seed"},
		{`{"seed":1e999}`, "invalid_parameters", "seed"},
		{`{"opponent":"kasparov"}`, "unknown_opponent", "solver"},
		{`{"player1":"kasparov"}`, "unknown_opponent", "solver"},
		{`{"opponent":"llm"}`, "llm_not_configured", "--llm-model"},
		{`{"opponent":"llm:local"}`, "llm_not_configured", "--models"},
		{`{"game":"identifier","opponent":"hunt"}`, "unknown_opponent", "does not play"},
		{`{"game":"identifier","width":0}`, "invalid_parameters", "width"},
		{`{"game":"identifier","width":16}`, "invalid_parameters", "15"},
		{`{"game":"identifier","mode":"single","opponent":"human"}`, "invalid_parameters", "one player"},
		{`{"game":"identifier","config":"1*2,1*2"}`, "invalid_parameters", "shape"},
		{`{"game":"identifier","width":4,"height":4,"config":"8*1"}`, "invalid_parameters", "4x4"},
		{`{"game":"identifier","fleet":"standard","config":"1*9"}`, "invalid_parameters", "9"},
	} {
		p := c.send("POST", "/v1/games?wait=0", test.body).refused(422, test.code)
		if !strings.Contains(p.Detail, test.says) {
			t.Errorf("%s: detail %q does not say %q", test.body, p.Detail, test.says)
		}
	}
	games, _ := c.server.store.Len(t.Context())
	want(t, "games", games, 0)
}
