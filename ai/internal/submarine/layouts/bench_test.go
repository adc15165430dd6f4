//go:build unix

package layouts

import (
	"testing"

	"periscope/ai/internal/solvertest"
)

// BenchmarkPosterior times every counter on the positions of whole games. The
// cache is warmed by other games than those that it is timed on.
func BenchmarkPosterior(b *testing.B) {
	warm := newCache()
	for _, p := range gamePositions(0, 5000) {
		warm.count(p)
	}
	counters := [...]func(Position) Counts{Count, warm.count, loopOverThreeShips, listLargerShips}
	var spent [len(counters)]float64
	var moves float64
	for game := uint64(1); b.Loop(); game++ {
		positions := gamePositions(game, 1)
		moves += float64(len(positions))
		for i, count := range counters {
			spent[i] += solvertest.CPUSeconds(func() {
				for _, p := range positions {
					count(p)
				}
			})
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range [...]string{"count", "cached", "loop", "list"} {
		b.ReportMetric(1e6*spent[i]/moves, name+"-us/move")
	}
	b.ReportMetric(spent[2]/spent[0], "loop/count")
	b.ReportMetric(spent[3]/spent[0], "list/count")
}
