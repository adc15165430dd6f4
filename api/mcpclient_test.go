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
	page string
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
	capabilities.AddExtension("io.modelcontextprotocol/ui", map[string]any{"mimeTypes": []string{"text/html;profile=mcp-app"}})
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
	return assistant{c, session, web.URL}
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

// person takes the seat that a link leads to.
func (a assistant) person(link string) seat {
	a.Helper()
	page, fragment, _ := strings.Cut(link, "/#")
	want(a, "the link's page", page, a.page)
	fields, err := url.ParseQuery(fragment)
	if err != nil {
		a.Fatal(err)
	}
	return seat{testServer: a.testServer, id: fields.Get("game"), token: fields.Get("token")}
}

func (r toolReport) pass() string {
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

// callTool makes a call without a client, so that the spec checks its response.
func (c testServer) callTool(params string, headers ...string) toolReport {
	c.Helper()
	response := c.send("POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{`+params+`}}`, headers...)
	return readResult(c.T, into[struct{ Result *mcp.CallToolResult }](response, http.StatusOK).Result)
}
