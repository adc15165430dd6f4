package stats

import "math"

// A Rate is a proportion of independent trials, with Wilson's 95% interval.
type Rate struct {
	Rate float64    `json:"rate"`
	CI95 [2]float64 `json:"ci95"`
}

// Wilson returns the rate of successes. It needs at least one trial.
func Wilson(successes, trials int) Rate {
	k, n := float64(successes), float64(trials)
	centre := (k + z*z/2) / (n + z*z)
	half := z / (n + z*z) * math.Sqrt(k*(n-k)/n+z*z/4)
	return Rate{Round(k / n), [2]float64{Round(centre - half), Round(centre + half)}}
}

// Share returns part/whole, or nil if whole is 0.
func Share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(Round(float64(part) / float64(whole)))
}

// Proportion is Wilson's rate as a mean of ones and zeros.
func Proportion(successes, trials int) *Estimate {
	r := Wilson(successes, trials)
	return &Estimate{Mean: r.Rate, SD: Round(math.Sqrt(r.Rate * (1 - r.Rate))), CI95: r.CI95}
}
