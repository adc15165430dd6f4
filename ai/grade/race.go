package grade

// winChance is the chance that a player who has just shot sinks the other fleet first, if both
// play as well as is known from here. The two searches are independent.
func winChance(own, other *standing, hit bool) float64 {
	if own.unhit == 0 {
		return 1
	}
	// The player wins if its misses to come are fewer than the other's plus lead.
	lead := other.unhit - own.unhit
	if own.ShootAgain {
		// Only a miss ends a turn, so hits take no time.
		lead = 0
		if hit {
			lead = 1
		}
	}
	chance := 0.0
	theirs := other.missesToCome()
	for misses, p := range own.missesToCome() {
		for _, q := range theirs[min(max(0, misses-lead+1), len(theirs)):] {
			chance += p * q
		}
	}
	return min(1, chance)
}

// missesToCome returns the chance of each number of misses before the fleet is sunk. It is a
// beta-binomial distribution with the outlook's mean.
func (s *standing) missesToCome() []float64 {
	// The search for one cell is about equally likely to end at any time, and alpha = 1 gives that. With more
	// to find, the length is more concentrated. "lab win-chance" checks these two constants.
	const base, perDoubt = 0.6, 0.45
	if s.water == 0 {
		return []float64{1}
	}
	n := float64(s.water)
	mean := min(max((s.Needed-float64(s.unhit))/n, 0.01), 0.99)
	alpha := base + perDoubt*s.doubt
	beta := alpha * (1 - mean) / mean

	chances := make([]float64, s.water+1)
	chances[0] = 1
	for k := range s.water {
		chances[0] *= (beta + float64(k)) / (alpha + beta + float64(k))
	}
	for i := range s.water {
		k := float64(i)
		chances[i+1] = chances[i] * (n - k) * (alpha + k) / ((k + 1) * (beta + n - k - 1))
	}
	return chances
}
