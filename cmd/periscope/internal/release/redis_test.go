package release

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"

	"periscope/ai"
	"periscope/api"
	"periscope/internal/redistest"
	"periscope/llm"
)

// The scripts copy every key out of Redis and back. An index scores a game by
// when it expires, so the dump holds the time left in its place.
const (
	clockScript = `local now = redis.call('TIME')[1] * 1000 local keys = {} `
	dumpScript  = clockScript + `
		for _, name in ipairs(redis.call('KEYS', '*')) do
			local key = {name = name, type = redis.call('TYPE', name).ok, ttl = redis.call('PTTL', name)}
			if key.type == 'list' then
				key.value = redis.call('LRANGE', name, 0, -1)
			elseif key.type == 'zset' then
				key.value = {}
				for _, id in ipairs(redis.call('ZRANGE', name, 0, -1)) do
					key.value[id] = redis.call('ZSCORE', name, id) - now
				end
			else
				key.value = redis.call('GET', name)
			end
			table.insert(keys, key)
		end
		return cjson.encode(keys)`
	restoreScript = clockScript + `
		for _, key in ipairs(cjson.decode(ARGV[1])) do
			if key.type == 'list' then
				redis.call('RPUSH', key.name, unpack(key.value))
			elseif key.type == 'zset' then
				for id, left in pairs(key.value) do redis.call('ZADD', key.name, now + left, id) end
			else
				redis.call('SET', key.name, key.value)
			end
			redis.call('PEXPIRE', key.name, key.ttl)
		end
		return 'ok'`
)

// eval uses no client library, as the release and today's code need not share one.
func eval(t *testing.T, redis *redistest.Server, script string, argument []byte) []byte {
	t.Helper()
	conn, err := net.Dial("tcp", redis.Addr())
	check(t, err)
	defer conn.Close()
	const command = "*4\r\n$4\r\nEVAL\r\n$%d\r\n%s\r\n$1\r\n0\r\n$%d\r\n%s\r\n"
	_, err = fmt.Fprintf(conn, command, len(script), script, len(argument), argument)
	check(t, err)
	reader := bufio.NewReader(conn)
	head, _ := reader.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(head, "$%d", &size); err != nil {
		t.Fatalf("Redis answered %q", head)
	}
	reply := make([]byte, size)
	_, err = io.ReadFull(reader, reply)
	check(t, err)
	return reply
}

// A storedGame is begun by the release, and finished from the dump.
type storedGame struct {
	name   string
	begin  func(c *client) []seat
	finish func(c *client, seats []seat)
}

func resign(c *client, seats []seat) { c.post(seats[0], "resignation", "") }

func begun(request, fleet string, shots int) func(*client) []seat {
	return func(c *client) []seat {
		s := c.create(request)
		if fleet != "" {
			c.post(s, "placement", fleet)
		}
		c.shoot(shots, s)
		return []seat{s}
	}
}

// owed stops the server between a person's shot and the computer's reply.
func owed(request, fleet string) func(*client) []seat {
	return func(c *client) []seat {
		s := begun(request, fleet, 1)(c)
		c.server.Drain()
		c.shoot(1, s...)
		if turn := c.view(s[0], "")["current_player"]; turn != 2.0 {
			c.t.Fatalf("player %v is to move, not the computer", turn)
		}
		return s
	}
}

// resumed waits for the move that is owed, and plays on.
func resumed(c *client, s []seat) {
	view := c.view(s[0], "")
	if view["current_player"] == 2.0 {
		c.view(s[0], fmt.Sprint("?after=", view["version"]))
	}
	c.call(s[0], "GET /v1/games/{id}", "")
	c.shoot(2, s...)
	resign(c, s)
}

var firstOpenRow = regexp.MustCompile(`(?s)OPPONENT_BOARD_KNOWLEDGE.*?row(\d): ([Xo]*)\.`)

// withModel adds a scripted model that shoots at its first open cell. Its fourth
// answer is illegal, so that a record holds a fallback too.
func withModel(t *testing.T) ai.Roster {
	e := newEndpoint(t, func(n int, request []byte) string {
		state := lastMessage(request)
		cell := firstOpenRow.FindStringSubmatch(state)
		switch {
		case strings.Contains(state, "phase: placement") || cell == nil:
			return listedFleet
		case n == 3:
			return `{"x":0,"y":0}`
		}
		return fmt.Sprintf(`{"x":%d,"y":%s}`, len(cell[2]), cell[1])
	})
	model := llm.Model{Name: "llm", ID: "scripted", BaseURL: e.url, Tries: 1}
	return append(ai.Builtins(), llm.Entries([]llm.Model{model})...)
}

