// Package stats gives means and shares with 95% intervals, in constant memory.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the chance that a 95% interval misses.
const Alpha = 0.05

// z is the normal quantile that leaves 2.5% above it.
const z = 1.959963984540054

// A Range holds every value that a mean could have.
type Range struct{ Low, High float64 }

// An Estimate is a mean with its 95% interval.
type Estimate struct {
	Mean float64    `json:"mean"`
	SD   float64    `json:"sd"`
	CI95 [2]float64 `json:"ci95"`
}

// A Sample accumulates values. The zero Sample is empty.
type Sample struct {
	n, mean float64
	// squares and cubes are sums of powers of the distance from the mean.
	squares, cubes float64
}

// Add includes one value.
func (s *Sample) Add(x float64) {
	s.n++
	distance := x - s.mean
	shift := distance / s.n
	square := distance * shift * (s.n - 1)
	s.mean += shift
	s.cubes += square*shift*(s.n-2) - 3*shift*s.squares
	s.squares += square
}

// Len is the number of values.
func (s *Sample) Len() int { return int(s.n) }

// Estimate gives the 95% interval.
func (s *Sample) Estimate(possible Range) *Estimate { return s.EstimateAt(Alpha, possible) }

// EstimateAt gives the interval that misses the truth with the chance alpha. It
// returns nil for an empty sample. One value says nothing of the
// spread, so its interval is the whole range.
//
// Student's interval falls short on the side of a long tail, which a few games
// seldom show. That side is stretched by the Cornish-Fisher term for the
// sample's skewness. The other is left alone, because the skewness of a few
// games is too noisy to justify shrinking it.
func (s *Sample) EstimateAt(alpha float64, possible Range) *Estimate {
	if s.n == 0 {
		return nil
	}
	low, high, sd := possible.Low, possible.High, 0.0
	if s.n > 1 {
		sd = math.Sqrt(s.squares / (s.n - 1))
		t := distuv.StudentsT{Sigma: 1, Nu: s.n - 1}.Quantile(1 - alpha/2)
		stretch := s.skewness(sd) * (2*t*t + 1) / (6 * math.Sqrt(s.n))
		standardError := sd / math.Sqrt(s.n)
		low = max(low, s.mean-(t-min(stretch, 0))*standardError)
		high = min(high, s.mean+(t+max(stretch, 0))*standardError)
	}
	// Values with their luck taken out can lie beyond what a true mean could be.
	mean := min(max(s.mean, possible.Low), possible.High)
	return &Estimate{Round(mean), Round(sd), [2]float64{Round(min(low, mean)), Round(max(high, mean))}}
}

// Skill is Estimate for skills, which are often all alike in a small sample. Its
// interval leaves room for answers of a sort too rare to have come up: random
// ones below, and perfect ones above.
func (s *Sample) Skill(worst float64) *Estimate {
	e := s.Estimate(Range{worst, 100})
	if e != nil {
		unseen := 1 - math.Pow(Alpha/2, 1/s.n)
		e.CI95[0] = Round(min(e.CI95[0], e.Mean-unseen*e.Mean))
		e.CI95[1] = Round(max(e.CI95[1], e.Mean+unseen*(100-e.Mean)))
	}
	return e
}

func (s *Sample) skewness(sd float64) float64 {
	if s.n < 3 || sd == 0 {
		return 0
	}
	return s.n / ((s.n - 1) * (s.n - 2)) * s.cubes / (sd * sd * sd)
}

// Round keeps six decimals, so that stored figures are short.
func Round(x float64) float64 {
	if x = math.Round(x*1e6) / 1e6; x == 0 {
		return 0 // Never -0.
	}
	return x
}
