//go:build unix

package faults

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

const side = 7

type cell struct{ X, Y int }

type shot struct {
	cell
	Player         int
	Result, Source string
	Fallback       string `json:"fallback_reason"`
}

type view struct {
	ID, Token, Invite, Phase string
	Version                  int
	Turn                     int `json:"current_player"`
	Shots                    []shot
	You                      int
	End                      string `json:"end_reason"`
	Rematch                  struct{ ID string }
}

type event struct {
	shot
	Type    string
	Version int
}

// A game is a client's record of a Submarine game: Player 1's shots, and the events of a spectator's stream.
type game struct {
	*deployment
	path, token string
	// plan is the seeded order of Player 1's shots, and stored is those that the
	// server has acknowledged.
	plan   []cell
	stored []shot
	events []event
}

func decoded[T any](t *testing.T, body []byte) (value T) {
	t.Helper()
	check(t, json.Unmarshal(body, &value))
	return value
}

// newGame returns a game that waits for its first shot.
func (c *deployment) newGame(t *testing.T, opponent string, talk bool, seed uint64) *game {
	t.Helper()
	var v view
	settings := fmt.Sprintf(`{"opponent":%q,"talk":%t,"seed":%d}`, opponent, talk, seed)
	check(t, c.sendWithRetry(t.Context(), create(settings), &v))
	g := &game{deployment: c, path: "/v1/games/" + v.ID, token: v.Token}
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(side * side) {
		g.plan = append(g.plan, cell{i % side, i / side})
	}
	placement := request{path: g.path + "/placement", token: g.token, key: "fleet", body: `{"random":true}`}
	check(t, c.sendWithRetry(t.Context(), placement, &v))
	return g
}

// nextShot is the same request until it has been acknowledged.
func (g *game) nextShot(query string) request {
	c := g.plan[len(g.stored)]
	body := fmt.Sprintf(`{"x":%d,"y":%d}`, c.X, c.Y)
	key := fmt.Sprint("shot ", len(g.stored))
	return request{path: g.path + "/attacks" + query, token: g.token, key: key, body: body}
}

type outcome struct {
	Result string
	Reply  *shot
	Game   view
}

func (g *game) acknowledge(o outcome) {
	g.stored = append(g.stored, shot{cell: g.plan[len(g.stored)], Player: 1, Result: o.Result})
	g.acknowledged.Add(1)
}

// shootAt makes the next shot through one replica, which starts on the reply.
func (g *game) shootAt(t *testing.T, r *replica) {
	t.Helper()
	g.acknowledge(decoded[outcome](t, r.must(t, g.nextShot("?wait=0"), http.StatusOK)))
}

// play finishes the game through whichever replicas answer.
func (g *game) play(ctx context.Context) error {
	var v view
	for v.Phase != "finished" {
		if v.Turn != 1 {
			poll := request{path: fmt.Sprintf("%s?after=%d", g.path, v.Version)}
			if err := g.sendWithRetry(ctx, poll, &v); err != nil {
				return err
			}
			continue
		}
		var o outcome
		if err := g.sendWithRetry(ctx, g.nextShot(""), &o); err != nil {
			return err
		}
		g.acknowledge(o)
		v = o.Game
	}
	return nil
}

// listen reads one replica's stream, from the last event received until it ends.
func (g *game) listen(ctx context.Context, r *replica) error {
	response, err := r.open(ctx, request{path: fmt.Sprintf("%s/events?after=%d", g.path, len(g.events))})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the stream was refused with %s", response.Status)
	}
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		var e event
		// A line that was cut short is sent again after reconnecting.
		data, found := strings.CutPrefix(lines.Text(), "data: ")
		if found && json.Unmarshal([]byte(data), &e) == nil {
			g.events = append(g.events, e)
		}
	}
	return lines.Err()
}

// follow reconnects, as a browser does, until it has heard the game end.
func (g *game) follow(ctx context.Context) error {
	for {
		err := g.listen(ctx, g.next())
		if n := len(g.events); n > 0 && g.events[n-1].Type == "finished" {
			return nil
		}
		if ctx.Err() != nil {
			return fmt.Errorf("the end was never heard; the last stream ended with: %w", err)
		}
		time.Sleep(4 * pollInterval)
	}
}

// begin plays and follows the game in the background. Calling finish waits for
// its end and checks its record, and returns the opponent's shots.
func (g *game) begin(t *testing.T) (finish func() []shot) {
	played, followed := background(t, g.play), background(t, g.follow)
	return func() []shot {
		t.Helper()
		played()
		followed()
		return g.verify(t)
	}
}

// verify checks that every acknowledged shot is there exactly once, that turns
// alternate, and that the spectator heard every event exactly once.
func (g *game) verify(t *testing.T) (replies []shot) {
	t.Helper()
	var v view
	check(t, g.sendWithRetry(t.Context(), request{path: g.path}, &v))
	var own, heard []shot
	for i, s := range v.Shots {
		if s.Player != 1+i%2 {
			t.Fatalf("shot %d is out of turn in %v", i+1, v.Shots)
		}
		if s.Player == 1 {
			own = append(own, s)
		} else {
			replies = append(replies, s)
		}
	}
	if v.Phase != "finished" || !slices.Equal(own, g.stored) {
		t.Errorf("in phase %s the record has\n%v\nand these were acknowledged:\n%v", v.Phase, own, g.stored)
	}
	for i, e := range g.events {
		if e.Version != i+1 {
			t.Fatalf("event %d was heard as number %d", e.Version, i+1)
		}
		if e.Type == "shot" {
			heard = append(heard, e.shot)
		}
	}
	// A model's remark may come after the end, where this stream stops.
	if len(g.events) > v.Version || g.events[len(g.events)-1].Type != "finished" || !slices.Equal(heard, v.Shots) {
		t.Errorf("the stream had %d of %d events, with shots\n%v\nof\n%v", len(g.events), v.Version, heard, v.Shots)
	}
	return replies
}

func wantSource(t *testing.T, replies []shot, source, fallback string) {
	t.Helper()
	differs := func(s shot) bool { return s.Source != source || s.Fallback != fallback }
	if len(replies) == 0 || slices.ContainsFunc(replies, differs) {
		t.Errorf("the replies are %v, want all from %s %s", replies, source, fallback)
	}
}

// playUnderFaults starts games against the model and the solver, and injects several faults
// while they are being played, after seeded numbers of acknowledged shots.
func (c *deployment) playUnderFaults(t *testing.T, seed uint64, faults int, inject func(*rand.Rand)) {
	const games, shortestGame = 4, 13
	var waiting []*game
	for i := range uint64(games) {
		waiting = append(waiting, c.newGame(t, []string{"llm", "solver"}[i%2], true, seed*games+i))
	}
	start := c.acknowledged.Load()
	var finishes []func() []shot
	for _, g := range waiting {
		finishes = append(finishes, g.begin(t))
	}
	rng := rand.New(rand.NewPCG(seed, 1))
	for _, after := range slices.Sorted(slices.Values(rng.Perm(games * shortestGame)[:faults])) {
		deadline := time.Now().Add(hangTimeout)
		for c.acknowledged.Load()-start < int32(after) && time.Now().Before(deadline) {
			time.Sleep(time.Millisecond)
		}
		inject(rng)
	}
	for _, finish := range finishes {
		finish()
	}
	c.wantIdle(t)
}
