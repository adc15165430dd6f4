package api

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"periscope/api/internal/wire"
	"periscope/internal/redistest"
)

const siteKey = "the site's key"

// onEveryStore runs a test on a server with an API key. On Redis a and b are two replicas, and elsewhere one server.
func onEveryStore(t *testing.T, config Config, test func(t *testing.T, a, b testServer)) {
	config.APIKey = siteKey
	for _, name := range []string{"memory", "file", "redis"} {
		t.Run(name, func(t *testing.T) {
			switch name {
			case "file":
				config.Store = "file:" + filepath.Join(t.TempDir(), "games.db")
			case "redis":
				config.Store = redistest.Start(t).URL()
			}
			a := newTestServer(t, config)
			b := a
			if name == "redis" {
				b = newTestServer(t, config)
			}
			test(t, a, b)
		})
	}
}

// keyed sends a request with the API key.
func (c testServer) keyed(method, path, body string, headers ...string) reply {
	c.Helper()
	return c.send(method, path, body, append(headers, "X-API-Key", siteKey)...)
}

func (c testServer) createFor(ref, opponent string) seat {
	c.Helper()
	return c.seatFrom(c.keyed("POST", "/v1/games", fmt.Sprintf(`{"ref":%q,"opponent":%q}`, ref, opponent)))
}

func (c testServer) joinFor(ref string, host seat) seat {
	c.Helper()
	joined := c.keyed("POST", "/v1/games/"+host.id+"/join", fmt.Sprintf(`{"ref":%q,"invite":%q}`, ref, host.invite))
	return seat{testServer: c, id: host.id, token: joined.game().Token}
}

func (c testServer) list(query string) wire.GameList {
	c.Helper()
	return into[wire.GameList](c.keyed("GET", "/v1/games?"+query, ""), http.StatusOK)
}

func wantListed(t *testing.T, what string, list wire.GameList, games ...seat) {
	t.Helper()
	var got, wanted []string
	for _, g := range list.Games {
		got = append(got, g.ID)
	}
	for _, s := range games {
		wanted = append(wanted, s.id)
	}
	want(t, what, fmt.Sprint(got), fmt.Sprint(wanted))
}

func refsIn(r reply) [2]string {
	r.Helper()
	g := r.game()
	return [2]string{g.Players[0].Ref, g.Players[1].Ref}
}

func TestARefNeedsTheKeyAndFitsIn200Bytes(t *testing.T) {
	newTestServer(t, Config{}).keyed("POST", "/v1/games", `{"ref":"ada"}`).refused(401, "unauthorized")

	c := newTestServer(t, Config{APIKey: siteKey, KeyOnlyForModels: true})
	c.send("POST", "/v1/games", `{"ref":"ada"}`).refused(401, "unauthorized")
	host := c.create(`{"opponent":"human"}`)
	host.spectator().post("/join", fmt.Sprintf(`{"ref":"bo","invite":%q}`, host.invite)).refused(401, "unauthorized")
	c.joinFor(strings.Repeat("é", 100), host)
	for _, ref := range []string{"", strings.Repeat("é", 101)} {
		refusal := c.keyed("POST", "/v1/games", `{"ref":"`+ref+`"}`).refused(422, "invalid_parameters")
		want(t, "pointer", refusal.Errors[0].Pointer, "/ref")
	}
}

