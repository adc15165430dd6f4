package release

import (
	"fmt"
	"strings"
	"testing"

	"periscope/api"
)

const (
	randomFleet = `{"random":true}`
	drawnFleet  = `{"board":["SS..SSS","SS.....",".......","S..SS..","S.....S",".......","..S...."]}`
	listedFleet = `{"placements":[{"piece":"2x2","x":0,"y":0},{"piece":"3x1","x":0,"y":2,"o":"H"},` +
		`{"piece":"2x1","x":2,"y":0,"o":"V"},{"piece":"2x1","x":3,"y":0,"o":"V"},` +
		`{"piece":"1x1","x":3,"y":2},{"piece":"1x1","x":6,"y":6}]}`

	// smallIdentifier is quick to solve, and smallBoard is legal in it.
	smallIdentifier = `"game":"identifier","width":5,"height":5,"config":"1*3,1*2"`
	smallBoard      = `{"board":["##...","#....",".....","...##","....."]}`
)

// quiet is a seeded game without a computer's talk, whose words may change.
func quiet(fields string) string { return `{"seed":"release","talk":false,` + fields + `}` }

// keepSecret plays smallBoard from paper for up to n turns. It queries when it
// is not asked, and discloses the board when told to.
func (c *client) keepSecret(s seat, n int, answer func(x, y int) bool) {
	c.t.Helper()
	for range n {
		view := c.view(s, "")
		switch query, asked := view["pending_query"].(object); {
		case view["phase"] == "finished":
			return
		case view["phase"] == "disclosure":
			c.post(s, "answers", smallBoard)
		case asked:
			hit := answer(int(query["x"].(float64)), int(query["y"].(float64)))
			c.post(s, "answers", fmt.Sprintf(`{"hit":%t}`, hit))
		case view["queries"].([]any)[0].(float64) >= 20:
			c.post(s, "guess", smallBoard)
		default:
			c.shoot(1, s)
		}
	}
}

func truthfully(x, y int) bool { return x+y <= 1 || y == 3 && x >= 3 }

// guessRight queries every cell but the last, and guesses from the answers.
func (c *client) guessRight(s seat) {
	c.t.Helper()
	rows := func() string { return strings.Trim(fmt.Sprint(c.view(s, "")["opponent_board"]), "[]") }
	for strings.Count(rows(), "X") < 5 {
		c.shoot(1, s)
	}
	c.post(s, "guess", fmt.Sprintf(`{"board":%q}`, strings.NewReplacer(" ", "\n", "o", ".").Replace(rows())))
}

func TestSeededGamesPlayAsReleased(t *testing.T) {
	watch := func(fields string) func(*client) seat {
		return func(c *client) seat {
			// Not through call, since the reply may catch the game at any move.
			_, reply := c.send(seat{}, "POST /v1/games", quiet(fields))
			return c.seatIn(reply.(object))
		}
	}
	secret := func(opponent string, answer func(x, y int) bool) func(*client) seat {
		return func(c *client) seat {
			s := c.create(quiet(fmt.Sprintf(`%s,"opponent":%q`, smallIdentifier, opponent)))
			c.post(s, "placement", `{"secret":true}`)
			c.keepSecret(s, 60, answer)
			return s
		}
	}
	for name, play := range map[string]func(*client) seat{
		"submarine-solver": func(c *client) seat {
			s := c.create(`{"seed":7,"talk":false}`)
			c.post(s, "placement", randomFleet)
			c.shoot(49, s)
			return s
		},
		"submarine-people": func(c *client) seat {
			host := c.create(quiet(`"opponent":"human","locale":"ja"`))
			guest := c.join(host)
			c.post(host, "placement", drawnFleet)
			c.post(guest, "placement", listedFleet)
			c.shoot(4, host, guest)
			c.post(guest, "messages", `{"text":"よろしく <b>"}`)
			c.call(guest, "GET /v1/games/{id}/state", "")
			c.call(guest.spectator(), "GET /v1/games/{id}", "")
			c.post(host, "resignation", "")
			return guest
		},
		"submarine-master-density": watch(`"player1":"master","opponent":"density"`),
		"battleship-computers": watch(`"game":"battleship",` +
			`"player1":"hunt","opponent":"density","shoot_again":true`),
		"submarine-hunt-random": watch(`"player1":"hunt","opponent":"random"`),
		"identifier-computers": watch(smallIdentifier +
			`,"player1":"solver","opponent":"random","fleet":"random","symmetry":"rotate"`),
		"identifier-duel": func(c *client) seat {
			s := c.create(quiet(smallIdentifier))
			c.post(s, "placement", smallBoard)
			c.guessRight(s)
			return s
		},
		"identifier-secret":            secret("solver", truthfully),
		"identifier-secret-false":      secret("solver", func(int, int) bool { return false }),
		"identifier-secret-impossible": secret("random", func(int, int) bool { return true }),
		"identifier-secret-disclosed": func(c *client) seat {
			host := c.create(quiet(smallIdentifier + `,"opponent":"human"`))
			guest := c.join(host)
			c.post(host, "placement", `{"secret":true}`)
			c.post(guest, "placement", smallBoard)
			c.shoot(2, host, guest)
			c.post(host, "answers", `{"hit":false}`)
			c.post(guest, "guess", smallBoard)
			c.keepSecret(host, 60, truthfully)
			return host
		},
		"identifier-single": func(c *client) seat {
			s := c.create(quiet(smallIdentifier + `,"mode":"single"`))
			c.guessRight(s)
			return s
		},
		"identifier-puzzle": func(c *client) seat {
			s := c.create(quiet(smallIdentifier + `,"mode":"puzzle"`))
			c.post(s, "guess", smallBoard)
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClient(t, api.Config{})
			c.readAll(play(c))
			wantReleased(t, "games/"+name+".jsonl", c.transcript)
		})
	}
}

func TestTalkAndExplanationsKeepTheirFields(t *testing.T) {
	c := newClient(t, api.Config{})
	c.unpinned = append(c.unpinned, "talk", "text", "messages", "version")
	s := c.create(`{"seed":7}`)
	c.post(s, "placement", randomFleet)
	c.shoot(1, s)
	c.post(s, "explanation", "")
	c.call(s, "DELETE /v1/games/{id}", "")
	wantReleased(t, "games/talk.jsonl", c.transcript)
}

func TestRoutesWithoutAGameAnswerAsReleased(t *testing.T) {
	c := newClient(t, api.Config{})
	for _, route := range []string{
		"GET /healthz", "GET /readyz", "GET /v1/presets", "GET /v1/presets?game=battleship",
	} {
		c.call(seat{}, route, "")
	}
	// Presets may be added after the released ones.
	const releasedPresets = 12
	listed := c.transcript[2].(object)["reply"].(object)
	listed["presets"] = listed["presets"].([]any)[:releasedPresets]
	c.call(seat{}, "POST /v1/analysis",
		`{"board":["XXo....","X......","o......",".......",".......",".......","......."]}`)
	c.call(seat{}, "POST /v1/analysis",
		`{"game":"identifier","config":"2*4","exact":true,"board":[".....",".X...","..o..",".....","....."]}`)

	// As objects, the opponents and their games may grow.
	_, reply := c.send(seat{}, "GET /v1/opponents", "")
	opponents := object{}
	for _, item := range reply.(object)["opponents"].([]any) {
		opponent := item.(object)
		facts := object{"kind": opponent["kind"]}
		for _, game := range opponent["games"].([]any) {
			facts[game.(string)] = true
		}
		opponents[opponent["name"].(string)] = facts
	}
	wantReleased(t, "catalog.jsonl", append(c.transcript, opponents))
}
