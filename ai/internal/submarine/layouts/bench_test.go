//go:build unix

package layouts

import (
	"syscall"
	"testing"
)

// cpuSeconds is used instead of wall time, which other processes would distort.
func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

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
			start := cpuSeconds(b)
			for _, p := range positions {
				count(p)
			}
			spent[i] += cpuSeconds(b) - start
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range [...]string{"count", "cached", "loop", "list"} {
		b.ReportMetric(1e6*spent[i]/moves, name+"-us/move")
	}
	b.ReportMetric(spent[2]/spent[0], "loop/count")
	b.ReportMetric(spent[3]/spent[0], "list/count")
}
