//go:build unix

package layouts

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
)

// BenchmarkClassic times the opening and whole games of solver against the
// baselines, with no cache, and then the same games with a cache that other games
// have warmed.
func BenchmarkClassic(b *testing.B) {
	count := func(p Position) Counts { return *solvertest.Must(Count(game.Unpaced(b.Context()), p, game.Quick)) }
	const openings, warmingGames = 20, 100
	for i := range warmingGames {
		greedyGame(b, classic, rand.New(rand.NewPCG(0, uint64(i))))
	}
	var opening, listed, games, untuned, cached, slowest float64
	for i := uint64(0); b.Loop(); i++ {
		var got, want Counts
		for range openings {
			opening += solvertest.CPUSeconds(func() { got = count(classic) }) / openings
		}
		listed += solvertest.CPUSeconds(func() { want = listFourShips(classic) })
		if got.Covering != want.Covering {
			b.Fatal("the opening differs")
		}
		var positions []Position
		cached += solvertest.CPUSeconds(func() { positions = greedyGame(b, classic, rand.New(rand.NewPCG(1, i))) })
		for _, p := range positions {
			move := solvertest.CPUSeconds(func() { got = count(p) })
			games += move
			slowest = max(slowest, move)
			untuned += solvertest.CPUSeconds(func() { want = countLastPair(p) })
			if got.Covering != want.Covering {
				b.Fatalf("%vdiffers", p)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	times := map[string]float64{
		"opening": opening, "listed": listed, "game": games, "untuned": untuned, "cached": cached,
	}
	for name, seconds := range times {
		b.ReportMetric(1e3*seconds/float64(b.N), name+"-ms")
	}
	b.ReportMetric(1e3*slowest, "slowest-move-ms")
	b.ReportMetric(listed/opening, "listed/opening")
	b.ReportMetric(untuned/games, "untuned/game")
}

// BenchmarkCorners gives the most CPU and memory that one search takes, over games
// of a random player, whose scattered hits are the hardest positions to count.
func BenchmarkCorners(b *testing.B) {
	pacer := game.Unpaced(b.Context())
	for name, start := range map[string]Position{
		"classic": classic, "sea-battle": seaBattle, "densest-apart": densest[1], "dense-apart-10x10": densest[3],
		"twelve-ships": empty(15, 15, true, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2),
	} {
		b.Run(name, func(b *testing.B) {
			worst := map[string]float64{}
			measure := func(name string, search func()) {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				seconds := solvertest.CPUSeconds(search)
				runtime.ReadMemStats(&after)
				worst[name+"-ms"] = max(worst[name+"-ms"], 1e3*seconds)
				worst[name+"-MB"] = max(worst[name+"-MB"], float64(after.TotalAlloc-before.TotalAlloc)/1e6)
			}
			for rng := rand.New(rand.NewPCG(2, 2)); b.Loop(); {
				measure("draw", func() { solvertest.Must(Draw(pacer, start, rng)) })
				for i, p := range play(b, start, rng, func(p Position) engine.CellSet { return p.Free.Minus(p.Hits) }) {
					measure("quick", func() { solvertest.Must(Count(pacer, p, game.Quick)) })
					if i%16 == 0 {
						measure("thorough", func() { solvertest.Must(Count(pacer, p, game.Thorough)) })
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for name, figure := range worst {
				b.ReportMetric(figure, name)
			}
		})
	}
}
