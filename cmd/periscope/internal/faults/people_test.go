//go:build unix

package faults

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"periscope/internal/redistest"
)

func peopleOnOneRedis(t *testing.T, binary string) {
	redis := redistest.Start(t)
	people(t, binary, redis.URL(), redis)
}

func peopleOnACluster(t *testing.T, binary string) {
	cluster := redistest.StartCluster(t)
	people(t, binary, cluster.URL(), cluster...)
}

// people runs what two people do, with each request on another replica.
func people(t *testing.T, binary, store string, nodes ...*redistest.Server) {
	c := startDeploymentOn(t, binary, store)
	t.Run("racing strangers are seated in pairs", c.racingStrangers)
	t.Run("a join whose reply was lost is repeated", c.repeatedJoin)
	t.Run("racing requests make one rematch", c.racingRematches)
	t.Run("a stream ends when Redis loses moves", func(t *testing.T) { c.rollback(t, nodes) })
	// The replicas that this starts end with it.
	t.Run("clocks fire once after a restart, with no request", c.clocksOverARestart)
}

func (v view) path() string { return "/v1/games/" + v.ID }

// atOnce sends requests at the same time, to each replica in turn.
func (c *deployment) atOnce(t *testing.T, status int, requests ...request) []view {
	t.Helper()
	bodies := make([][]byte, len(requests))
	var answered []func()
	for i, q := range requests {
		r := c.next()
		answered = append(answered, background(t, func(ctx context.Context) error {
			got := 0
			if got, bodies[i] = r.send(ctx, q); got != status {
				return fmt.Errorf("%s %s: got %d %s, want %d", q.path, q.body, got, bodies[i], status)
			}
			return nil
		}))
	}
	views := make([]view, len(requests))
	for i, wait := range answered {
		wait()
		views[i] = decoded[view](t, bodies[i])
	}
	return views
}

func (c *deployment) view(t *testing.T, path, token string) view {
	t.Helper()
	return c.atOnce(t, http.StatusOK, request{path: path, token: token})[0]
}

func (c *deployment) invite(t *testing.T, fields string) (host view, join request) {
	t.Helper()
	host = c.atOnce(t, http.StatusCreated, create(`{"opponent":"human"`+fields+`}`))[0]
	return host, request{path: host.path() + "/join", body: fmt.Sprintf(`{"invite":%q}`, host.Invite)}
}

func (c *deployment) seatTwo(t *testing.T, fields string) (host, guest view) {
	t.Helper()
	host, join := c.invite(t, fields)
	return host, c.atOnce(t, http.StatusOK, join)[0]
}

// total sums a counter over both replicas.
func (c *deployment) total(t *testing.T, name string) int {
	a, b := c.both()
	return a.metric(t, name) + b.metric(t, name)
}

func (c *deployment) racingStrangers(t *testing.T) {
	submarine, battleship := create(`{"opponent":"anyone"}`), create(`{"opponent":"anyone","game":"battleship"}`)
	requests := slices.Repeat([]request{submarine, submarine, battleship, battleship}, 6)
	seats := map[string][]int{}
	for _, v := range c.atOnce(t, http.StatusCreated, requests...) {
		seats[v.ID] = append(seats[v.ID], c.view(t, v.path(), v.Token).You)
	}
	for id, taken := range seats {
		if slices.Sort(taken); !slices.Equal(taken, []int{1, 2}) {
			t.Errorf("the tokens for game %s open the seats %v", id, taken)
		}
	}
}

func (c *deployment) repeatedJoin(t *testing.T) {
	host, join := c.invite(t, "")
	join.key = "lost reply"
	for _, guest := range c.atOnce(t, http.StatusOK, join, join, join, join) {
		if v := c.view(t, host.path(), guest.Token); v.You != 2 || v.Version != host.Version+1 {
			t.Errorf("a repeat's token opens seat %d at version %d", v.You, v.Version)
		}
	}
	join.key = "someone else"
	check(t, c.next().refuses(t.Context(), join, http.StatusConflict, "seat_taken"))
}

