package api

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
)

func TestOnlyKnownPagesMayCall(t *testing.T) {
	c := newTestServer(t, Config{Origins: []string{"HTTPS://Games.example:443/"}})
	for _, origin := range []string{
		"http://localhost:5173", "http://127.0.0.1:3000", "http://[::1]:8000",
		"https://app.localhost", "https://games.example",
	} {
		r := c.send("POST", "/v1/games", "", "Origin", origin)
		want(t, origin, r.Code, http.StatusCreated)
		want(t, "allowed origin", r.Header().Get("Access-Control-Allow-Origin"), origin)
	}
	for _, origin := range []string{
		"https://stray.example", "http://localhost.stray.example", "http://games.example", "null",
	} {
		c.send("POST", "/v1/games", "", "Origin", origin).refused(403, "origin_not_allowed")
	}
	own := c.send("POST", "/v1/games", "", "Host", "own.example", "Origin", "https://own.example")
	want(t, "its own page", own.Code, http.StatusCreated)

	preflight := c.send("OPTIONS", "/v1/games/x/attacks", "", "Origin", "http://localhost:5173",
		"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,idempotency-key")
	allowed := strings.ToLower(preflight.Header().Get("Access-Control-Allow-Headers"))
	want(t, "allowed headers", allowed, "authorization, idempotency-key")
}

func TestAForeignHostIsRefused(t *testing.T) {
	c := newTestServer(t, Config{CheckHost: true, Hosts: []string{"Games.example:8080"}})
	for _, host := range []string{"localhost:8080", "127.0.0.1:8080", "[::1]:8080", "games.example"} {
		want(t, host, c.send("GET", "/healthz", "", "Host", host).Code, http.StatusOK)
	}
	want(t, "a probe by address", c.send("GET", "/readyz", "", "Host", "10.1.2.3:8080").Code, http.StatusOK)
	c.send("GET", "/readyz", "", "Host", "rebound.example").refused(403, "host_not_allowed")
	c.send("POST", "/v1/games", "", "Host", "10.1.2.3:8080").refused(403, "host_not_allowed")
	rebound := c.send("POST", "/v1/games", "", "Host", "rebound.example:8080", "Origin", "http://rebound.example:8080")
	rebound.refused(403, "host_not_allowed")
}

func TestAnAPIKeyGuardsCreation(t *testing.T) {
	all := newTestServer(t, Config{APIKey: "k"})
	all.send("POST", "/v1/games", "").refused(401, "unauthorized")
	all.send("POST", "/v1/games", "", "X-API-Key", "wrong").refused(401, "unauthorized")
	all.seatFrom(all.send("POST", "/v1/games", "", "X-API-Key", "k")).place(fleet...)

	models := newTestServer(t, withModel(&fakeModel{}, Config{APIKey: "k", KeyOnlyForModels: true}))
	models.create("")
	for _, body := range []string{`{"opponent":"LLM"}`, `{"player1":" llm"}`} {
		models.send("POST", "/v1/games", body).refused(401, "unauthorized")
		models.seatFrom(models.send("POST", "/v1/games", body, "X-API-Key", "k"))
	}
}

func TestEachClientHasItsOwnRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{Limits: Limits{RequestsPerMinute: 2}})
		c.create("").view()
		r := c.send("GET", "/v1/presets", "", "X-Forwarded-For", "203.0.113.9")
		r.refused(429, "rate_limited")
		want(t, "a probe", c.send("GET", "/healthz", "").Code, http.StatusOK)
		want(t, "another client", c.send("GET", "/v1/presets", "", "From", "192.0.2.2:1").Code, http.StatusOK)
		retryAfter, _ := time.ParseDuration(r.Header().Get("Retry-After") + "s")
		time.Sleep(retryAfter)
		want(t, "after Retry-After", c.send("GET", "/v1/presets", "").Code, http.StatusOK)
	})
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	trusted, err := parseProxies([]string{"192.0.2.1", "198.51.100.0/24"})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ from, forwarded, client string }{
		{"203.0.113.5:1", "203.0.113.9", "203.0.113.5"},
		{"192.0.2.1:1", "203.0.113.9", "203.0.113.9"},
		{"192.0.2.1:1", "203.0.113.1, 203.0.113.9:77, 198.51.100.7", "203.0.113.9"},
		{"192.0.2.1:1", "198.51.100.7", "198.51.100.7"},
		{"192.0.2.1:1", "203.0.113.1, nonsense", "192.0.2.1"},
		{"192.0.2.1:1", "nonsense", "192.0.2.1"},
		{"[::ffff:192.0.2.1]:1", "2001:db8::1:2", "2001:db8::/64"},
	} {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.RemoteAddr = test.from
		r.Header.Set("X-Forwarded-For", test.forwarded)
		want(t, test.from+" for "+test.forwarded, trusted.client(r), test.client)
	}
}

