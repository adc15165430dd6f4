package api

import (
	"net/http"
	"testing"
	"time"
)

func TestALoserCannotEraseTheResult(t *testing.T) {
	onEveryStore(t, Config{KeyOnlyForModels: true}, func(t *testing.T, a, b testServer) {
		for _, resignsFirst := range []bool{true, false} {
			loser, winner := a.pair()
			winner.testServer = b
			if resignsFirst {
				loser.post("/resignation", "").game()
			}
			want(t, "status", loser.do("DELETE", "", "").Code, http.StatusNoContent)
			want(t, "a retry's status", loser.do("DELETE", "", "").Code, http.StatusNoContent)
			want(t, "with the key", loser.do("DELETE", "", "", "X-API-Key", siteKey).Code, http.StatusNoContent)
			want(t, "winner", *winner.view().Winner, 2)
		}
	})
}

func TestAGameMadeWithTheKeyIsErasedOnlyWithIt(t *testing.T) {
	onEveryStore(t, Config{}, func(t *testing.T, a, b testServer) {
		s := a.createFor("ada", "solver").place(fleet...)
		for range 2 {
			want(t, "status", s.do("DELETE", "", "").Code, http.StatusNoContent)
		}
		want(t, "end_reason", *s.view().EndReason, "resignation")
		wantListed(t, "results", b.list("phase=finished"), s)

		s.do("DELETE", "", "", "X-API-Key", siteKey)
		s.get("").refused(404, "not_found")
		wantListed(t, "results", b.list("phase=finished"))
	})
}

func TestAClientsOldestFinishedGameMakesRoomUnlessItsResultMattersToOthers(t *testing.T) {
	config := Config{KeyOnlyForModels: true, Limits: Limits{GamesPerClient: 3}}
	onEveryStore(t, config, func(t *testing.T, a, b testServer) {
		twoPeople, _ := a.pair()
		keyed, alone := a.seatFrom(a.keyed("POST", "/v1/games", "")), b.create("")
		for _, s := range []seat{twoPeople, keyed, alone} {
			s.post("/resignation", "").game()
		}
		a.create("")
		alone.get("").refused(404, "not_found")
		b.send("POST", "/v1/games", "").refused(429, "rate_limited")
		wantListed(t, "results", b.list("phase=finished"), twoPeople, keyed)
		b.seatFrom(b.send("POST", "/v1/games", "", "From", "192.0.2.2:1"))
	})
}

func TestAGameIdleForTwoHoursCountsAgainstNobodyAndMakesRoom(t *testing.T) {
	limits := Limits{Games: 2, GamesPerClient: 1, GameTTL: 7 * 24 * time.Hour}
	timed(t, Config{Limits: limits}, func(_ *testing.T, c testServer) {
		idle := c.create("")
		time.Sleep(2*time.Hour - time.Second)
		c.send("POST", "/v1/games", "").refused(429, "rate_limited")
		time.Sleep(2 * time.Second)
		inUse := c.create("")
		c.seatFrom(c.send("POST", "/v1/games", "", "From", "192.0.2.2:1"))
		idle.get("").refused(404, "not_found")
		inUse.view()
		c.send("POST", "/v1/games", "", "From", "192.0.2.3:1").refused(503, "at_capacity")
	})
}

func TestEachClientButThisMachineHasATenthOfTheDaysTokens(t *testing.T) {
	limits := DefaultLimits()
	// A model's placement costs 100 tokens.
	limits.ModelTokensPerDay = 1000
	config := withModel(&fakeModel{}, Config{APIKey: siteKey, Proxies: []string{"127.0.0.2"}, Limits: limits})
	for name, test := range map[string]struct {
		ref     string
		headers []string
		second  int
	}{
		"a visitor":                {"", []string{"From", "192.0.2.1:1"}, 429},
		"a visitor behind a proxy": {"", []string{"From", "127.0.0.2:1", "X-Forwarded-For", "127.0.0.1, 192.0.2.1"}, 429},
		"a local site's account":   {`,"ref":"ada"`, []string{"From", "127.0.0.1:1"}, 429},
		"this machine":             {"", []string{"From", "127.0.0.1:1"}, 201},
		"this machine, over IPv6":  {"", []string{"From", "[::1]:1"}, 201},
	} {
		timed(t, config, func(t *testing.T, c testServer) {
			body := `{"opponent":"llm"` + test.ref + `}`
			c.seatFrom(c.keyed("POST", "/v1/games", body, test.headers...)).place(fleet...)
			want(t, name, c.keyed("POST", "/v1/games", body, test.headers...).Code, test.second)
			c.seatFrom(c.keyed("POST", "/v1/games", `{"opponent":"llm"}`, "From", "192.0.2.2:1"))
		})
	}
}

func TestMetricsNeedTheKeyOnAKeyedServer(t *testing.T) {
	for _, onlyForModels := range []bool{false, true} {
		c := newTestServer(t, Config{APIKey: siteKey, KeyOnlyForModels: onlyForModels})
		c.send("GET", "/metrics", "").refused(401, "unauthorized")
		c.send("GET", "/metrics", "", "X-API-Key", "wrong").refused(401, "unauthorized")
		want(t, "status", c.keyed("GET", "/metrics", "").Code, http.StatusOK)
	}
}
