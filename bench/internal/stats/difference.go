package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// power is the statistical power that Needed plans for: the chance of detecting a true difference.
const power = 0.8

// Difference estimates the mean of paired differences, and reports whether it differs
// significantly from zero at level alpha.
func (s *Sample) Difference(alpha float64, possible Range) (e *Estimate, decided bool) {
	e = s.EstimateAt(alpha, possible)
	if e == nil {
		return nil, false
	}
	// Identical differences have no variance, so use a sign test.
	if e.SD == 0 && e.Mean != 0 && math.Pow(2, 1-s.n) > alpha {
		e.CI95 = [2]float64{Round(possible.Low), Round(possible.High)}
	}
	return e, e.CI95[0] > 0 || e.CI95[1] < 0
}

// Above reports whether the mean is significantly above zero, by a one-sided test at level alpha.
func (s *Sample) Above(alpha float64) bool {
	e, decided := s.Difference(2*alpha, Range{math.Inf(-1), math.Inf(1)})
	return decided && e.Mean > 0
}

// Needed is the number of paired differences at which a test at level alpha has 80% power,
// if the true mean and standard deviation are these. It is infinite for a mean of zero.
func Needed(mean, sd, alpha float64) float64 {
	if mean == 0 {
		return math.Inf(1)
	}
	reach := distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(power)
	root := reach * sd / mean
	return math.Ceil(root * root)
}
