package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/submarine"
)

// A script is an endpoint that answers with each step in turn, and repeats the
// last. It is also the meter. It needs no socket, so it runs on a fake clock.
type script struct {
	steps []http.HandlerFunc
	// budget, if not zero, is the number of calls admitted.
	budget int

	mu       sync.Mutex
	admitted int
	requests []request
	calls    []ai.Call
}

type request struct {
	Messages       []ai.Message
	ResponseFormat struct{ Type string } `json:"response_format"`
	fields         map[string]any
	header         http.Header
	body           []byte
}

func (r request) last() string { return r.Messages[len(r.Messages)-1].Content }

func scripted(steps ...http.HandlerFunc) *script { return &script{steps: steps} }

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	got := request{header: r.Header, body: body}
	_, _ = json.Unmarshal(body, &got), json.Unmarshal(body, &got.fields)
	s.mu.Lock()
	step := s.steps[min(len(s.requests), len(s.steps)-1)]
	s.requests = append(s.requests, got)
	s.mu.Unlock()
	step(w, r)
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func (s *script) Admit(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.budget != 0 && s.admitted == s.budget {
		return errors.New("the budget is spent")
	}
	s.admitted++
	return nil
}

func (s *script) Record(_ context.Context, call ai.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call)
}

// outcomes lists why each call was rejected, or "used".
func (s *script) outcomes() string {
	var all []string
	for _, call := range s.calls {
		all = append(all, string(call.Rejected))
		if call.Rejected == "" {
			all[len(all)-1] = "used"
		}
	}
	return strings.Join(all, " ")
}

func (s *script) player(m Model) *player {
	if m.BaseURL == "" {
		m.BaseURL = "http://model.test/v1"
	}
	m = m.WithDefaults()
	endpoint := m.endpoint()
	endpoint.Transport = s
	return newPlayer(m, endpoint)
}

// listen serves the script on a real socket, and returns a model that uses it.
func (s *script) listen(t *testing.T) Model {
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	return Model{Name: "llm", ID: "small", BaseURL: server.URL + "/v1"}
}

func sends(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if header != nil {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func refuses(status int, message string) http.HandlerFunc {
	return sends(status, fmt.Sprintf(`{"error":{"message":%q,"type":"invalid_request_error"}}`, message))
}

func choice(message, finish string) http.HandlerFunc {
	return sends(200, fmt.Sprintf(`{"choices":[{"message":%s,"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":100,"completion_tokens":7,"completion_tokens_details":null}}`, message, finish))
}

func says(content string) http.HandlerFunc {
	encoded, _ := json.Marshal(content)
	return choice(`{"content":`+string(encoded)+`}`, "stop")
}

func hangs(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

var (
	target     = engine.Cell{X: 4, Y: 2}
	cutOff     = choice(`{"content":""}`, "length")
	shootsWell = says(`{"x":4,"y":2}`)
)

func drawn(t *testing.T, board string) engine.Drawing {
	t.Helper()
	d, err := engine.ParseDrawing(board)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

const fleet = `
	S S . . S S S
	S S . . . . .
	. . . . . . .
	S . . S S . .
	S . . . . . S
	. . . . . . .
	. . S . . . .`

// turn is Player 2's, in a battle that has just begun.
func (s *script) turn(t *testing.T) ai.Turn {
	seen := drawn(t, `
		. . . . . . .
		. . . . . . .
		. . o X . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .
		. . . . . . .`).Seen
	own := drawn(t, fleet)
	return ai.Turn{
		View: engine.View{
			PublicView: engine.PublicView{
				Rules: submarine.Rules{}, You: engine.Player2,
				Status: engine.Status{Phase: engine.Battle, Turn: engine.Player2},
				Seen:   seen, Incoming: own.Seen, Shots: 2,
			},
			Ships: own.Ships,
		},
		Setting: ai.Setting{Locale: ai.English, Meter: s},
	}
}

func (s *script) scene(t *testing.T) ai.Scene {
	turn := s.turn(t)
	return ai.Scene{View: turn.View.PublicView, Cell: target, Source: "llm", Setting: turn.Setting}
}

func (s *script) mustShoot(t *testing.T, p ai.Player) {
	t.Helper()
	got, err := p.Move(t.Context(), s.turn(t))
	want := ai.Decision{Move: engine.Move{Kind: engine.Shoot, Player: engine.Player2, Cell: target}}
	if err != nil || got != want {
		t.Fatalf("move = %+v, %v", got, err)
	}
}

func (s *script) mustFail(t *testing.T, p ai.Player, reason ai.Reason) ai.Failure {
	t.Helper()
	_, err := p.Move(t.Context(), s.turn(t))
	failure, ok := errors.AsType[*ai.Failure](err)
	if !ok || failure.Reason != reason {
		t.Fatalf("error = %v, want reason %s", err, reason)
	}
	return *failure
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}
