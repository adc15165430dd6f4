package redisstore

import (
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/metrics"
	"periscope/internal/record"
	"periscope/internal/redistest"
	"periscope/internal/session"
	"periscope/internal/store/storetest"
)

// BenchmarkRedisCost reports what Redis spends on a game against a built-in
// player, indexes included. Each game has talk, a key for every move and a client
// of its own, which is the costly case.
func BenchmarkRedisCost(b *testing.B) {
	game := func(name string, turns int) playFunc {
		return func(b *testing.B, service *session.Service, n int) int { return playFor(b, service, name, n, turns) }
	}
	for _, turns := range []int{0, 20, 49} {
		b.Run(fmt.Sprint("turns=", turns), func(b *testing.B) { measureOne(b, game("submarine", turns)) })
	}
	b.Run("battleship", func(b *testing.B) { measureOne(b, game("battleship", 100)) })
	b.Run("cluster", func(b *testing.B) {
		cluster := redistest.StartCluster(b)
		measure(b, cluster.URL(), cluster, game("submarine", 49))
	})
}

// BenchmarkLargestGame reports the size of a game in which two people use every
// cell, and all the talk that they may.
func BenchmarkLargestGame(b *testing.B) {
	games := map[string]game.Params{"submarine": nil, "identifier": {"width": 15, "height": 15, "config": "1*1"}}
	for name, params := range games {
		b.Run(name, func(b *testing.B) {
			variant, err := ai.Games().New(name, params)
			storetest.Want(b, err, nil)
			measureOne(b, func(b *testing.B, s *session.Service, _ int) int { return playLargest(b, s, variant) })
		})
	}
}

func playLargest(b *testing.B, service *session.Service, variant game.Variant) (requests int) {
	ctx, profile := b.Context(), record.Profile{Name: strings.Repeat("𠮷", 40)}
	request := session.NewGame{Variant: variant, Opponent: record.Human, Profile: profile}
	host, err := service.Create(ctx, request, time.Minute)
	storetest.Want(b, err, nil)
	guest, err := service.Join(ctx, host.Game, session.JoinRequest{Invite: host.Invite, Profile: profile})
	storetest.Want(b, err, nil)
	g, players := guest.Game, []engine.Player{engine.Player1, engine.Player2}
	play := func(p engine.Player, action session.Action) bool {
		requests++
		action.Key = strconv.Itoa(requests)
		outcome, err := service.Play(ctx, session.Seat{Game: g, Player: p}, action, 0)
		if err == nil {
			g = outcome.Game
		}
		return err == nil
	}
	for _, p := range players {
		// A secret board doubles the events, as each shot is answered.
		if !play(p, session.Action{Kind: engine.PlaceSecret}) {
			play(p, session.Action{Kind: engine.Place, Random: true})
		}
		// At this length the limits on messages and on bytes are met together.
		for play(p, session.Action{Text: strings.Repeat("x", 65)}) {
		}
	}
	for moved := true; moved && g.State.Phase == engine.Battle; {
		p := g.State.Turn
		seen := g.State.Side(p).Seen
		open := g.Size().Cells().Minus(seen.Hits).Minus(seen.Misses)
		if water := open.Minus(g.State.Side(p.Other()).Ships); water.Len() > 0 {
			open = water
		}
		last := g.State.Side(p.Other()).Shots == g.Size().Cells().Len()
		moved = play(p, session.Action{Kind: engine.Answer, Hit: last}) ||
			open.Len() > 0 && play(p, session.Action{Kind: engine.Shoot, Cell: open.Nth(0)})
	}
	b.ReportMetric(float64(g.Version()), "events/game")
	return requests
}

// BenchmarkBroadcast reports what a cluster's node spends on a move that is made
// on another node, which it hears of through the channel.
func BenchmarkBroadcast(b *testing.B) {
	cluster := redistest.StartCluster(b)
	publisher := open(b, cluster[0].URL(), noLimits)
	_, before := spent(b, cluster[1:2])
	for b.Loop() {
		command(b, publisher, "PUBLISH", channel, "00000000-0000-0000-0000-000000000000")
	}
	_, after := spent(b, cluster[1:2])
	b.ReportMetric((after-before)*1e6/float64(b.N), "redis-cpu-µs/message")
	b.ReportMetric(0, "ns/op")
}

// A playFunc plays a benchmark's n-th game, and returns how many requests that took.
type playFunc func(b *testing.B, service *session.Service, n int) (requests int)

func measureOne(b *testing.B, play playFunc) {
	server := redistest.Start(b)
	measure(b, server.URL(), []*redistest.Server{server}, play)
}

// measure reports the memory and CPU that the nodes spend on each game.
func measure(b *testing.B, url string, nodes []*redistest.Server, play playFunc) {
	service := session.New(session.Config{
		Store: open(b, url, noLimits), Roster: ai.Builtins(), Lease: time.Minute,
		Logger: slog.New(slog.DiscardHandler), Metrics: metrics.New(),
	})
	defer service.Close()
	// The first game also pays for the scripts and the connections.
	play(b, service, 0)
	bytesBefore, secondsBefore := spent(b, nodes)
	games, requests := 0, 0
	for b.Loop() {
		games++
		requests += play(b, service, games)
	}
	bytes, seconds := spent(b, nodes)
	b.ReportMetric((bytes-bytesBefore)/float64(games), "redis-B/game")
	b.ReportMetric((seconds-secondsBefore)*1e6/float64(requests), "redis-cpu-µs/request")
	b.ReportMetric(0, "ns/op")
}

// playFor loads the game before each move, as a request does.
func playFor(b *testing.B, service *session.Service, name string, n, turns int) (requests int) {
	variant, _ := ai.Games().New(name, nil)
	request := session.NewGame{Variant: variant, Opponent: "hunt", Client: fmt.Sprint("client ", n)}
	credentials, err := service.Create(b.Context(), request, time.Minute)
	storetest.Want(b, err, nil)
	action := session.Action{Kind: engine.Place, Random: true, Key: "fleet"}
	for turn := 0; ; turn++ {
		seat, err := service.Open(b.Context(), credentials.Game.ID, credentials.Token)
		storetest.Want(b, err, nil)
		outcome, err := service.Play(b.Context(), seat, action, time.Minute)
		storetest.Want(b, err, nil)
		if turn == turns || outcome.Game.Closed() {
			return turn + 2
		}
		action = session.Action{Kind: engine.Shoot, Cell: seat.Game.Size().Cells().Nth(turn), Key: fmt.Sprint(turn)}
	}
}

func spent(b *testing.B, nodes []*redistest.Server) (bytes, cpuSeconds float64) {
	for _, node := range nodes {
		info := node.Do("INFO").(string)
		number := func(name string) float64 {
			n, err := strconv.ParseFloat(regexp.MustCompile(`\n` + name + `:(\S+)`).FindStringSubmatch(info)[1], 64)
			storetest.Want(b, err, nil)
			return n
		}
		bytes += number("used_memory") - number("mem_clients_normal")
		cpuSeconds += number("used_cpu_user") + number("used_cpu_sys")
	}
	return bytes, cpuSeconds
}