func (c *deployment) racingRematches(t *testing.T) {
	const created = `periscope_games_created_total{game="submarine",opponent="human"}`
	host, guest := c.seatTwo(t, "")
	c.atOnce(t, http.StatusOK, request{method: http.MethodPost, path: host.path() + "/resignation", token: host.Token})
	before := c.total(t, created)
	hostAsks := request{method: http.MethodPost, path: host.path() + "/rematch", token: host.Token}
	guestAsks := request{method: http.MethodPost, path: host.path() + "/rematch", token: guest.Token}
	requests := slices.Repeat([]request{hostAsks, hostAsks, guestAsks, guestAsks}, 2)
	replies := c.atOnce(t, http.StatusOK, requests...)

	next := view{ID: c.view(t, host.path(), "").Rematch.ID}
	for _, v := range replies {
		if v.Rematch.ID != "" && v.Rematch.ID != next.ID {
			t.Errorf("the rematch is both %s and %s", v.Rematch.ID, next.ID)
		}
	}
	if made := c.total(t, created) - before; made != 1 {
		t.Errorf("%d games were made", made)
	}
	first, second := c.view(t, next.path(), host.Token).You, c.view(t, next.path(), guest.Token).You
	if first != 2 || second != 1 {
		t.Errorf("the host has seat %d, and the guest %d", first, second)
	}
}

func (c *deployment) clocksOverARestart(t *testing.T) {
	const timeouts = `periscope_games_finished_total{end_reason="aborted",game="submarine"}`
	games := make([]view, 6)
	for i := range games {
		// Placing takes five times this, which leaves time for the restart.
		games[i], _ = c.seatTwo(t, `,"move_seconds":2`)
	}
	a, b := c.both()
	a.kill()
	b.kill()
	c.start(t, 0)
	c.start(t, 1)
	// Reading a game would end it too, so only the metrics are read.
	eventually(t, "every clock has run out", func() bool {
		time.Sleep(10 * pollInterval)
		return c.total(t, timeouts) >= len(games)
	})
	for _, g := range games {
		events := string(c.next().must(t, request{path: g.path() + "/events"}, http.StatusOK))
		if end := c.view(t, g.path(), "").End; end != "aborted" || strings.Count(events, "event: finished") != 1 {
			t.Errorf("the game ended by %q, with the events\n%s", end, events)
		}
	}
	if n := c.total(t, timeouts); n != len(games) {
		t.Errorf("%d games timed out %d times", len(games), n)
	}
}

func (c *deployment) rollback(t *testing.T, nodes []*redistest.Server) {
	a, b := c.both()
	host, _ := c.seatTwo(t, "")
	say := func(text string) {
		body := fmt.Sprintf(`{"text":%q}`, text)
		b.must(t, request{path: host.path() + "/messages", token: host.Token, body: body}, http.StatusOK)
	}
	// wantStreamEnds sends a message to a stream, calls lose to drop it from Redis, and waits for the stream to end.
	wantStreamEnds := func(lose func()) {
		stream, err := a.open(t.Context(), request{path: host.path() + "/events", token: host.Token})
		check(t, err)
		defer stream.Body.Close()
		say("lost")
		for lines := bufio.NewScanner(stream.Body); !strings.Contains(lines.Text(), `"lost"`); {
			if !lines.Scan() {
				t.Fatalf("the remark did not arrive: %v", lines.Err())
			}
		}
		lose()
		if rest, err := io.ReadAll(stream.Body); err != nil || strings.Contains(string(rest), "data:") {
			t.Errorf("the stream went on with %q, %v", rest, err)
		}
	}

	// The record goes back and then grows past the stream, and no connection breaks.
	key := "periscope:game:" + host.ID
	hasKey := func(node *redistest.Server) bool { return len(node.Do("KEYS", key).([]any)) > 0 }
	holder := nodes[slices.IndexFunc(nodes, hasKey)]
	wantStreamEnds(func() {
		holder.Do("RPOP", key)
		say("instead")
		say("and more")
	})

	holder.Do("SAVE")
	saved := c.view(t, host.path(), "").Version
	wantStreamEnds(func() {
		holder.Restart()
		c.awaitReady(t)
		reconnect := request{path: fmt.Sprint(host.path(), "/events?after=", saved+1)}
		check(t, a.refuses(t.Context(), reconnect, http.StatusConflict, "version_ahead"))
		if v := c.view(t, host.path(), host.Token); v.Version != saved {
			t.Errorf("the game is at version %d, and was saved at %d", v.Version, saved)
		}
		// A replica that listens to another shard would wait for its heartbeat.
		say("instead")
	})
}
