package api

import (
	"bytes"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"periscope/engine"
	"periscope/engine/submarine"
)

var chance = regexp.MustCompile(`[0-9a-f-]{36}|[0-9a-f]{16}`)

// Two games that differ only in where Player 2's unshot ships lie must look the
// same to Player 1, to a spectator and in the log. That rules out a leak in any
// field or format, not only the ones that a search would think of.
func TestNothingShownDependsOnAHiddenShip(t *testing.T) {
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 0))
		own, first, second := submarine.RandomFleet(rng), submarine.RandomFleet(rng), submarine.RandomFleet(rng)
		size := submarine.Rules{}.Size()
		alike := size.Cells().Minus(first.Differences(second))
		shown := func(hidden engine.CellSet) (transcript string) {
			synctest.Test(t, func(t *testing.T) {
				var log, seen bytes.Buffer
				logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
				c := newTestServer(t, Config{Logger: logger})
				one := c.create(`{"opponent":"human"}`).place(engine.SolutionRows(size, own)...)
				two := one.join().place(engine.SolutionRows(size, hidden)...)
				stream, rng := one.watch(), rand.New(rand.NewPCG(seed, 1))
				for turn, n := range rng.Perm(alike.Len())[:10] {
					cell, anywhere := alike.Nth(n), cellBody(rng.IntN(9), rng.IntN(9))
					for _, r := range []reply{
						one.post("/attacks", cellBody(cell.X, cell.Y)), one.post("/attacks", anywhere),
						one.post("/guess", boardBody(fleet)),
						one.get(""), one.get("/state"), one.get("/review"),
						one.spectator().get(""), one.spectator().get("/state"),
					} {
						fmt.Fprintln(&seen, r.Code, r.Header(), r.Body)
					}
					two.attack(turn%7, turn/7)
					synctest.Wait()
				}
				c.server.Drain()
				seen.WriteString(stream().Body.String())
				seen.Write(log.Bytes())
				for _, secret := range []string{one.token, one.invite, two.token} {
					want(t, "a secret is shown", strings.Contains(seen.String(), secret), false)
				}
				transcript = chance.ReplaceAllString(seen.String(), "")
			})
			return transcript
		}
		if a, b := shown(first), shown(second); a != b {
			t.Fatalf("seed %d: the two games can be told apart:\n%s\n%s", seed, a, b)
		}
	}
}

func TestAComputersSecretsStayHiddenUntilTheEnd(t *testing.T) {
	const key = "the-operators-key"
	for _, body := range []string{
		`{}`, `{"opponent":"master"}`, `{"opponent":"llm"}`, `{"opponent":"random","locale":"ja"}`,
	} {
		var log, seen bytes.Buffer
		logger := slog.New(slog.NewJSONHandler(&log, nil))
		c := newTestServer(t, withModel(&fakeModel{repeats: true}, Config{APIKey: key, Logger: logger}))
		s := c.seatFrom(c.send("POST", "/v1/games", body, "X-API-Key", key))
		s.post("/placement", `{"random":true}`)
		for i := range 12 {
			fmt.Fprint(&seen, s.post("/attacks", cellBody(i%7, i/7)).Body)
			fmt.Fprint(&seen, s.post("/explanation", "").Body, s.spectator().get("").Body)
			fmt.Fprint(&seen, s.get("/"+s.token+"?key="+key).Body)
			fmt.Fprint(&seen, s.spectator().get("", "Authorization", "Bearer "+key).Body)
		}
		revealed := s.post("/resignation", "").game().Revealed
		fmt.Fprint(&seen, s.get("/events").Body, c.send("GET", "/metrics", "").Body)
		c.server.Drain()
		hidden := revealed.Boards[1]
		hiddenRows := strings.Join(hidden.Board[2:], `","`)
		for _, secret := range []string{key, s.token, revealed.Seed, *hidden.Salt, hiddenRows} {
			if strings.Contains(seen.String()+log.String(), secret) {
				t.Errorf("%s: %q is shown", body, secret)
			}
		}
	}
}
