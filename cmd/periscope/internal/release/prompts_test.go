package release

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai"
	"periscope/api"
	"periscope/llm"
)

// cutOff is a reply that the endpoint reports as having reached the token cap.
const cutOff = "Let me think"

// An endpoint stands in for a model, and keeps the requests that it answers.
type endpoint struct {
	url      string
	mu       sync.Mutex
	answered [][]byte
}

// newEndpoint answers the nth request, counting from 0, with what script
// returns. For "" it refuses, as an account with no credit does.
func newEndpoint(t *testing.T, script func(n int, request []byte) string) *endpoint {
	e := &endpoint{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		e.mu.Lock()
		defer e.mu.Unlock()
		content, finish := script(len(e.answered), request), "stop"
		switch content {
		case "":
			w.WriteHeader(http.StatusPaymentRequired)
			return
		case cutOff:
			finish = "length"
		}
		e.answered = append(e.answered, request)
		w.Header().Set("Content-Type", "application/json")
		message := object{"role": "assistant", "content": content}
		_ = json.NewEncoder(w).Encode(object{
			"choices": []any{object{"message": message, "finish_reason": finish}},
			"usage":   object{"prompt_tokens": len(request) / 4, "completion_tokens": len(content)},
		})
	}))
	t.Cleanup(server.Close)
	e.url = server.URL
	return e
}

func (e *endpoint) requests() [][]byte {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.answered
}

// lastMessage returns the text of the last message in a chat request.
func lastMessage(request []byte) string {
	var chat struct{ Messages []struct{ Content string } }
	_ = json.Unmarshal(request, &chat)
	return chat.Messages[len(chat.Messages)-1].Content
}

// wantRequests plays a game in which a model gives the replies in order, and
// compares each request's body with the release's, byte for byte.
func wantRequests(t *testing.T, name string, model llm.Model, replies []string, play func(*client)) {
	t.Helper()
	e := newEndpoint(t, func(n int, _ []byte) string {
		if n < len(replies) {
			return replies[n]
		}
		return ""
	})
	model.Name, model.BaseURL, model.KeyVariable = "llm", e.url, ""
	play(newClient(t, api.Config{Roster: append(ai.Builtins(), llm.Entries([]llm.Model{model})...)}))
	if got := len(e.requests()); got != len(replies) {
		t.Errorf("%d requests, want %d", got, len(replies))
	}
	got := append(bytes.Join(e.requests(), []byte("\n")), '\n')
	want := golden(t, "prompts/"+name+".jsonl", got)
	if diff := cmp.Diff(strings.Split(string(want), `\n`), strings.Split(string(got), `\n`)); diff != "" {
		t.Errorf("requests (-released +got):\n%.3000s", diff)
	}
}

func TestRequestsForFleetsAndMovesAreByteForByteAsReleased(t *testing.T) {
	const first, second = `{"x":0,"y":0}`, `{"x":4,"y":4}`
	for _, game := range []struct {
		name, fields, fleet string
		// badFleets and badMoves draw every kind of correction.
		badFleets, badMoves []string
	}{
		{"submarine", `"game":"submarine"`, listedFleet,
			[]string{"No idea.", strings.Replace(listedFleet, `"x":6,"y":6`, `"x":1,"y":1`, 1)},
			[]string{first, `{"x":0,"y":9}`, `{"x":1,"y":1} or {"x":2,"y":2}`, cutOff}},
		{"identifier", smallIdentifier, smallBoard,
			[]string{`{"board":["##.","...","..."]}`, `{"board":["#####",".....",".....",".....","....."]}`},
			[]string{first, `{"move":{"guess":["#....",".....",".....",".....","....."]}}`}},
	} {
		for _, locale := range []string{"en", "ja"} {
			for _, style := range []llm.PromptStyle{llm.Plain, llm.OpenCells, llm.Hinted} {
				name := fmt.Sprintf("%s-%s-%s", game.name, locale, style)
				replies := []string{game.fleet, first, second}
				if style == llm.Plain {
					replies = append(append(append(game.badFleets, game.fleet, first), game.badMoves...), second)
				}
				t.Run(name, func(t *testing.T) {
					wantRequests(t, name, llm.Model{ID: "scripted", Prompt: style, Tries: 5}, replies, func(c *client) {
						request := quiet(fmt.Sprintf(`%s,"opponent":"llm","locale":%q`, game.fields, locale))
						begun(request, game.fleet, 2)(c)
					})
				})
			}
		}
	}
}

// A puzzle seats the model as Player 1, with nothing to do but guess.
func TestRequestsForAPuzzleAreByteForByteAsReleased(t *testing.T) {
	for _, locale := range []ai.Locale{ai.English, ai.Japanese} {
		for _, style := range []llm.PromptStyle{llm.Plain, llm.Hinted} {
			name := fmt.Sprintf("puzzle-%s-%s", locale, style)
			t.Run(name, func(t *testing.T) {
				guess := `{"move":` + strings.Replace(smallBoard, "board", "guess", 1) + `}`
				model := llm.Model{ID: "scripted", Prompt: style, Locale: locale}
				wantRequests(t, name, model, []string{guess}, func(c *client) {
					c.readAll(c.create(quiet(smallIdentifier + `,"mode":"puzzle","player1":"llm"`)))
				})
			})
		}
	}
}

func TestModelsFileMeansWhatItDid(t *testing.T) {
	file, err := llm.ReadFile("testdata/models/models.yaml", llm.Model{KeyVariable: "OPENAI_API_KEY"})
	check(t, err)
	var read []any
	for _, m := range file.Models {
		m = m.WithDefaults()
		read = append(read, object{
			"name": m.Name, "model": m.ID, "base_url": m.BaseURL, "api_key_env": m.KeyVariable, "tries": m.Tries,
			"concurrency": m.Concurrency, "timeout": m.Timeout.String(), "cost": m.Price.Cost(1000, 10),
		})
		// The other settings show in the requests.
		name := "models-" + strings.TrimPrefix(m.Name, "llm:")
		wantRequests(t, name, m, []string{listedFleet, `{"x":0,"y":0}`}, func(c *client) {
			begun(quiet(`"opponent":"llm"`), drawnFleet, 1)(c)
		})
	}
	wantReleased(t, "models/read.jsonl", read)
}
