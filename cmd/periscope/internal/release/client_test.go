package release

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"periscope/api"
)

// A client calls a server and keeps a transcript of the exchanges.
type client struct {
	t      *testing.T
	server *api.Server
	// unpinned names the fields whose values are random, or are prose.
	unpinned   []string
	transcript []any
}

// A seat is what a client keeps of a game. Without a token it is a spectator's.
type seat struct{ ID, Token, Invite string }

func (s seat) spectator() seat { return seat{ID: s.ID} }

func newClient(t *testing.T, config api.Config) *client {
	t.Helper()
	server, err := api.New(config)
	check(t, err)
	t.Cleanup(func() { _ = server.Close() })
	unpinned := []string{"id", "previous", "token", "invite", "at", "request_id", "detail", "end_detail", "description"}
	return &client{t: t, server: server, unpinned: unpinned}
}

// do makes a request such as "GET /v1/games/{id}". Headers come as pairs of name and value.
func (c *client) do(s seat, route, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(strings.ReplaceAll(route, "{id}", s.ID), " ")
	request := httptest.NewRequestWithContext(c.t.Context(), method, path, strings.NewReader(body))
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response := httptest.NewRecorder()
	c.server.ServeHTTP(response, request)
	return response
}

// send makes a request, and decodes the reply.
func (c *client) send(s seat, route, body string, headers ...string) (status int, reply any) {
	c.t.Helper()
	response := c.do(s, route, body, headers...)
	switch kind := response.Header().Get("Content-Type"); {
	case strings.Contains(kind, "json"):
		return response.Code, decodeLines(c.t, response.Body.Bytes())[0]
	case strings.Contains(kind, "event-stream"):
		return response.Code, c.events(response.Body.String())
	}
	return response.Code, response.Body.String()
}

func (c *client) events(stream string) (events []any) {
	for block := range strings.SplitSeq(stream, "\n\n") {
		fields := map[string]string{}
		for line := range strings.SplitSeq(block, "\n") {
			name, value, _ := strings.Cut(line, ": ")
			fields[name] = value
		}
		if data := decodeLines(c.t, []byte(fields["data"])); data != nil {
			events = append(events, object{"event": fields["event"], "event_id": fields["id"], "data": data[0]})
		}
	}
	return events
}

// call is send, with the exchange added to the transcript.
func (c *client) call(s seat, route, body string, headers ...string) object {
	c.t.Helper()
	status, reply := c.send(s, route, body, headers...)
	unpinned := c.unpinned
	// These fields would make the files huge, and are pinned elsewhere: by the final view, and by an analysis.
	if strings.HasSuffix(route, "/attacks") || strings.HasSuffix(route, "/answers") {
		unpinned = append([]string{"shots", "players"}, unpinned...)
	} else if strings.HasSuffix(route, "/review") {
		unpinned = append([]string{"probabilities"}, unpinned...)
	}
	if s.Invite != "" {
		body = strings.ReplaceAll(body, s.Invite, "INVITE")
	}
	c.transcript = append(c.transcript, object{
		"call":   strings.TrimSpace(route + " " + body),
		"status": status,
		"reply":  masked(reply, unpinned...),
	})
	fields, _ := reply.(object)
	return fields
}

// post makes a move that must be accepted, and returns the view after it.
func (c *client) post(s seat, action, body string, headers ...string) object {
	c.t.Helper()
	reply := c.call(s, "POST /v1/games/{id}/"+action, body, headers...)
	if reply["code"] != nil {
		c.t.Fatalf("%s %s was refused: %v", action, body, reply)
	}
	if view, ok := reply["game"].(object); ok {
		return view
	}
	return reply
}

func (c *client) create(body string) seat {
	c.t.Helper()
	return c.seatIn(c.call(seat{}, "POST /v1/games", body))
}

func (c *client) join(host seat) seat {
	c.t.Helper()
	return c.seatIn(c.post(seat{ID: host.ID, Invite: host.Invite}, "join", fmt.Sprintf(`{"invite":%q}`, host.Invite)))
}

func (c *client) seatIn(view object) seat {
	c.t.Helper()
	id, _ := view["id"].(string)
	token, _ := view["token"].(string)
	invite, _ := view["invite"].(string)
	if id == "" || token == "" {
		c.t.Fatalf("no seat in %v", view)
	}
	return seat{id, token, invite}
}

// view reads the game without adding to the transcript.
func (c *client) view(s seat, query string) object {
	c.t.Helper()
	status, reply := c.send(s, "GET /v1/games/{id}"+query, "")
	if status != 200 {
		c.t.Fatalf("viewing the game gave %d: %v", status, reply)
	}
	return reply.(object)
}

// shoot takes up to n turns for the seats, each at its first open cell.
func (c *client) shoot(n int, seats ...seat) {
	c.t.Helper()
	for turn := range n {
		s := seats[turn%len(seats)]
		view := c.view(s, "")
		if view["phase"] != "battle" {
			return
		}
		c.post(s, "attacks", firstOpenCell(view["opponent_board"].([]any)))
	}
}

func firstOpenCell(rows []any) string {
	for y, row := range rows {
		if x := strings.IndexByte(row.(string), '.'); x >= 0 {
			return fmt.Sprintf(`{"x":%d,"y":%d}`, x, y)
		}
	}
	return ""
}

// readAll waits for a game to finish, and reads it in every way.
func (c *client) readAll(s seat) {
	c.t.Helper()
	for view := c.view(s, ""); view["phase"] != "finished"; {
		version := view["version"]
		if view = c.view(s, fmt.Sprint("?after=", version)); view["version"] == version {
			c.t.Fatalf("the game does not finish: %v", view)
		}
	}
	c.call(s, "GET /v1/games/{id}", "")
	c.call(s.spectator(), "GET /v1/games/{id}", "")
	for _, part := range []string{"state", "events", "review"} {
		c.call(s, "GET /v1/games/{id}/"+part, "")
	}
}
