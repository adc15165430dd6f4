package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// power is the chance of finding a true difference, which Needed plans for.
const power = 0.8

// Difference estimates a mean of paired differences, and reports whether it is
// told apart from zero, wrongly with the chance alpha.
func (s *Sample) Difference(alpha float64, possible Range) (e *Estimate, decided bool) {
	if e = s.EstimateAt(alpha, possible); e == nil {
		return nil, false
	}
	// Equal differences have no spread to judge by, so a sign test judges them.
	if e.SD == 0 && e.Mean != 0 && math.Pow(2, 1-s.n) > alpha {
		e.CI95 = [2]float64{Round(possible.Low), Round(possible.High)}
	}
	return e, e.CI95[0] > 0 || e.CI95[1] < 0
}

// Above reports whether the mean is above zero, wrongly with the chance alpha.
func (s *Sample) Above(alpha float64) bool {
	e, decided := s.Difference(2*alpha, Range{math.Inf(-1), math.Inf(1)})
	return decided && e.Mean > 0
}

// Needed is the number of paired differences that tell their mean from zero
// four times in five, at the error rate alpha. It is infinite for a mean of zero.
func Needed(mean, sd, alpha float64) float64 {
	if mean == 0 {
		return math.Inf(1)
	}
	reach := distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(power)
	root := reach * sd / mean
	return math.Ceil(root * root)
}
