package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"periscope/bench/internal/stats"
)

// Two players are distinct if their mean shots differ by distinctFrom, and close if by at most closeUpTo.
const distinctFrom, closeUpTo = 0.5, 1.5

const separationHeaders = "median calls\tquartiles\tclose pairs\tin the order of mean shots"

// A separation says how well a measure tells players apart.
type separation struct {
	// calls holds, sorted, the calls per player that it takes to separate each close pair.
	// It is infinite for a pair that the measure ranks wrongly.
	calls             []float64
	ordered, distinct int
}

// separate compares how a measure ranks the players with their true mean shots. figures holds
// the measure's values by player. better is 1 if more is better, or else -1.
func separate(shots []float64, figures [][]float64, better, callsEach float64) (s separation) {
	gaps := make([]float64, len(figures[0]))
	for a := range shots {
		for b := range a {
			ahead := shots[b] - shots[a]
			if math.Abs(ahead) < distinctFrom {
				continue
			}
			mean, sd := stat.PopMeanStdDev(floats.SubTo(gaps, figures[a], figures[b]), nil)
			calls := math.Inf(1)
			s.distinct++
			if mean*better*ahead > 0 {
				calls = callsEach * stats.Needed(mean, sd, stats.Alpha)
				s.ordered++
			}
			if math.Abs(ahead) <= closeUpTo {
				s.calls = append(s.calls, calls)
			}
		}
	}
	slices.Sort(s.calls)
	return s
}

func (s separation) quartile(n int) float64 {
	last := len(s.calls) - 1
	return (s.calls[last*n/4] + s.calls[(last*n+3)/4]) / 2
}

func (s separation) String() string {
	return fmt.Sprintf("%.0f\t%.0f to %.0f\t%d\t%d of %d",
		s.quartile(2), s.quartile(1), s.quartile(3), len(s.calls), s.ordered, s.distinct)
}
