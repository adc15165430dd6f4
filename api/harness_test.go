package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"go.uber.org/goleak"

	"periscope"
	"periscope/api/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var spec = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData([]byte(periscope.OpenAPI))
	if err != nil {
		panic(err)
	}
	return doc
})

// A testServer is a server under test. Every response that passes through it is
// checked against openapi.yaml.
type testServer struct {
	*testing.T
	server *Server
}

func newTestServer(t *testing.T, config Config) testServer {
	t.Helper()
	server, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return testServer{t, server}
}

// These types decode responses, including the lists that package wire writes by hand.
type (
	view struct {
		wire.Game
		Pieces   []string
		OwnShips []wire.PlacedShip `json:"own_ships"`
		Shots    []wire.Shot
		Messages []message

		Ships []int

		Mode, Fleet, Symmetry, Config string
	}
	message struct {
		Player    int
		AfterShot int `json:"after_shot"`
		Text      string
	}
	attackOutcome struct {
		wire.AttackOutcome
		Game *view `json:"game"`
	}
	guessOutcome struct {
		wire.GuessOutcome
		Game *view `json:"game"`
	}
)

type reply struct {
	*testing.T
	*httptest.ResponseRecorder
}

// send makes a request. Headers come in pairs of name and value.
func (c testServer) send(method, path, body string, headers ...string) reply {
	c.Helper()
	r := httptest.NewRequestWithContext(c.Context(), method, "http://localhost"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		switch name, value := headers[i], headers[i+1]; name {
		case "Host":
			r.Host = value
		case "From":
			r.RemoteAddr = value
		default:
			r.Header.Add(name, value)
		}
	}
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, r)
	c.conform(r, w)
	return reply{c.T, w}
}

func (c testServer) conform(r *http.Request, w *httptest.ResponseRecorder) {
	c.Helper()
	parts := strings.Split(r.URL.Path, "/")
	if len(parts) > 3 && parts[2] == "games" {
		parts[3] = "{id}"
	}
	route := &routers.Route{Spec: spec(), Method: r.Method, PathItem: spec().Paths.Value(strings.Join(parts, "/"))}
	if route.PathItem != nil {
		route.Operation = route.PathItem.GetOperation(r.Method)
	}
	if route.Operation == nil {
		if w.Code >= http.StatusBadRequest {
			conforms(c.T, "Problem", w.Body.Bytes())
		}
		return
	}
	err := openapi3filter.ValidateResponse(c.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r, Route: route},
		Status:                 w.Code, Header: w.Header(), Body: io.NopCloser(bytes.NewReader(w.Body.Bytes())),
		Options: &openapi3filter.Options{IncludeResponseStatus: true, ExcludeResponseBody: true},
	})
	if err != nil {
		c.Errorf("%s %s: status %d breaks the spec: %v", r.Method, r.URL.Path, w.Code, err)
		return
	}
	content := route.Operation.Responses.Status(w.Code).Value.Content
	if len(content) == 0 && w.Body.Len() == 0 {
		return
	}
	contentType := w.Header().Get("Content-Type")
	switch media := content.Get(contentType); {
	case media == nil:
		c.Errorf("%s %s: the spec has no %s for status %d", r.Method, r.URL.Path, contentType, w.Code)
	case strings.HasSuffix(contentType, "json"):
		conforms(c.T, strings.TrimPrefix(media.Schema.Ref, "#/components/schemas/"), w.Body.Bytes())
	}
}

func conforms(t *testing.T, schema string, body []byte) {
	t.Helper()
	if err := violation(schema, body); err != nil {
		t.Errorf("not a valid %s: %v\n%s", schema, err, body)
	}
}

func violation(schema string, body []byte) error {
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		return err
	}
	return spec().Components.Schemas[schema].Value.VisitJSON(value)
}

func into[T any](r reply, status int) (value T) {
	r.Helper()
	if r.Code != status {
		r.Fatalf("status = %d, want %d: %s", r.Code, status, r.Body)
	}
	if err := json.Unmarshal(r.Body.Bytes(), &value); err != nil {
		r.Fatal(err)
	}
	return value
}

