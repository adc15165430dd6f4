package main

import "math"

// A constraint keeps the mean shots against one family under a bound. Its Lagrange
// multiplier is the weight of a shot there, where one on the adversary's layouts
// has 1.
type constraint struct {
	family
	bound float64
	// tolerance is the excess at which the multiplier rises fastest.
	tolerance float64
	// excess and games are decaying sums, and base is the multiplier at no excess.
	excess, games, base float64
}

func (l *constraint) observe(shots float64) { l.excess, l.games = l.excess+shots-l.bound, l.games+1 }

// mean is shrunk towards the bound while there are few games.
func (l *constraint) mean() float64 { return l.bound + l.excess/(l.games+10) }

func (l *constraint) violation() float64 { return max(-1, min(1, (l.mean()-l.bound)/l.tolerance)) }

func (l *constraint) multiplier() float64 { return l.base * math.Exp(l.violation()/2) }

func (l *constraint) decay() {
	const memory, drift, lowest, highest = 0.9, 0.02, 0.02, 12
	l.base = max(lowest, min(highest, l.base*math.Exp(drift*l.violation())))
	l.excess, l.games = memory*l.excess, memory*l.games
}
