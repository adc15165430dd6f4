package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An assistant is the SDK's client, connected over loopback.
type assistant struct {
	testServer
	*mcp.ClientSession
}

// assistant connects to the testServer. Headers come in pairs of name and value.
func (c testServer) assistant(headers ...string) assistant {
	c.Helper()
	return c.connect(nil, headers...)
}

// appHost connects as a host that has the MCP Apps extension.
func (c testServer) appHost() assistant {
	c.Helper()
	return c.connect(appOptions())
}

func appOptions() *mcp.ClientOptions {
	capabilities := &mcp.ClientCapabilities{}
	settings := map[string]any{"mimeTypes": []string{"text/html;profile=mcp-app"}}
	capabilities.AddExtension("io.modelcontextprotocol/ui", settings)
	return &mcp.ClientOptions{Capabilities: capabilities}
}

func (c testServer) connect(options *mcp.ClientOptions, headers ...string) assistant {
	c.Helper()
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			r.Header.Set(headers[i], headers[i+1])
		}
		c.server.ServeHTTP(w, r)
	}))
	c.Cleanup(web.Close)
	transport := &mcp.StreamableClientTransport{Endpoint: web.URL + "/mcp", HTTPClient: web.Client()}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(c.Context(), transport, nil)
	if err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() { _ = session.Close() })
	return assistant{c, session}
}

type toolReport struct {
	GameID                                 string `json:"game_id"`
	SeatToken                              string `json:"seat_token"`
	YourTurn                               bool   `json:"your_turn"`
	EndReason                              string `json:"end_reason"`
	Link, Result, Sunk, Phase, State, Next string
	Winner                                 int
	// text is the text blocks, and whole is the result's JSON.
	text, whole string
	failed      bool
	// meta is for the app, and is no part of whole.
	meta struct {
		Seat struct {
			Token string `json:"player_token"`
		} `json:"periscope/seat"`
		View    json.RawMessage `json:"periscope/view"`
		Problem json.RawMessage `json:"periscope/problem"`
	}
}

func readResult(t *testing.T, result *mcp.CallToolResult) (r toolReport) {
	t.Helper()
	structured, _ := json.Marshal(result.StructuredContent)
	if err := json.Unmarshal(structured, &r); err != nil {
		t.Fatal(err)
	}
	meta, _ := json.Marshal(result.Meta)
	if err := json.Unmarshal(meta, &r.meta); err != nil {
		t.Fatal(err)
	}
	for _, block := range result.Content {
		r.text += block.(*mcp.TextContent).Text + "\n"
	}
	r.whole, r.failed = r.text+string(structured), result.IsError
	return r
}

func (a assistant) try(tool, arguments string) toolReport {
	a.Helper()
	result, err := a.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.Fatal(err)
	}
	return readResult(a.T, result)
}

func (a assistant) call(tool, arguments string) toolReport {
	a.Helper()
	r := a.try(tool, arguments)
	if r.failed {
		a.Fatalf("%s %s: %s", tool, arguments, r.text)
	}
	return r
}

func (a assistant) fails(tool, arguments string, words ...string) {
	a.Helper()
	r := a.try(tool, arguments)
	if !r.failed {
		a.Errorf("%s %s was accepted: %s", tool, arguments, r.text)
	}
	mentions(a.T, r.text, words...)
}

// fragmentOf returns the fields of a link to the page.
func fragmentOf(link string) url.Values {
	_, fragment, _ := strings.Cut(link, "/#")
	fields, _ := url.ParseQuery(fragment)
	return fields
}

// useInvite does what the page does with a link.
func (c testServer) useInvite(link string) reply {
	c.Helper()
	fields := fragmentOf(link)
	return c.send("POST", "/v1/games/"+fields.Get("game")+"/join", fmt.Sprintf(`{"invite":%q}`, fields.Get("invite")))
}

// person takes the seat that a link leads to.
func (c testServer) person(link string) seat {
	c.Helper()
	joined := into[struct{ ID, Token string }](c.useInvite(link), http.StatusOK)
	return seat{testServer: c, id: joined.ID, token: joined.Token}
}

func (r toolReport) credentials() string {
	return fmt.Sprintf(`{"game_id":%q,"seat_token":%q}`, r.GameID, r.SeatToken)
}

func mentions(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from:\n%s", word, text)
		}
	}
}

func toolCall(params string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{` + params + `}}`
}

// callTool makes a call without a client, so that the spec checks its response.
func (c testServer) callTool(params string, headers ...string) toolReport {
	c.Helper()
	response := c.send("POST", "/mcp", toolCall(params), headers...)
	return readResult(c.T, into[struct{ Result *mcp.CallToolResult }](response, http.StatusOK).Result)
}
