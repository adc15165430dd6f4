//go:build unix

package faults

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"periscope/internal/redistest"
)

func anyReplica(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t), "--max-games=1")
	a, b := c.both()
	host := a.view(t, create(`{"opponent":"human"}`), http.StatusCreated)
	check(t, b.refuses(t.Context(), create("{}"), http.StatusServiceUnavailable, "at_capacity"))
	g := &game{deployment: c, path: "/v1/games/" + host.ID, token: host.Token, plan: []cell{{3, 4}}}

	// A stream polls its game every 15 s anyway, so the notification must come sooner.
	ctx, cancel := context.WithTimeout(t.Context(), 14*time.Second)
	defer cancel()
	stream, err := a.open(ctx, request{path: g.path + "/events"})
	check(t, err)
	defer stream.Body.Close()
	join := request{path: g.path + "/join", body: fmt.Sprintf(`{"invite":%q}`, host.Invite)}
	guest := b.view(t, join, http.StatusOK)
	for lines := bufio.NewScanner(stream.Body); lines.Text() != "event: joined"; {
		if !lines.Scan() {
			t.Fatalf("the other replica's event did not arrive: %v", lines.Err())
		}
	}
	cancel()
	check(t, a.refuses(t.Context(), join, http.StatusConflict, "seat_taken"))
	b.must(t, request{path: g.path + "/placement", token: host.Token, body: `{"random":true}`}, http.StatusOK)
	a.must(t, request{path: g.path + "/placement", token: guest.Token, body: `{"random":true}`}, http.StatusOK)

	var racers []func()
	for range 6 {
		shoot := func(ctx context.Context) error { return c.sendWithRetry(ctx, g.nextShot(""), new(outcome)) }
		racers = append(racers, background(t, shoot))
	}
	for _, succeeded := range racers {
		succeeded()
	}
	other := g.nextShot("")
	other.body = `{"x":0,"y":0}`
	for _, r := range []*replica{a, b} {
		check(t, r.refuses(t.Context(), other, http.StatusUnprocessableEntity, "idempotency_key_reused"))
		if v := r.view(t, request{path: g.path}, http.StatusOK); len(v.Shots) != 1 {
			t.Errorf("one key made the shots %v", v.Shots)
		}
	}

	// The first resigns, and neither erases the guest's win.
	for _, r := range []*replica{a, b} {
		r.must(t, request{method: http.MethodDelete, path: g.path, token: host.Token}, http.StatusNoContent)
	}
	if v := a.view(t, request{path: g.path}, http.StatusOK); v.Phase != "finished" {
		t.Errorf("after the host's DELETE the phase is %s", v.Phase)
	}
	c.wantIdle(t)
}

// eitherStore has computers play real deals, and reads them back on a replica
// that knows them only from Redis.
func eitherStore(t *testing.T, binary string) {
	a, b := startDeployment(t, binary, redistest.Start(t)).both()
	alone := startReplica(t, binary)
	const small = `"game":"identifier","width":5,"height":5,"config":"2*3",`
	for _, choice := range []string{
		``, small + `"fleet":"random",`, small + `"mode":"single","fleet":"standard",`, small + `"mode":"puzzle",`,
	} {
		played := func(player, reader *replica) string {
			id := player.view(t, create(`{`+choice+`"player1":"solver","seed":8}`), http.StatusCreated).ID
			player.must(t, request{path: "/v1/games/" + id + "/events"}, http.StatusOK)
			var all strings.Builder
			for _, part := range []string{"", "/events"} {
				all.Write(reader.must(t, request{path: "/v1/games/" + id + part}, http.StatusOK))
			}
			return regexp.MustCompile(id+`|"(at|now)":"[^"]+"`).ReplaceAllString(all.String(), "")
		}
		if diff := cmp.Diff(played(alone, alone), played(a, b)); diff != "" {
			t.Errorf("%s differs (-file +Redis):\n%s", choice, diff)
		}
	}
}

func oneReplicaATurn(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t), "--lease=1h")
	g := c.newGame(t, "llm", true, 9)
	// A follower makes its replica try for every turn.
	for i := range c.replicas {
		background(t, func(ctx context.Context) error {
			c.replicas[i].Load().send(ctx, request{path: g.path + "/events"})
			return nil
		})
	}
	replies := g.begin(t)()
	wantSource(t, replies, "llm", "")
	if calls := int(c.model.moves.Load()); calls != len(replies) {
		t.Errorf("%d turns took %d model calls", len(replies), calls)
	}
	c.wantIdle(t)
}
