package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type toolResult struct {
	Link, Phase, Rules, State string
	GameID                    string `json:"game_id"`
	EndReason                 string `json:"end_reason"`
}

// startAssistant runs the program as a chat client does. Closing the session
// fails unless the program exits by itself, and cleanly, when its input ends.
func startAssistant(t *testing.T, protocol string) (call func(tool, arguments string) toolResult) {
	t.Helper()
	program := exec.Command(os.Args[0], "mcp", "--addr", "0")
	program.Env = append(os.Environ(), asProgram+"=1", "XDG_STATE_HOME="+t.TempDir())
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	options := &mcp.ClientSessionOptions{ProtocolVersion: protocol}
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: program}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the program did not exit cleanly: %v", err)
		}
	})
	return func(tool, arguments string) (result toolResult) {
		t.Helper()
		params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
		got, err := session.CallTool(t.Context(), params)
		if err != nil {
			t.Fatal(err)
		}
		structured, _ := json.Marshal(got.StructuredContent)
		if got.IsError || json.Unmarshal(structured, &result) != nil {
			t.Fatalf("%s %s: %+v", tool, arguments, got.Content[0])
		}
		return result
	}
}

func TestWholeGamesOverStdio(t *testing.T) {
	for _, protocol := range []string{"2025-06-18", "2026-07-28"} {
		t.Run(protocol, func(t *testing.T) {
			call := startAssistant(t, protocol)
			rules := call("new-game", `{"opponent":"solver"}`).Rules
			if !strings.HasPrefix(rules, "You are Player 2 in Submarine") {
				t.Errorf("rules = %q", rules)
			}
			result := call("player2-placement", `{"random":true}`)
			for i := 0; result.Phase != "finished"; i++ {
				result = call("player2-attack-position", fmt.Sprintf(`{"x":%d,"y":%d}`, i%7, i/7))
			}
			if result.EndReason != "fleet_destroyed" {
				t.Errorf("Submarine ended with %q", result.EndReason)
			}

			const board = `{"board":["##.#","...#","...."]}`
			created := call("new-game", `{"game":"identifier","width":4,"height":3,"config":"2*2"}`)
			person := followLink(t, created.Link)
			person("placement", board)
			call("player2-placement", board)
			person("attacks", `{"x":0,"y":0}`)
			call("player2-attack-position", `{"x":1,"y":0}`)
			call("player2-guess", board)
			person("guess", board)
			result = call("get-board", fmt.Sprintf(`{"game_id":%q,"wait":5}`, created.GameID))
			if result.Phase != "finished" || result.EndReason != "draw" {
				t.Errorf("Identifier ended with %+v", result)
			}
		})
	}
}

// followLink opens the page, takes the seat that the link invites to, and returns a way to move in it.
func followLink(t *testing.T, link string) (move func(route, body string)) {
	t.Helper()
	page, fragment, _ := strings.Cut(link, "#")
	fields, _ := url.ParseQuery(fragment)
	var seat struct{ Token string }
	send := func(method, path, body string) []byte {
		t.Helper()
		request, _ := http.NewRequestWithContext(t.Context(), method, page+path, strings.NewReader(body))
		if seat.Token != "" {
			request.Header.Set("Authorization", "Bearer "+seat.Token)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		if response.StatusCode != http.StatusOK {
			t.Fatalf("%s /%s: %s", method, path, text)
		}
		return text
	}
	send(http.MethodGet, "", "")
	game := "v1/games/" + fields.Get("game") + "/"
	joined := send(http.MethodPost, game+"join", fmt.Sprintf(`{"invite":%q}`, fields.Get("invite")))
	if err := json.Unmarshal(joined, &seat); err != nil {
		t.Fatal(err)
	}
	return func(route, body string) { send(http.MethodPost, game+route, body) }
}

func TestMCPGivesWayOnTheUsualPortButNotOnAChosenOne(t *testing.T) {
	first, err := listen("0")
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	taken := first.Addr().String()
	second, err := (&mcpCommand{}).listen(taken)
	if err != nil {
		t.Fatalf("a second assistant cannot start: %v", err)
	}
	defer second.Close()
	if _, err := (&mcpCommand{Addr: taken}).listen("0"); err == nil {
		t.Error("a busy --addr was not reported")
	}
}