var storedGames = []storedGame{
	{"submarine-model", begun(quiet(`"opponent":"llm"`), drawnFleet, 4), func(c *client, s []seat) {
		c.shoot(49, s...)
	}},
	{"submarine-model-owed", owed(quiet(`"opponent":"llm"`), drawnFleet), resumed},
	{"identifier-solver-owed", owed(quiet(smallIdentifier), smallBoard), resumed},
	{"submarine-battle", func(c *client) []seat {
		s := begun(`{"talk":false}`, listedFleet, 5)(c)
		c.post(s[0], "attacks", `{"x":6,"y":6}`, "Idempotency-Key", "lost reply")
		return s
	}, func(c *client, s []seat) {
		c.post(s[0], "attacks", `{"x":6,"y":6}`, "Idempotency-Key", "lost reply")
		c.shoot(49, s[0])
	}},
	{"submarine-finished", func(c *client) []seat {
		s := begun(`{"opponent":"master","locale":"ja"}`, drawnFleet, 4)(c)
		resign(c, s)
		return s
	}, func(*client, []seat) {}},
	{"submarine-invited", begun(`{"opponent":"human"}`, "", 0), func(c *client, s []seat) {
		guest := c.join(s[0])
		c.post(s[0], "placement", randomFleet)
		c.post(guest, "placement", randomFleet)
		c.shoot(2, s[0], guest)
		resign(c, s)
	}},
	{"submarine-people", func(c *client) []seat {
		host := c.create(`{"opponent":"human"}`)
		guest := c.join(host)
		c.post(host, "placement", drawnFleet)
		c.post(guest, "placement", listedFleet)
		c.shoot(3, host, guest)
		c.post(host, "messages", `{"text":"被弾! \"<b>\""}`)
		return []seat{guest, host}
	}, func(c *client, s []seat) { c.shoot(98, s...) }},
	{"identifier-duel", begun(quiet(smallIdentifier+`,"fleet":"random"`), randomFleet, 2), func(c *client, s []seat) {
		c.guessRight(s[0])
	}},
	{"identifier-secret", func(c *client) []seat {
		s := begun(quiet(smallIdentifier), `{"secret":true}`, 0)(c)
		c.keepSecret(s[0], 3, truthfully)
		return s
	}, func(c *client, s []seat) { c.keepSecret(s[0], 60, truthfully) }},
	{"identifier-secret-finished", func(c *client) []seat {
		s := begun(quiet(smallIdentifier), `{"secret":true}`, 0)(c)
		c.keepSecret(s[0], 60, func(int, int) bool { return false })
		return s
	}, func(*client, []seat) {}},
	{"identifier-single", begun(quiet(smallIdentifier+`,"mode":"single"`), "", 3), func(c *client, s []seat) {
		c.guessRight(s[0])
	}},
	{"identifier-puzzle", begun(quiet(smallIdentifier+`,"mode":"puzzle"`), "", 0), func(c *client, s []seat) {
		c.post(s[0], "guess", smallBoard)
	}},
}

// storedSinceRecord2 are games that Redis record 1 could not hold.
var storedSinceRecord2 = []storedGame{
	{"battleship", begun(quiet(`"game":"battleship","opponent":"hunt","shoot_again":true`), randomFleet, 12), resign},
	{"submarine-rematch", func(c *client) []seat {
		first := begun(quiet(`"name":"Ada"`), drawnFleet, 2)(c)
		resign(c, first)
		id := c.post(first[0], "rematch", "")["rematch"].(object)["id"].(string)
		second := seat{ID: id, Token: first[0].Token}
		c.post(second, "placement", listedFleet)
		c.shoot(1, second)
		c.post(second, "explanation", "")
		c.post(second, "locale", `{"locale":"ja"}`)
		return []seat{second, first[0]}
	}, resign},
}

func recordRedis(t *testing.T, folder string, games []storedGame) {
	redis := redistest.Start(t)
	seats := map[string][]seat{}
	for _, game := range games {
		c := newClient(t, api.Config{Store: redis.URL(), Roster: withModel(t), Limits: api.DefaultLimits()})
		seats[game.name] = game.begin(c)
		c.server.Drain()
	}
	tokens, err := json.MarshalIndent(seats, "", " ")
	check(t, err)
	golden(t, folder+"/seats.json", tokens)
	var dump bytes.Buffer
	check(t, json.Indent(&dump, eval(t, redis, dumpScript, nil), "", " "))
	golden(t, folder+"/dump.json", dump.Bytes())
}

func TestGamesInRedisRecord1OpenAndPlayOn(t *testing.T) {
	if *recording {
		return // An earlier release recorded these.
	}
	playOnFromDump(t, "redis-1", storedGames)
}

func TestGamesInRedisRecord2OpenAndPlayOn(t *testing.T) {
	games := slices.Concat(storedGames, storedSinceRecord2)
	if *recording {
		recordRedis(t, "redis-2", games)
	}
	playOnFromDump(t, "redis-2", games)
}

// playOnFromDump restores a release's Redis, and finishes the games in it.
func playOnFromDump(t *testing.T, folder string, games []storedGame) {
	redis := redistest.Start(t)
	eval(t, redis, restoreScript, readFile(t, "testdata/"+folder+"/dump.json"))
	var seats map[string][]seat
	check(t, json.Unmarshal(readFile(t, "testdata/"+folder+"/seats.json"), &seats))

	for _, game := range games {
		t.Run(game.name, func(t *testing.T) {
			c := newClient(t, api.Config{Store: redis.URL(), Roster: withModel(t)})
			for _, s := range seats[game.name] {
				c.call(s, "GET /v1/games/{id}", "")
			}
			game.finish(c, seats[game.name])
			// A second server has to read the old lines and the new ones from Redis.
			other := newClient(t, api.Config{Store: redis.URL()})
			other.readAll(seats[game.name][0])
			wantReleased(t, folder+"/"+game.name+".jsonl", append(c.transcript, other.transcript...))
		})
	}

	c := newClient(t, api.Config{Store: redis.URL(), Limits: api.Limits{Games: len(games)}})
	if got := c.call(seat{}, "POST /v1/games", "")["code"]; got != "at_capacity" {
		t.Errorf("the stored games do not count towards the limit: code %v", got)
	}
	redis.Kill()
	c.call(seat{}, "GET /readyz", "")
	wantReleased(t, folder+"/errors.jsonl", c.transcript)
}