var presenceFields = regexp.MustCompile(`,"(now|last_seen|claimable_at)":"[^"]*"`)

// timeless removes from a reply the fields that change with every request.
func (r reply) timeless() reply {
	r.Body = bytes.NewBuffer(presenceFields.ReplaceAll(r.Body.Bytes(), nil))
	return r
}

func (r reply) game() view {
	r.Helper()
	return into[view](r, http.StatusOK)
}

func (r reply) refused(status int, code string) problem {
	r.Helper()
	p := into[problem](r, status)
	if string(p.Code) != code {
		r.Errorf("code = %s, want %s: %s", p.Code, code, p.Detail)
	}
	return p
}

// A seat makes requests to one game, with a player's token or as a spectator.
type seat struct {
	testServer
	id, token, invite string
}

func (c testServer) create(body string) seat {
	c.Helper()
	return c.seatFrom(c.send("POST", "/v1/games", body))
}

func (c testServer) seatFrom(created reply) seat {
	c.Helper()
	g := into[view](created, http.StatusCreated)
	return seat{c, g.ID, g.Token, g.Invite}
}

func (s seat) do(method, path, body string, headers ...string) reply {
	s.Helper()
	if s.token != "" {
		headers = append(headers, "Authorization", "Bearer "+s.token)
	}
	return s.send(method, "/v1/games/"+s.id+path, body, headers...)
}

func (s seat) post(path, body string, headers ...string) reply {
	s.Helper()
	return s.do("POST", path, body, headers...)
}

func (s seat) get(path string, headers ...string) reply {
	s.Helper()
	return s.do("GET", path, "", headers...)
}

func (s seat) view() view { s.Helper(); return s.get("").game() }

func (s seat) spectator() seat { return seat{testServer: s.testServer, id: s.id} }

func (s seat) join() seat {
	s.Helper()
	joined := s.spectator().post("/join", fmt.Sprintf(`{"invite":%q}`, s.invite)).game()
	return seat{testServer: s.testServer, id: s.id, token: joined.Token}
}

func (s seat) place(rows ...string) seat {
	s.Helper()
	s.post("/placement", boardBody(rows)).game()
	return s
}

func (s seat) attack(x, y int) attackOutcome {
	s.Helper()
	return into[attackOutcome](s.post("/attacks", cellBody(x, y)), http.StatusOK)
}

// sweep shoots in reading order until the game is over.
func (s seat) sweep() view {
	s.Helper()
	for i := 0; ; i++ {
		if g := s.attack(i%7, i/7).Game; g.Phase == "finished" {
			return *g
		}
	}
}

func cellBody(x, y int) string { return fmt.Sprintf(`{"x":%d,"y":%d}`, x, y) }

func boardBody(rows []string) string {
	return fmt.Sprintf(`{"board":["%s"]}`, strings.Join(rows, `","`))
}

var fleet = []string{
	"SS..SSS",
	"SS.....",
	".......",
	"S..SS..",
	"S.....S",
	".......",
	"..S....",
}

// pair seats two people, both with that fleet, at the start of the battle.
func (c testServer) pair() (one, two seat) {
	c.Helper()
	one = c.create(`{"opponent":"human"}`).place(fleet...)
	return one, one.join().place(fleet...)
}

type event struct {
	ID, Name string
	Data     map[string]any
}

// events reads a stream to its end, checking each event against the spec.
func (r reply) events() (events []event) {
	r.Helper()
	for block := range strings.SplitSeq(strings.TrimSpace(r.Body.String()), "\n\n") {
		if lines := strings.Split(block, "\n"); len(lines) == 3 {
			data := []byte(strings.TrimPrefix(lines[2], "data: "))
			conforms(r.T, "Event", data)
			e := event{ID: strings.TrimPrefix(lines[0], "id: "), Name: strings.TrimPrefix(lines[1], "event: ")}
			_ = json.Unmarshal(data, &e.Data) // It conforms.
			events = append(events, e)
		} else if block != ": heartbeat" {
			r.Errorf("not an event: %q", block)
		}
	}
	return events
}

func names(events []event) string {
	var list []string
	for _, e := range events {
		list = append(list, e.Name)
	}
	return strings.Join(list, " ")
}

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
