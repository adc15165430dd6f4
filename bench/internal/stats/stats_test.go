package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

var anything = Range{math.Inf(-1), math.Inf(1)}

func sampleOf(values ...float64) (s Sample) {
	for _, x := range values {
		s.Add(x)
	}
	return s
}

func TestRunningMomentsMatchPlainOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var values []float64
	for range 200 {
		values = append(values, 40+rng.ExpFloat64())
		if len(values) < 3 {
			continue
		}
		s := sampleOf(values...)
		got := s.Estimate(anything)
		mean, sd := stat.MeanStdDev(values, nil)
		off := math.Abs(got.Mean-mean) + math.Abs(got.SD-sd) + math.Abs(s.skewness(sd)-stat.Skew(values, nil))
		if off > 1e-5 {
			t.Fatalf("%d values: %+v is off by %v", len(values), *got, off)
		}
	}
}

func TestIntervals(t *testing.T) {
	for name, tc := range map[string]struct {
		sample   Sample
		possible Range
		want     [2]float64
	}{
		// 2.776445 is Student's quantile for four degrees of freedom.
		"a symmetric sample gets Student's": {sampleOf(1, 2, 3, 4, 5), anything, [2]float64{1.036757, 4.963243}},
		"one value gets the whole range":    {sampleOf(40), Range{0, 49}, [2]float64{0, 49}},
		"the impossible is cut off":         {sampleOf(1, 48), Range{0, 49}, [2]float64{0, 49}},
		"equal values get a point":          {sampleOf(0, 0, 0), Range{0, 49}, [2]float64{0, 0}},
	} {
		if got := tc.sample.Estimate(tc.possible).CI95; got != tc.want {
			t.Errorf("%s: %v, want %v", name, got, tc.want)
		}
	}
}

func TestWilsonMatchesTheTextbook(t *testing.T) {
	for _, tc := range []struct {
		successes, trials int
		low, high         float64
	}{{0, 10, 0, 0.2775}, {5, 10, 0.2366, 0.7634}, {10, 10, 0.7225, 1}} {
		if got := Wilson(tc.successes, tc.trials).CI95; math.Abs(got[0]-tc.low)+math.Abs(got[1]-tc.high) > 1e-4 {
			t.Errorf("%d of %d: %v, want [%v %v]", tc.successes, tc.trials, got, tc.low, tc.high)
		}
	}
}
