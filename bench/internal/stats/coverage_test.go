package stats

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// coverage is the share of short runs whose interval holds the population's mean.
func coverage(population []float64, games, trials int) float64 {
	truth, covered := stat.Mean(population, nil), 0
	rng := rand.New(rand.NewPCG(1, uint64(games)))
	for range trials {
		var sample Sample
		for range games {
			sample.Add(population[rng.IntN(len(population))])
		}
		if interval := sample.Estimate(anything).CI95; interval[0] <= truth && truth <= interval[1] {
			covered++
		}
	}
	return float64(covered) / float64(trials)
}

// The populations are the first 1,000 games of a run of the built-in players.
// Student's interval alone fails this test on the skewed ones.
func TestIntervalsCoverTheTruth(t *testing.T) {
	var populations map[string][]float64
	data, err := os.ReadFile("testdata/populations.json")
	if err == nil {
		err = json.Unmarshal(data, &populations)
	}
	if err != nil || len(populations) == 0 {
		t.Fatalf("no populations: %v", err)
	}
	for name, values := range populations {
		for games, trials := range map[int]int{10: 3000, 100: 1000} {
			got := coverage(values, games, trials)
			if t.Logf("%s at %d games: %.1f%%", name, games, 100*got); got < 0.93 || got > 0.97 {
				t.Fail()
			}
		}
	}
}
