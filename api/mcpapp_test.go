package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A chatBoard is the app, with the seat that a result's _meta gave it.
type chatBoard struct {
	assistant
	id, token string
}

func (a assistant) board(r toolReport) chatBoard { return chatBoard{a, r.GameID, r.meta.Seat.Token} }

func (b chatBoard) arguments(rest string) string {
	return withFields(rest, fmt.Sprintf(`"game_id":%q,"player_token":%q`, b.id, b.token))
}

func withFields(object, fields string) string {
	return strings.Replace(strings.TrimSuffix(object, "}")+","+fields+"}", "{,", "{", 1)
}

func (b chatBoard) play(tool, arguments string) toolReport {
	b.Helper()
	return b.call("player1-"+tool, b.arguments(arguments))
}

// tools returns each tool's name, with its _meta.
func (a assistant) tools() map[string]string {
	a.Helper()
	tools := map[string]string{}
	for tool, err := range a.Tools(a.Context(), nil) {
		if err != nil {
			a.Fatal(err)
		}
		meta, _ := json.Marshal(tool.Meta)
		tools[tool.Name] = string(meta)
	}
	return tools
}

func TestOnlyAHostWithTheExtensionIsOfferedTheApp(t *testing.T) {
	c := newTestServer(t, Config{})
	plain, host := c.assistant(), c.appHost()
	created := plain.call("new-game", `{}`)
	want(t, "a seat in _meta", created.meta.Seat.Token, "")
	mentions(t, plain.call("show-board", `{}`).text, "SubmarineGameState", created.Link)
	person := chatBoard{plain, created.GameID, c.person(created.Link).token}

	without, with := plain.tools(), host.tools()
	for name, meta := range with {
		_, offered := without[name]
		want(t, name+" is offered without the extension", offered, !strings.HasPrefix(name, "player1-"))
		if offered {
			want(t, name+"'s _meta without the extension", without[name], "null")
			continue
		}
		want(t, name+"'s _meta", meta, `{"ui":{"visibility":["app"]}}`)
		params := &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(person.arguments(`{}`))}
		_, err := plain.CallTool(t.Context(), params)
		mentions(t, fmt.Sprint(err), "unknown tool")
	}

	const uri = "ui://periscope/board.html"
	mentions(t, with["new-game"], uri)
	mentions(t, with["show-board"], uri)
	for a, listed := range map[*assistant]bool{&plain: false, &host: true} {
		list, err := a.ListResources(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		isApp := func(r *mcp.Resource) bool { return r.URI == uri }
		want(t, "the app is listed", slices.ContainsFunc(list.Resources, isApp), listed)
	}
	read, err := host.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		t.Fatal(err)
	}
	want(t, "its type", read.Contents[0].MIMEType, "text/html;profile=mcp-app")
	mentions(t, read.Contents[0].Text[:20], "<!doctype html>")
}

func TestTheAppIsNegotiatedOverStdio(t *testing.T) {
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		c := newTestServer(t, Config{})
		ours, theirs := net.Pipe()
		ctx, stop := context.WithCancel(t.Context())
		go func() { _ = c.server.ServeMCP(ctx, theirs, theirs, "http://localhost") }()
		client := mcp.NewClient(&mcp.Implementation{Name: "test"}, appOptions())
		transport := &mcp.IOTransport{Reader: ours, Writer: ours}
		session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
		if err != nil {
			t.Fatal(err)
		}
		a := assistant{testServer: c, ClientSession: session}
		board := a.board(a.call("new-game", `{}`))
		board.play("placement", boardBody(fleet))

		// The board's long poll must not hold up the assistant's move.
		changed := make(chan toolReport)
		var view struct{ Version int }
		_ = json.Unmarshal(board.play("view", `{}`).meta.View, &view)
		go func() {
			changed <- board.try("player1-view", board.arguments(fmt.Sprintf(`{"after":%d}`, view.Version)))
		}()
		a.call("player2-placement", listedFleet)
		mentions(t, string((<-changed).meta.View), `"phase":"battle"`)
		_ = session.Close()
		stop()
	}
}

