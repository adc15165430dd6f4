package api

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const (
	mcpNewGame   = `"name":"new-game"`
	mcpGetBoard  = `"name":"get-board"`
	mcpWait      = `"name":"get-board","arguments":{"wait":600}`
	mcpListTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	mcpSession   = "Mcp-Session-Id"
	sessionless  = `{"io.modelcontextprotocol/protocolVersion":"2026-07-28",
		"io.modelcontextprotocol/clientCapabilities":{}}`
)

func TestASessionlessClientNamesItsGameInEachCall(t *testing.T) {
	c := newTestServer(t, Config{})
	call := func(tool, arguments string) toolReport {
		return c.callTool(fmt.Sprintf(`"name":%q,"arguments":%s,"_meta":%s`, tool, arguments, sessionless),
			"Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", tool)
	}
	created := call("new-game", `{}`)
	mentions(t, created.text, "in every call")
	want(t, "a call without them fails", call("get-board", `{}`).failed, true)
	want(t, "the game", call("get-board", created.credentials()).GameID, created.GameID)
}

func TestSessionsAreBoundedAndExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{Limits: Limits{Games: 2, GameTTL: time.Hour}})
		start := func(session string) toolReport { return c.callTool(mcpNewGame, mcpSession, session) }
		forgotten := func(session string) bool {
			return strings.Contains(c.callTool(mcpGetBoard, mcpSession, session).text, "no game is known")
		}
		kept := c.person(start("busy").Link)
		idle := start("idle")
		seat{testServer: c, id: idle.GameID, token: idle.SeatToken}.do("DELETE", "", "")
		want(t, "the first is forgotten", forgotten("busy"), false)
		start("new")
		want(t, "the least used is forgotten", forgotten("idle"), true)
		want(t, "the first is forgotten", forgotten("busy"), false)
		for range 2 {
			time.Sleep(31 * time.Minute)
			kept.view()
		}
		want(t, "an expired session is forgotten", forgotten("busy"), true)
	})
}

func TestWaitingForATurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{Limits: Limits{StreamsPerClient: 1}})
		person := c.person(c.callTool(mcpNewGame, mcpSession, "one").Link)
		wait := func() <-chan toolReport {
			done := make(chan toolReport, 1)
			go func() { done <- c.callTool(mcpWait, mcpSession, "one") }()
			synctest.Wait()
			return done
		}
		start := time.Now()
		mentions(t, (<-wait()).Next, "the person's turn")
		want(t, "the longest wait", time.Since(start), 45*time.Second)

		start = time.Now()
		ctx, hangUp := context.WithCancel(t.Context())
		r := httptest.NewRequestWithContext(ctx, "POST", "/mcp", strings.NewReader(toolCall(mcpWait)))
		r.Header.Set(mcpSession, "one")
		go c.server.ServeHTTP(httptest.NewRecorder(), r)
		synctest.Wait()
		mentions(t, (<-wait()).text, "rate_limited", "--max-streams-per-client")
		hangUp()
		synctest.Wait()

		waiting := wait()
		person.post("/messages", `{"text":"Still there?"}`).game()
		mentions(t, (<-waiting).text, "Still there?", "player2-say")

		waiting = wait()
		person.place(fleet...)
		want(t, "your turn", (<-waiting).YourTurn, true)

		c.callTool(`"name":"player2-placement","arguments":{"random":true}`, mcpSession, "one")
		waiting = wait()
		c.server.Drain()
		want(t, "your turn", (<-waiting).YourTurn, false)
		want(t, "time spent on waits that were ended", time.Since(start), 0)
	})
}

func TestMCPIsUnderTheServersGuards(t *testing.T) {
	c := newTestServer(t, Config{CheckHost: true, Hosts: []string{"games.example"}, Limits: Limits{GamesPerClient: 1}})
	c.send("POST", "/mcp", mcpListTools, "Origin", "https://stray.example").refused(403, "origin_not_allowed")
	c.send("POST", "/mcp", mcpListTools, "Host", "stray.example").refused(403, "host_not_allowed")
	c.send("POST", "/mcp", mcpListTools+strings.Repeat(" ", 64<<10)).refused(413, "body_too_large")
	c.send("POST", "/mcp", "["+mcpListTools+"]").refused(400, "malformed_request")
	c.send("GET", "/mcp", "").refused(405, "method_not_allowed")
	notified := c.send("POST", "/mcp", `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	want(t, "a notification", notified.Code, http.StatusAccepted)
	unknown := c.send("POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"fire"}`)
	want(t, "an unknown method", unknown.Code, http.StatusBadRequest)
	mentions(t, c.callTool(mcpNewGame, "Host", "games.example").Link, "http://games.example/#game=")
	mentions(t, c.callTool(mcpNewGame).text, "rate_limited", "--max-games-per-client")

	c = newTestServer(t, Config{Limits: Limits{RequestsPerMinute: 1}})
	c.create("")
	c.send("POST", "/mcp", mcpListTools).refused(429, "rate_limited")

	c = newTestServer(t, Config{APIKey: "sesame"})
	c.assistant().fails("new-game", `{}`, "unauthorized", "X-API-Key")
	c.assistant("X-API-Key", "sesame").call("new-game", `{}`)
}

func TestTheLinkFollowsOnlyATrustedProxy(t *testing.T) {
	c := newTestServer(t, Config{Proxies: []string{"10.0.0.1"}})
	pages := map[string]string{"10.0.0.1:1": "https://games.example/#", "10.0.0.2:1": "http://localhost/#"}
	for from, page := range pages {
		r := c.callTool(mcpNewGame, "From", from, "X-Forwarded-Proto", "https", "X-Forwarded-Host", "games.example")
		mentions(t, r.Link, page)
	}
}

func TestTheVersionThatRequiresBatchesIsNotOffered(t *testing.T) {
	c := newTestServer(t, Config{})
	offers := map[string]string{"2025-03-26": "2024-11-05", "2025-06-18": "2025-06-18", "1999-01-01": "2025-11-25"}
	for asked, offered := range offers {
		const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize",
			"params":{"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
		result := into[struct {
			Result struct{ ProtocolVersion string }
		}](c.send("POST", "/mcp", fmt.Sprintf(initialize, asked)), http.StatusOK).Result
		want(t, "the answer to "+asked, result.ProtocolVersion, offered)
	}
	discover := `{"jsonrpc":"2.0","id":1,"method":"server/discover","params":{"_meta":` + sessionless + `}}`
	found := c.send("POST", "/mcp", discover, "Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", "server/discover")
	mentions(t, found.Body.String(), `["2025-11-25","2025-06-18","2024-11-05"]`)
	single := c.send("POST", "/mcp", mcpListTools, "Mcp-Protocol-Version", "2025-03-26")
	want(t, "a single call that names it", single.Code, http.StatusOK)
}
