package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"periscope/ai"
	"periscope/api"
	"periscope/engine"
)

// A server is the real one on a loopback port, behind a link that can be cut.
type server struct {
	*httptest.Server
	t   *testing.T
	api *api.Server
	cut *atomic.Bool
	// loseReply lets the next move through, but not its reply.
	loseReply *atomic.Bool
	// delayed maps a route's last segment to a channel. Its requests wait until that is closed.
	delayed *sync.Map
}

// delay holds back the requests to a route, such as "attacks", until release is called.
func (s server) delay(route string) (release func()) {
	gate := make(chan struct{})
	s.delayed.Store(route, gate)
	release = sync.OnceFunc(func() { close(gate) })
	s.t.Cleanup(release)
	return release
}

func serve(t *testing.T, extra ...ai.Entry) server {
	t.Helper()
	return serveConfig(t, api.Config{Roster: append(ai.Builtins(), extra...)})
}

func serveConfig(t *testing.T, config api.Config) server {
	t.Helper()
	handler, err := api.New(config)
	if err != nil {
		t.Fatal(err)
	}
	cut, loseReply, delayed := new(atomic.Bool), new(atomic.Bool), new(sync.Map)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if gate, ok := delayed.Load(path.Base(r.URL.Path)); ok {
			<-gate.(chan struct{})
		}
		lost := r.Method == http.MethodPost && loseReply.Swap(false)
		if lost {
			handler.ServeHTTP(httptest.NewRecorder(), r)
		}
		if lost || cut.Load() {
			http.Error(w, "the link is cut", http.StatusBadGateway)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		handler.Close()
		listener.Close()
	})
	return server{listener, t, handler, cut, loseReply, delayed}
}

// testKey is the API key of a server that has one.
const testKey = "open-sesame"

// reply holds the fields that the tests read from any route.
type reply struct {
	ID, Token, Invite string
	Best              []engine.Cell
	Solution          []string
	Guesses           []any
	Probabilities     [][]float64
	Revealed          struct{ Boards []struct{ Board []string } }
	Game              json.RawMessage
}

func (s server) post(path, token, body string) reply {
	s.t.Helper()
	url := s.URL + "/v1" + path
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	request.Header.Set("X-API-Key", testKey)
	// Straight to the handler, so that it works while the link is cut.
	response := httptest.NewRecorder()
	request.RemoteAddr = "127.0.0.1:1"
	s.api.ServeHTTP(response, request)
	var r reply
	if err := json.Unmarshal(response.Body.Bytes(), &r); err != nil || response.Code >= 300 {
		s.t.Fatalf("POST %s: %d %s", path, response.Code, response.Body)
	}
	return r
}

// awaitWaiting waits until the lobby lists so many games.
func (s server) awaitWaiting(want int) {
	s.t.Helper()
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(50 * time.Millisecond) {
		var lobby struct{ Waiting []any }
		body := get(s.api, "/v1/lobby").Body
		if err := json.Unmarshal(body.Bytes(), &lobby); err == nil && len(lobby.Waiting) == want {
			return
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("the lobby is %s, want %d waiting", body, want)
		}
	}
}

// friends starts a game between two people, who have both placed.
func (s server) friends(fields string) (host, guest reply) {
	s.t.Helper()
	host = s.post("/games", "", `{"opponent":"human"`+fields+`}`)
	guest = s.post("/games/"+host.ID+"/join", "", fmt.Sprintf(`{"invite":%q}`, host.Invite))
	for _, seat := range []reply{host, guest} {
		s.move(seat, "placement", `{"random":true}`)
	}
	return host, guest
}

func (s server) move(seat reply, route, body string) reply {
	s.t.Helper()
	return s.post("/games/"+seat.ID+"/"+route, seat.Token, body)
}

// seat returns a link that takes the creator's seat.
func (s server) seat(game reply) string {
	return s.URL + "/#game=" + game.ID + "&token=" + game.Token
}

// A model is a scripted stand-in for a language model.
type model struct {
	board engine.CellSet
	// moves holds each move back until the test sends it. One with a
	// Fallback reason is a failure instead.
	moves chan scripted
	words string
}

func (m model) entry() ai.Entry {
	return ai.Entry{Name: "llm:scripted", Games: []string{"submarine", "identifier"}, Player: m}
}

func (m model) Place(_ context.Context, turn ai.Turn) (ai.Decision, error) {
	return ai.Decision{Move: engine.Move{Kind: engine.Place, Player: turn.View.You, Board: m.board}}, nil
}

func (m model) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	select {
	case answer := <-m.moves:
		if answer.failure != "" {
			return ai.Decision{}, &ai.Failure{Reason: answer.failure}
		}
		answer.move.Player = turn.View.You
		return ai.Decision{Move: answer.move}, nil
	case <-ctx.Done():
		return ai.Decision{}, ctx.Err()
	}
}

func (m model) Talk(context.Context, ai.Scene) (string, error)    { return m.words, nil }
func (m model) Explain(context.Context, ai.Scene) (string, error) { return "Because " + m.words, nil }

// scripted is a model's next answer: a move, or a failure.
type scripted struct {
	move    engine.Move
	failure ai.Reason
}

func shot(c engine.Cell) scripted {
	return scripted{move: engine.Move{Kind: engine.Shoot, Cell: c}}
}

func drawn(t *testing.T, rows ...string) engine.CellSet {
	t.Helper()
	drawing, err := engine.ParseDrawing(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return drawing.Ships
}

func submarineFleet(t *testing.T) engine.CellSet {
	return drawn(t, `
		S S . . S S S
		S S . . . . .
		. . . . . . .
		S . . S S . .
		S . . . . . S
		. . . . . . .
		. . S . . . .`)
}
