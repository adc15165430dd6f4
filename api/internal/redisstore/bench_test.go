package redisstore

import (
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"testing"

	"periscope/ai"
	"periscope/api/internal/metrics"
	"periscope/api/internal/session"
	"periscope/api/internal/store/storetest"
	"periscope/engine"
	"periscope/internal/game"
	"periscope/internal/redistest"
)

// BenchmarkRedisCost reports what Redis spends on a game of Submarine against a
// built-in player, indexes included. Each game has talk, a key for every move
// and a client of its own, which is the costly case.
func BenchmarkRedisCost(b *testing.B) {
	for _, turns := range []int{0, 20, 49} {
		b.Run(fmt.Sprint("turns=", turns), func(b *testing.B) {
			s := open(b, redistest.Start(b).URL(), noLimits)
			service := session.New(session.Config{Store: s, Roster: ai.Builtins(), Logger: slog.New(slog.DiscardHandler), Metrics: metrics.New()})
			defer service.Close()
			// The first game also pays for the scripts and the connections.
			playFor(b, service, 0, turns)
			bytesBefore, secondsBefore := spent(b, s)
			games, requests := 0, 0
			for b.Loop() {
				games++
				requests += playFor(b, service, games, turns)
			}
			bytes, seconds := spent(b, s)
			b.ReportMetric((bytes-bytesBefore)/float64(games), "redis-B/game")
			b.ReportMetric((seconds-secondsBefore)*1e6/float64(requests), "redis-cpu-µs/request")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// playFor loads the game before each move, as a request does.
func playFor(b *testing.B, service *session.Service, n, turns int) (requests int) {
	variant, _ := game.New("submarine", nil)
	credentials, err := service.Create(b.Context(), session.NewGame{Variant: variant, Opponent: "hunt", Client: fmt.Sprint("client ", n)}, 0)
	storetest.Want(b, err, nil)
	action := session.Action{Kind: engine.Place, Random: true, Key: "fleet"}
	for turn := 0; ; turn++ {
		seat, err := service.Open(b.Context(), credentials.Game.ID, credentials.Token)
		storetest.Want(b, err, nil)
		outcome, err := service.Play(b.Context(), seat, action, 0)
		storetest.Want(b, err, nil)
		if turn == turns || outcome.Game.Closed() {
			return turn + 2
		}
		action = session.Action{Kind: engine.Shoot, Cell: seat.Game.Size().Cells().Nth(turn), Key: fmt.Sprint(turn)}
	}
}

func spent(b *testing.B, s *Store) (bytes, cpuSeconds float64) {
	info := command(b, s, "INFO").(string)
	number := func(name string) float64 {
		n, err := strconv.ParseFloat(regexp.MustCompile(`\n` + name + `:(\S+)`).FindStringSubmatch(info)[1], 64)
		storetest.Want(b, err, nil)
		return n
	}
	return number("used_memory"), number("used_cpu_user") + number("used_cpu_sys")
}