func TestARefFollowsItsSeatAndOnlyThatSeatAndTheKeyReadIt(t *testing.T) {
	onEveryStore(t, Config{}, func(t *testing.T, a, b testServer) {
		ada := a.createFor("account-ada", "human")
		bo := b.joinFor("account-bo", ada)
		want(t, "ada reads", refsIn(ada.get("")), [2]string{"account-ada", ""})
		want(t, "bo reads", refsIn(bo.get("")), [2]string{"", "account-bo"})
		want(t, "the key reads", refsIn(a.keyed("GET", "/v1/games/"+ada.id, "")), [2]string{"account-ada", "account-bo"})

		ada.post("/resignation", "").game()
		for _, path := range []string{"", "/events", "/record", "/review"} {
			want(t, "a spectator's "+path, strings.Contains(bo.spectator().get(path).Body.String(), "account-"), false)
			want(t, "bo's "+path, strings.Contains(bo.get(path).Body.String(), "account-ada"), false)
		}

		bo.post("/rematch", "").game()
		next := ada.rematch()
		want(t, "ada reads in the rematch", refsIn(next.get("")), [2]string{"", "account-ada"})
		wantListed(t, "bo's games", b.list("ref=account-bo"), bo, next)
	})
}

func TestEqualRefsAreNeverMatchedAsStrangers(t *testing.T) {
	onEveryStore(t, Config{}, func(t *testing.T, a, b testServer) {
		first, second := a.createFor("account-ada", "anyone"), b.createFor("account-ada", "anyone")
		// Reading a waiting game would merge it with any other that it may meet.
		want(t, "the first still waits", first.view().Players[1].Vacant, true)
		want(t, "the second still waits", second.view().Players[1].Vacant, true)
		want(t, "the lobby shows a ref", strings.Contains(a.send("GET", "/v1/lobby", "").Body.String(), "account-"), false)
		met := b.createFor("account-bo", "anyone")
		want(t, "bo meets", refsIn(a.keyed("GET", "/v1/games/"+met.id, "")), [2]string{"account-ada", "account-bo"})
	})
}

func TestTheListPagesThroughAnAccountsGames(t *testing.T) {
	onEveryStore(t, Config{}, func(t *testing.T, a, b testServer) {
		const ada = "ada & co/二"
		first, bos, second := a.createFor(ada, "solver"), b.createFor("bo", "human"), a.createFor(ada, "solver")
		b.joinFor(ada, bos)
		first.place(fleet...)
		wantListed(t, "all", b.list(""), first, bos, second)

		mine := "ref=" + url.QueryEscape(ada)
		page := b.list(mine + "&limit=2")
		wantListed(t, "the first page", page, first, second)
		page = a.list(mine + "&limit=2&after=" + *page.Next)
		wantListed(t, "the last page", page, bos)
		want(t, "next", page.Next, nil)
		wantListed(t, "in battle", b.list(mine+"&phase=battle"), first)
	})
}

func TestTheFeedGivesEachResultOnceInTheOrderOfEnding(t *testing.T) {
	onEveryStore(t, Config{}, func(t *testing.T, a, b testServer) {
		var after string
		poll := func(c testServer) wire.GameList {
			page := c.list("phase=finished&after=" + after)
			after = *page.Next
			return page
		}
		endsLast, ada := a.createFor("cy", "solver"), a.createFor("ada", "human")
		bo := b.joinFor("bo", ada)
		wantListed(t, "before any result", poll(a))

		bo.post("/resignation", "").game()
		endsLast.post("/resignation", "").game()
		page := poll(b)
		wantListed(t, "results", page, ada, endsLast)
		result := page.Games[0]
		want(t, "the winner", result.Players[*result.Winner-1].Ref, "ada")
		want(t, "end_reason", *result.EndReason, "resignation")

		bo.post("/messages", `{"text":"Good game"}`).game()
		wantListed(t, "after talk", poll(a))
		bo.post("/rematch", "").game()
		next := ada.rematch()
		next.post("/resignation", "").game()
		wantListed(t, "after a rematch", poll(b), next)
	})
}

