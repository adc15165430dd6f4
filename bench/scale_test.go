package bench

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"
	"testing"
	"time"

	"periscope/ai"
	"periscope/bench/internal/report"
	"periscope/llm"
)

// BenchmarkTwoCores times whole runs of the built-in players, results included,
// on one core and on two. It needs two idle cores.
func BenchmarkTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	mustRun(b, newConfig(b, 100, nil)) // Warms the solver's caches for both.
	var took [2]time.Duration
	for b.Loop() {
		var runs [2]Config
		for i := range runs {
			runtime.GOMAXPROCS(i + 1)
			runs[i] = newConfig(b, 1000, nil)
			start := time.Now()
			mustRun(b, runs[i])
			took[i] += time.Since(start)
		}
		wantSame(b, runs[0], runs[1], report.SummaryFile, report.GamesFile, report.PageFile)
	}
	b.ReportMetric(float64(took[0])/float64(took[1]), "speedup")
}

// BenchmarkMemory gives the largest live heap of a long run and a short one.
func BenchmarkMemory(b *testing.B) {
	for b.Loop() {
		for _, games := range []int{1000, 10_000} {
			peak := peakHeap(func() { mustRun(b, newConfig(b, games, nil)) })
			b.ReportMetric(float64(peak)/(1<<20), fmt.Sprintf("MiB@%d", games))
		}
	}
}

func peakHeap(work func()) (peak uint64) {
	runtime.GC()
	var sampling sync.WaitGroup
	defer sampling.Wait()
	done := make(chan struct{})
	defer close(done)
	sampling.Go(func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for {
			select {
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
				metrics.Read(live)
				peak = max(peak, live[0].Value.Uint64())
			}
		}
	})
	work()
	return
}

func BenchmarkPositions(b *testing.B) {
	for _, name := range ai.Games().Names() {
		for _, task := range []string{"shot", "chances"} {
			b.Run(name+"/"+task, func(b *testing.B) {
				config := Config{Game: name, Task: task, Positions: b.N}
				if err := WritePositions(b.Context(), config, llm.Model{}); err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
