package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The tests below play a game that whoever shoots the top row first wins.
const (
	shortGame = `{"game":"battleship","width":5,"height":5,"ships":[3,2]}`
	topRow    = `{"placements":[{"piece":"3x1","x":0,"y":0,"o":"H"},{"piece":"2x1","x":3,"y":0,"o":"H"}]}`
)

// in adds a game's credentials to a tool's arguments.
func (r toolReport) in(arguments string) string {
	return withFields(arguments, fmt.Sprintf(`"game_id":%q,"seat_token":%q`, r.GameID, r.SeatToken))
}

func TestAHostThatOpensASessionForEachCall(t *testing.T) {
	c := newTestServer(t, Config{})
	game := c.appHost().call("new-game", shortGame)
	// The host has replaced that result's _meta, so the board asks for its own.
	token := c.appHost().call("show-board", game.credentials()).meta.Seat.Token
	board := func() chatBoard { return chatBoard{c.appHost(), game.GameID, token} }

	board().play("placement", topRow)
	r := c.appHost().call("player2-placement", game.in(topRow))
	for x := range 4 {
		mentions(t, r.text, "show-board", "end your reply", "Pass game_id "+game.GameID, game.SeatToken)
		board().play("attack-position", cellBody(x, 0))
		r = c.appHost().call("player2-attack-position", r.in(cellBody(x, 0)))
	}
	board().play("attack-position", cellBody(4, 0))
	want(t, "the winner", c.appHost().call("get-board", r.credentials()).Winner, 1)
}

func TestAHostThatSharesOneSessionAmongItsChats(t *testing.T) {
	a := newTestServer(t, Config{}).assistant()
	chats := []toolReport{a.call("new-game", shortGame), a.call("new-game", shortGame)}
	var people []seat
	for _, chat := range chats {
		person := a.person(chat.Link)
		person.post("/placement", topRow).game()
		people = append(people, person)
		a.fails("player2-placement", topRow, "several games", "game_id and seat_token")
		a.call("player2-placement", chat.in(topRow))
	}
	for x := range 5 {
		people[0].attack(x, 4)
		a.fails("player2-attack-position", cellBody(x, 0), "several games")
		a.call("player2-attack-position", chats[0].in(cellBody(x, 0)))
	}
	want(t, "the first chat's winner", a.call("get-board", chats[0].credentials()).Winner, 2)
	want(t, "shots in the other chat", len(people[1].view().Shots), 0)

	want(t, "the only unfinished game", a.call("player2-resign", `{}`).GameID, chats[1].GameID)
	a.fails("player2-rematch", `{}`, "several games")
}

func TestAHostThatDeclaresAppsAndDrawsNothing(t *testing.T) {
	a := newTestServer(t, Config{}).appHost()
	game := a.call("new-game", shortGame)
	mentions(t, game.Next, "see no board", game.Link)
	// The host may load the board without showing it.
	unseen := a.board(game)
	unseen.play("view", `{}`)
	want(t, "the link, asked for again", a.call("show-board", game.credentials()).Link, game.Link)

	person := a.person(game.Link)
	person.post("/placement", topRow).game()
	a.fails("player1-view", unseen.arguments(`{}`), "unauthorized")
	r := a.call("player2-placement", game.in(topRow))
	for x := range 5 {
		mentions(t, r.Next, "on the page", "get-board")
		person.attack(x, 4)
		r = a.call("player2-attack-position", game.in(cellBody(x, 0)))
	}
	want(t, "the winner", r.Winner, 2)
	mentions(t, a.call("show-board", game.credentials()).text, "takes them back", "/#game="+game.GameID+"\n")
}

func TestTheInviteIsVoidOnceThePersonHasTheirSeat(t *testing.T) {
	c := newTestServer(t, Config{})
	for name, takeSeat := range map[string]func(assistant, toolReport){
		"by the link":       func(a assistant, game toolReport) { a.person(game.Link) },
		"by a move":         func(a assistant, game toolReport) { a.board(game).play("placement", topRow) },
		"for their browser": func(a assistant, game toolReport) { a.board(game).play("join", `{}`) },
	} {
		a := c.appHost()
		game := a.call("new-game", shortGame)
		otherBoard := a.board(c.appHost().call("show-board", game.credentials()))
		takeSeat(a, game)

		c.useInvite(game.Link).refused(http.StatusConflict, "seat_taken")
		a.fails("player1-view", otherBoard.arguments(`{}`), "unauthorized")
		a.fails("player1-resign", otherBoard.arguments(`{}`), "unauthorized")
		shown := c.appHost().call("show-board", game.credentials())
		want(t, "the token on another connection, "+name, shown.meta.Seat.Token, "")
		want(t, "the invite is still offered, "+name, strings.Contains(shown.whole, "invite="), false)
	}
}