func TestNothingThatTheModelReadsDependsOnThePersonsShips(t *testing.T) {
	// Two games that differ only in ships that are never hit must read the same,
	// even on a host that shows the model the app's results, all but their _meta.
	transcript := func(illegal string, rows ...string) string {
		a := newTestServer(t, Config{}).appHost()
		created := a.call("new-game", `{"game":"identifier","width":4,"height":4,"config":"2*2"}`)
		board := a.board(created)
		refused := a.try("player1-placement", board.arguments(illegal))
		mentions(t, string(refused.meta.Problem), "invalid_placement", `"cells"`)
		placed := board.play("placement", boardBody(rows))
		mentions(t, string(placed.meta.View), strings.ReplaceAll(rows[3], "#", "S"))
		var read []string
		for _, r := range []toolReport{
			created, refused, placed,
			a.call("player2-placement", `{"board":["##..","....","....","..##"]}`),
			board.play("attack-position", cellBody(0, 0)),
			a.call("player2-attack-position", cellBody(1, 1)),
			a.call("show-board", `{}`),
			a.call("player2-guess", `{"board":["#..#","#..#","....","...."]}`),
			board.play("resign", `{}`),
			board.play("view", `{}`),
			a.call("show-board", `{}`),
		} {
			read = append(read, r.whole)
		}
		said := strings.Join(read, "\n")
		mentions(t, said, "phase: finished")
		want(t, "the model has read the person's token", strings.Contains(said, board.token), false)
		page, _, _ := strings.Cut(created.Link, "#")
		return strings.NewReplacer(page, "", created.GameID, "",
			created.SeatToken, "", fragmentOf(created.Link).Get("invite"), "").Replace(said)
	}
	want(t, "the transcript",
		transcript(`{"board":["....","....","....","####"]}`, "....", "....", "#..#", "#..#"),
		transcript(`{"board":["####","....","....","...."]}`, ".##.", "....", "....", ".##."))
}

func TestAModelThatIsShownTheAppsToolsCannotUseThem(t *testing.T) {
	c := newTestServer(t, Config{})
	a := c.appHost()
	created := a.call("new-game", `{}`)
	board := a.board(created)
	spectator := seat{testServer: c, id: board.id}
	invite := fragmentOf(created.Link).Get("invite")
	another := a.board(a.call("new-game", `{}`))

	moves := map[string]string{"player1-placement": `{"random":true}`, "player1-attack-position": cellBody(0, 0)}
	attempt := func() {
		before := spectator.view().Version
		for name := range a.tools() {
			for _, token := range []string{"", created.SeatToken, created.GameID, invite, another.token} {
				if strings.HasPrefix(name, "player1-") {
					r := a.try(name, chatBoard{a, board.id, token}.arguments(cmp.Or(moves[name], `{}`)))
					mentions(t, r.text, "unauthorized")
					want(t, name+"'s view", string(r.meta.View), "")
				}
			}
		}
		want(t, "version", spectator.view().Version, before)
	}
	attempt()
	board.play("placement", boardBody(fleet))
	a.call("player2-placement", withFields(created.credentials(), `"random":true`))
	attempt()
	board.play("resign", `{}`)
	attempt()
}

func TestTheModelsSeedDoesNotChooseThePersonsRandomFleet(t *testing.T) {
	c := newTestServer(t, Config{})
	for _, a := range []assistant{c.assistant(), c.appHost()} {
		for _, opponent := range []string{"Human", " human ", "solver"} {
			created := a.call("new-game", fmt.Sprintf(`{"seed":"1","opponent":%q}`, opponent))
			view := into[struct{ Seeded bool }](c.send("GET", "/v1/games/"+created.GameID, ""), http.StatusOK)
			want(t, "seeded against "+opponent, view.Seeded, opponent == "solver")
		}
	}
}

func TestWithTheAppTheAssistantShowsTheBoardOnceAndDoesNotPoll(t *testing.T) {
	a := newTestServer(t, Config{}).appHost()
	board := a.board(a.call("new-game", `{}`))
	board.play("placement", boardBody(fleet))
	steps := [][2]string{{"player2-placement", listedFleet}, {"player2-resign", `{}`}, {"player2-rematch", `{}`}}
	for _, step := range steps {
		next := a.call(step[0], step[1]).Next
		mentions(t, next, "show-board")
		want(t, "it is told to poll", strings.Contains(next, "get-board"), false)
		next = a.call("show-board", `{}`).Next
		want(t, "it is told to show the board again", strings.Contains(next, "show-board"), false)
	}
	board.play("rematch", `{}`)
	shown := a.call("show-board", `{}`)
	mentions(t, shown.text, "This is a rematch")
	want(t, "the rematch's token", shown.meta.Seat.Token, board.token)
}