func TestTheListNeedsTheKeyAndRefusesAMistypedQuery(t *testing.T) {
	newTestServer(t, Config{}).send("GET", "/v1/games", "", "X-API-Key", "").refused(401, "unauthorized")
	c := newTestServer(t, Config{APIKey: siteKey, KeyOnlyForModels: true})
	c.send("GET", "/v1/games", "").refused(401, "unauthorized")
	c.send("GET", "/v1/games", "", "X-API-Key", "wrong").refused(401, "unauthorized")
	for query, says := range map[string]string{
		"ref=": "ref must", "ref=a&ref=b": "once", "rfe=ada": `"rfe"`, "phase=over": "finished",
		"limit=0": "limit must", "limit=ten": "limit must", "after=-1": "after must", "ref=%zz": "percent-encode",
	} {
		mentions(t, c.keyed("GET", "/v1/games?"+query, "").refused(400, "malformed_request").Detail, says)
	}
}

func TestGamesWithTheKeyAndARefCountAgainstThatRef(t *testing.T) {
	for name, limits := range map[string]Limits{"held": {GamesPerClient: 1}, "an hour": {NewGamesPerHour: 1}} {
		t.Run(name, func(t *testing.T) {
			onEveryStore(t, Config{Limits: limits}, func(_ *testing.T, a, b testServer) {
				a.createFor("ada", "solver")
				b.createFor("bo", "solver")
				b.seatFrom(b.keyed("POST", "/v1/games", ""))
				b.keyed("POST", "/v1/games", `{"ref":"ada"}`, "From", "192.0.2.9:1").refused(429, "rate_limited")
			})
		})
	}
}

func TestRequestsWithTheKeyAndARefCountAgainstThatRef(t *testing.T) {
	timed(t, Config{APIKey: siteKey, Limits: Limits{RequestsPerMinute: 3}}, func(_ *testing.T, c testServer) {
		ada := c.createFor("ada", "human")
		bo := c.joinFor("bo", ada)
		ada.get("", "X-API-Key", siteKey).game()
		c.list("ref=ada")
		ada.get("", "X-API-Key", siteKey).refused(429, "rate_limited")
		bo.get("", "X-API-Key", siteKey).game()

		// The address has used none of its own requests.
		ada.view()
		c.list("phase=finished")
		c.list("phase=finished")
		c.keyed("GET", "/v1/games", "").refused(429, "rate_limited")
	})
}

func TestARetriedCreateReturnsTheSameGame(t *testing.T) {
	onEveryStore(t, Config{}, func(t *testing.T, a, b testServer) {
		bodies := []string{
			`{"ref":"ada"}`, `{"opponent":"human","ref":"ada"}`, `{"opponent":"anyone","ref":"ada"}`,
			`{"game":"battleship","mode":"single","ships":[3,2]}`, `{` + smallDuel + `}`,
		}
		for _, body := range bodies {
			replies := make([]reply, 4)
			var retries sync.WaitGroup
			for i := range replies {
				c := []testServer{a, b}[i%2]
				retries.Go(func() { replies[i] = c.keyed("POST", "/v1/games", body, "Idempotency-Key", body) })
			}
			retries.Wait()
			first := a.seatFrom(replies[0])
			for _, r := range replies[1:] {
				want(t, body, a.seatFrom(r), first)
			}
			want(t, "you", *first.view().You, 1)
		}
		want(t, "games", len(b.list("").Games), len(bodies))

		b.keyed("POST", "/v1/games", bodies[1], "Idempotency-Key", bodies[0]).refused(422, "idempotency_key_reused")
		b.seatFrom(b.keyed("POST", "/v1/games", `{"ref":"bo"}`, "Idempotency-Key", bodies[0]))
		want(t, "games, once another account has used the same key", len(b.list("").Games), len(bodies)+1)
	})
}

func TestARefusedCreateLeavesItsKeyUnused(t *testing.T) {
	c := newTestServer(t, Config{Limits: Limits{GamesPerClient: 1}})
	inTheWay := c.create("")
	c.send("POST", "/v1/games", "", "Idempotency-Key", "k").refused(429, "rate_limited")
	inTheWay.do("DELETE", "", "")
	c.seatFrom(c.send("POST", "/v1/games", `{"opponent":"human"}`, "Idempotency-Key", "k")).join()
}