func TestABoardThatWaitsSeesNothingOnceAnotherHasTheSeat(t *testing.T) {
	c := newTestServer(t, Config{})
	a := c.appHost()
	game := a.call("new-game", shortGame)
	after := fmt.Sprintf(`{"after":%d}`, seat{testServer: c, id: game.GameID}.view().Version)
	waited := make(chan toolReport)
	go func() { waited <- a.try("player1-view", a.board(game).arguments(after)) }()
	a.board(game).play("view", `{}`)
	c.person(game.Link).post("/placement", topRow).game()
	mentions(t, (<-waited).text, "unauthorized")
}

func TestTheConnectionThatCreatedAGameGivesNewBoardsTheToken(t *testing.T) {
	a := newTestServer(t, Config{}).appHost()
	game := a.call("new-game", shortGame)
	board := a.board(game)
	board.play("placement", withFields(topRow, `"no_storage":true`))
	a.call("new-game", shortGame)
	mentions(t, a.call("player2-placement", game.in(topRow)).Next, "show-board")
	want(t, "the token", a.call("show-board", game.credentials()).meta.Seat.Token, board.token)
}

func TestAnIDAloneWorksOnlyOnItsOwnConnection(t *testing.T) {
	c := newTestServer(t, Config{})
	a, stranger := c.assistant(), c.assistant()
	first, second := a.call("new-game", `{}`), a.call("new-game", `{}`)
	byID := fmt.Sprintf(`{"game_id":%q}`, first.GameID)
	want(t, "the game named", a.call("get-board", byID).GameID, first.GameID)

	stranger.fails("get-board", `{}`, "call new-game")
	stranger.fails("get-board", byID, "unauthorized", "seat_token")
	stranger.fails("get-board", withFields(byID, fmt.Sprintf(`"seat_token":%q`, second.SeatToken)), "unauthorized")
}

func TestALongSessionNeverForgetsAnUnfinishedGame(t *testing.T) {
	a := newTestServer(t, Config{}).assistant()
	first := a.call("new-game", `{}`)
	for range 20 {
		a.call("player2-resign", a.call("new-game", `{}`).credentials())
	}
	want(t, "the only unfinished game", a.call("get-board", `{}`).GameID, first.GameID)
}

func TestAReplicaDoesNotTakeItsOnlyGameForTheSessionsOnlyGame(t *testing.T) {
	here := newTestServer(t, Config{})
	// Building the routes again gives the same store a second MCP server.
	replica := *here.server
	replica.handler = replica.routes()
	there := testServer{t, &replica}

	here.callTool(mcpNewGame, mcpSession, "one")
	second := there.callTool(mcpNewGame, mcpSession, "one")
	for _, c := range []testServer{here, there} {
		mentions(t, c.callTool(mcpGetBoard, mcpSession, "one").text, "pass the game_id and seat_token")
		named := c.callTool(mcpGetBoard+`,"arguments":`+second.credentials(), mcpSession, "one")
		want(t, "the link", named.Link, second.Link)
	}
}

func TestEveryToolAsksForTheGameAndSeat(t *testing.T) {
	listed := newTestServer(t, Config{}).send("POST", "/mcp", mcpListTools)
	for _, tool := range into[struct{ Result mcp.ListToolsResult }](listed, http.StatusOK).Result.Tools {
		var schema struct{ Required []string }
		text, _ := json.Marshal(tool.InputSchema)
		if err := json.Unmarshal(text, &schema); err != nil {
			t.Fatal(err)
		}
		asks := slices.Contains(schema.Required, "game_id") && slices.Contains(schema.Required, "seat_token")
		want(t, tool.Name+" asks for both", asks, tool.Name != "new-game")
		for _, unportable := range []string{"additionalProperties", `"type":[`} {
			want(t, tool.Name+" uses "+unportable, strings.Contains(string(text), unportable), false)
		}
	}
}
