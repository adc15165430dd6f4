package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAnAssistantSinksAShipAndShootsAgain(t *testing.T) {
	a := newTestServer(t, Config{}).assistant()
	const ships = `{"board":["###..",".....","....#","....#","....."]}`
	created := a.call("new-game",
		`{"game":"battleship","width":"5","height":5,"ships":"3,2","touching":"false","shoot_again":"true"}`)
	person := a.person(created.Link)
	person.post("/placement", ships).game()
	mentions(t, a.call("get-board", `{}`).Next, "2 placements on the 5x5 board: [3x1 2x1]")
	a.fails("player2-placement",
		`{"placements":[{"piece":"3x1","x":0,"y":0,"o":"H"},{"piece":"2x1","x":3,"y":1,"o":"H"}]}`,
		"invalid_placement", "touch")
	a.call("player2-placement", ships)

	for x := range 4 {
		person.attack(x, 0)
	}
	mentions(t, a.call("get-board", `{}`).text,
		"Player 1 shot (0,0): hit.\nPlayer 1 shot (1,0): hit.\n"+
			"Player 1 shot (2,0): hit. That sank the 3x1 (0,0) H.\nPlayer 1 shot (3,0): miss.")
	r := a.call("player2-attack-position", `{"x":4,"y":2,"wait":45}`)
	want(t, "the first hit", fmt.Sprint(r.Result, r.Sunk, r.YourTurn), "hittrue")
	mentions(t, r.Next, "another shot")
	r = a.call("player2-attack-position", cellBody(4, 3))
	want(t, "the ship sunk", r.Sunk, "2x1 (4,2) V")
	want(t, "its cell", knowledge(r.State)[2], "....#")
	for x := range 3 {
		r = a.call("player2-attack-position", cellBody(x, 0))
	}
	mentions(t, r.text, "You won (fleet_destroyed)")
}

func TestNewGameOffersEveryGameAndParameter(t *testing.T) {
	listed := newTestServer(t, Config{}).send("POST", "/mcp", mcpListTools).Body.String()
	mentions(t, listed, `"battleship"`, `\"sea battle\", add`, `"shoot_again":{"type":"boolean"`,
		"Battleship (default [5,4,3,3,2])", "Identifier (default 8) in the range 3 to 15",
		`"enum":["duel","single","puzzle"]`)
	want(t, "a parameter of analysis is offered", strings.Contains(listed, `"afloat"`), false)
}

func TestTheAssistantIsShownAsOne(t *testing.T) {
	a := newTestServer(t, Config{}).assistant()
	for arguments, seats := range map[string]string{
		`{"name":"Ada"}`:      "[{ false} {Ada true}]",
		`{"opponent":"hunt"}`: "[{ false} { true}]",
		`{"game":"identifier","mode":"single","name":"Ada"}`: "[{Ada true} { false}]",
	} {
		view := into[struct {
			Players []struct {
				Name      string
				Assistant bool
			}
		}](a.send("GET", "/v1/games/"+a.call("new-game", arguments).GameID, ""), http.StatusOK)
		want(t, arguments, fmt.Sprint(view.Players), seats)
	}
	a.fails("new-game", `{"opponent":"anyone"}`, "cannot be a stranger")
}

func TestAnAssistantIsToldOfTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{})
		created := c.callTool(mcpNewGame+`,"arguments":{"move_seconds":"30"}`, mcpSession, "one")
		// The clock starts when the person takes their seat.
		person := c.person(created.Link)
		mentions(t, c.callTool(mcpGetBoard, mcpSession, "one").text, "The person has 150 seconds")
		person.place(fleet...)
		c.callTool(`"name":"player2-placement","arguments":{"random":true}`, mcpSession, "one")
		person.attack(0, 0)
		time.Sleep(10 * time.Second)
		mentions(t, c.callTool(mcpGetBoard, mcpSession, "one").whole,
			"You have 20 seconds", `"deadline":"2000-01-01T00:00:30Z"`)
		r := c.callTool(`"name":"player2-attack-position","arguments":{"x":0,"y":0,"wait":45}`, mcpSession, "one")
		mentions(t, r.text, "You won (timeout)")
	})
}

func TestAnAssistantTalksAfterTheEndAndPlaysAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{})
		call := func(tool, arguments string) toolReport {
			return c.callTool(fmt.Sprintf(`"name":%q,"arguments":%s`, tool, arguments), mcpSession, "one")
		}
		waiting := func(tool, arguments string) <-chan toolReport {
			done := make(chan toolReport, 1)
			go func() { done <- call(tool, arguments) }()
			synctest.Wait()
			return done
		}
		start := time.Now()
		first := call("new-game", `{}`)
		person := c.person(first.Link)
		mentions(t, call("player2-rematch", `{}`).text, "wrong_phase")
		person.post("/resignation", "").game()
		mentions(t, call("get-board", `{"wait":45}`).Next, "The game is over")

		// The person offers.
		answer := waiting("player2-say", `{"text":"Good game.","wait":45}`)
		person.post("/rematch", "").game()
		mentions(t, (<-answer).Next, "offers a rematch")
		second := call("player2-rematch", `{}`)
		mentions(t, second.text, "This is a rematch", "won 1 of 1", "[PLAYER 2 PERSPECTIVE]")
		want(t, "the game after a repeated call", call("player2-rematch", `{}`).GameID, second.GameID)

		// The assistant offers.
		person.id = second.GameID
		call("player2-resign", `{}`)
		mentions(t, call("player2-rematch", `{}`).Next, "You have offered")
		answer = waiting("get-board", `{"wait":45}`)
		person.post("/rematch", "").game()
		third := <-answer
		mentions(t, third.text, "won 1 of 2")
		reopened := c.callTool(mcpGetBoard + `,"arguments":` + first.credentials())
		want(t, "the game that the first one's id leads to", reopened.GameID, third.GameID)
		want(t, "time spent waiting", time.Since(start), 0)
	})
}

func TestAnAssistantPlaysAComputerAgainAtOnce(t *testing.T) {
	c := newTestServer(t, Config{APIKey: "sesame"})
	a := c.assistant("X-API-Key", "sesame")
	first := a.call("new-game", `{"opponent":"master"}`)
	a.call("player2-resign", `{}`)
	c.assistant().fails("player2-rematch", first.credentials(), "X-API-Key")
	a.call("player2-rematch", `{"wait":30}`)
	mentions(t, a.call("get-board", `{"wait":30}`).text, "This is a rematch", "Place your fleet")
}

func TestTheLinkIsRightUnderASubPath(t *testing.T) {
	c := newTestServer(t, Config{Proxies: []string{"10.0.0.1"}})
	pages := map[string]string{"10.0.0.1:1": "http://localhost/battleship/#", "10.0.0.2:1": "http://localhost/#"}
	for from, page := range pages {
		mentions(t, c.callTool(mcpNewGame, "From", from, "X-Forwarded-Prefix", "/battleship/").Link, page)
	}
	mounted := httptest.NewServer(http.StripPrefix("/games", c.server))
	defer mounted.Close()
	transport := &mcp.StreamableClientTransport{Endpoint: mounted.URL + "/games/mcp"}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	a := assistant{testServer: c, ClientSession: session}
	mentions(t, a.call("new-game", `{}`).Link, mounted.URL+"/games/#game=")
}
