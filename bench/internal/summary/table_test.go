package summary

import (
	"testing"

	"periscope/bench/internal/stats"
)

func TestNoFigureIsMinusZero(t *testing.T) {
	e := &stats.Estimate{Mean: -0.04, CI95: [2]float64{-10, -0.001}}
	for verb, want := range map[string]string{"%.0f": "0 [-10, 0]", "%+.2f": "-0.04 [-10.00, +0.00]"} {
		if got := interval(verb, e); got != want {
			t.Errorf("%s gives %s", verb, got)
		}
	}
}
