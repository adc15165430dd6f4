package storetest

import (
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"periscope/engine"
	"periscope/internal/store"
)

const pageSize = 20

// BenchmarkList reads pages of 20 games, in turn from a store of 100 games and from one of 100,000.
// It reports the median time for each, and their ratio.
func BenchmarkList(b *testing.B, open func() store.Store) {
	stores := [2]store.Store{open(), open()}
	middles := [2]int64{fill(b, stores[0], 100), fill(b, stores[1], 100_000)}
	for _, query := range []struct {
		name  string
		list  store.List
		after [2]int64
	}{
		{name: "results", list: Results, after: middles},
		{name: "ref", list: store.List{Ref: "0"}},
		{name: "phase", list: store.List{Phase: engine.PlacementP1}},
	} {
		b.Run(query.name, func(b *testing.B) {
			var times [2][]time.Duration
			for b.Loop() {
				for i, s := range stores {
					start := time.Now()
					page, err := s.List(b.Context(), query.list, query.after[i], pageSize)
					times[i] = append(times[i], time.Since(start))
					if len(page.Games) != pageSize {
						b.Fatalf("the page has %d games, %v", len(page.Games), err)
					}
				}
			}
			small, large := median(times[0]), median(times[1])
			b.ReportMetric(small, "ns/page-of-100")
			b.ReportMetric(large, "ns/page-of-100000")
			b.ReportMetric(large/small, "ratio")
		})
	}
}

// fill stores games, and returns a position about halfway through them.
// Four in five are finished, and each ref has a page of them, spread over the whole store.
func fill(b *testing.B, s store.Store, games int) (middle int64) {
	add := func(from, to int) {
		var writers sync.WaitGroup
		for writer := range racers {
			writers.Go(func() {
				for i := from + writer; i < to; i += racers {
					ref := strconv.Itoa(i % (games / pageSize))
					if g := CreateInvite(b, s, ref); i%5 > 0 {
						Resign(b, s, g)
					}
				}
			})
		}
		writers.Wait()
	}
	add(0, games/2)
	middle = store.NextPosition(0)
	add(games/2, games)
	return middle
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}