func TestAtCapacityNoGameInUseIsEvicted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{Limits: Limits{Games: 2, GameTTL: time.Minute}})
		played, idle := c.create(""), c.create("")
		c.send("POST", "/v1/games", "").refused(503, "at_capacity")
		for range 3 {
			time.Sleep(40 * time.Second)
			played.view()
		}
		idle.get("").refused(404, "not_found")
		c.create("")
	})
}

func TestAClientCreatesOnlySoManyGamesAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newTestServer(t, Config{Limits: Limits{NewGamesPerHour: 2}})
		c.send("POST", "/v1/games", `{"game":"identifier","config":"1*2,1*2"}`).refused(422, "invalid_parameters")
		c.create("").post("/resignation", "")
		c.create("").post("/resignation", "")
		// The test's clock starts at midnight.
		time.Sleep(50*time.Minute + time.Second/2)
		r := c.send("POST", "/v1/games", "")
		r.refused(429, "rate_limited")
		want(t, "Retry-After", r.Header().Get("Retry-After"), "600")
		c.seatFrom(c.send("POST", "/v1/games", "", "From", "192.0.2.2:1"))
		time.Sleep(600 * time.Second)
		c.create("")
	})
}

func TestStreamsAreLimited(t *testing.T) {
	for code, limits := range map[string]Limits{"at_capacity": {Streams: 1}, "rate_limited": {StreamsPerClient: 1}} {
		synctest.Test(t, func(t *testing.T) {
			s := newTestServer(t, Config{Limits: limits}).create("")
			status := map[string]int{"at_capacity": 503, "rate_limited": 429}[code]
			stream := s.watch()
			s.get("/events").refused(status, code)
			s.get("?after=1").refused(status, code)
			s.post("/resignation", "")
			stream()
			want(t, "once it has closed", s.get("/events").Code, http.StatusOK)
		})
	}
}

func TestABadSettingIsRefusedAtTheStart(t *testing.T) {
	for says, config := range map[string]Config{
		"not an origin": {Origins: []string{"games.example"}},
		"x;sandbox":     {FrameAncestors: []string{"https://x;sandbox"}},
		"proxy":         {Proxies: []string{"gateway"}},
		"negative":      {Limits: Limits{Games: -1}},
		"--api-key":     {KeyOnlyForModels: true},
		"no Player":     {Roster: ai.Roster{{Name: "mine"}}},
		"memory":        {Store: "postgres://user:secret@localhost"},
	} {
		_, err := New(config)
		if err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "secret") {
			t.Errorf("error = %v, want one that says %q", err, says)
		}
	}
}

func TestAFaultIsTracedByItsRequestID(t *testing.T) {
	var log bytes.Buffer
	broken := false
	clock := func() time.Time {
		if broken {
			panic("a fault in the server")
		}
		return time.Now()
	}
	s := newTestServer(t, Config{Now: clock, Logger: slog.New(slog.NewTextHandler(&log, nil))}).create("")
	broken = true
	r := s.post("/placement", `{"random":true}`)
	broken = false
	p := r.refused(500, "internal_error")
	want(t, "header", r.Header().Get("X-Request-Id"), p.RequestID)
	want(t, "lines in the log", strings.Count(log.String(), "request_id="+p.RequestID), 2)
	want(t, "version", s.view().Version, 1)
}

func TestMetricsCountPlayUnderBoundedLabels(t *testing.T) {
	againstModel(t, &fakeModel{repeats: true}, Config{}, func(t *testing.T, s seat) {
		s.attack(0, 0)
		s.attack(1, 0)
		s.post("/resignation", "")
		s.send("BREW", "/teapot", "")
		text := s.send("GET", "/metrics", "").Body.String()
		for _, line := range []string{
			`periscope_http_requests_total{method="POST",route="/v1/games/{id}/attacks",status="200"} 2`,
			`periscope_http_requests_total{method="other",route="none",status="405"} 1`,
			`periscope_games 1`,
			`periscope_games_finished_total{end_reason="resignation",game="submarine"} 1`,
			`periscope_solver_duration_seconds_count{game="submarine",work="move"} 1`,
			`periscope_model_call_duration_seconds_count{model="llm"} 5`,
			`periscope_model_tokens_total{direction="input",model="llm"} 450`,
			`periscope_fallback_moves_total{reason="illegal"} 1`,
		} {
			want(t, line, strings.Contains(text, "\n"+line+"\n"), true)
		}
	})
}
