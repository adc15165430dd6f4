// Package stats computes means and proportions with 95% confidence intervals, in constant
// memory. Start at [Sample].
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the significance level of a 95% interval.
const Alpha = 0.05

// z is the normal quantile that leaves 2.5% above it.
const z = 1.959963984540054

// A Range bounds the values that a mean could have.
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
	// squares and cubes are the sums of the squared and cubed deviations from the mean.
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

// EstimateAt gives the 1-alpha confidence interval, or nil for an empty sample. A single
// value has no variance, so its interval is the whole range.
//
// Student's interval is too short on the side of a long tail, which a small sample seldom
// shows. That side is stretched by the Cornish-Fisher term for the sample's skewness. The
// other side is not shrunk, because a small sample's skewness is too noisy to justify it.
func (s *Sample) EstimateAt(alpha float64, possible Range) *Estimate {
	if s.n == 0 {
		return nil
	}
	low, high := possible.Low, possible.High
	sd := 0.0
	if s.n > 1 {
		sd = math.Sqrt(s.squares / (s.n - 1))
		t := distuv.StudentsT{Sigma: 1, Nu: s.n - 1}.Quantile(1 - alpha/2)
		stretch := s.skewness(sd) * (2*t*t + 1) / (6 * math.Sqrt(s.n))
		standardError := sd / math.Sqrt(s.n)
		low = max(low, s.mean-(t-min(stretch, 0))*standardError)
		high = min(high, s.mean+(t+max(stretch, 0))*standardError)
	}
	// Luck-adjusted values can average outside the possible range, so clamp the mean.
	mean := min(max(s.mean, possible.Low), possible.High)
	return &Estimate{Round(mean), Round(sd), [2]float64{Round(min(low, mean)), Round(max(high, mean))}}
}

// Skill is Estimate for skill scores, which are often all equal in a small sample. It widens the
// interval to allow for answers too rare to have been sampled: random ones (0) and perfect ones (100).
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
	x = math.Round(x*1e6) / 1e6
	if x == 0 {
		return 0 // Never -0.
	}
	return x
}
