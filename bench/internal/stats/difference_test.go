package stats

import (
	"math/rand/v2"
	"testing"
)

func TestNeededDifferencesDecideFourTimesInFive(t *testing.T) {
	const alpha, trials = 0.01, 1000
	rng := rand.New(rand.NewPCG(1, 2))
	for gap, want := range map[float64][2]float64{10: {0.75, 0.85}, 0: {0, 2 * alpha}} {
		decided := 0.0
		for range trials {
			var s Sample
			for range int(Needed(10, 40, alpha)) {
				s.Add(gap + 40*rng.NormFloat64())
			}
			if _, is := s.Difference(alpha, anything); is {
				decided++
			}
		}
		if share := decided / trials; share < want[0] || share > want[1] {
			t.Errorf("a gap of %v is decided %v of the time, want %v", gap, share, want)
		}
	}
}

func TestEqualDifferencesNeedASignTest(t *testing.T) {
	var s Sample
	for n := 1; n <= 6; n++ {
		s.Add(3)
		if _, decided := s.Difference(Alpha, anything); decided != (n == 6) {
			t.Errorf("%d differences: decided %v", n, decided)
		}
	}
}
