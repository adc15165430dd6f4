package main

import "math"

// A limit keeps the mean shots against one family to an allowance. Its price is
// what a shot there counts for, against one on the costliest layouts.
type limit struct {
	family
	allowance float64
	// tolerance is the excess at which the price rises fastest.
	tolerance float64
	// excess and games are fading sums, and base is the price at no excess.
	excess, games, base float64
}

func (l *limit) watch(shots float64) { l.excess, l.games = l.excess+shots-l.allowance, l.games+1 }

// mean doubts an excess until several games have shown it.
func (l *limit) mean() float64 { return l.allowance + l.excess/(l.games+10) }

func (l *limit) pressure() float64 { return max(-1, min(1, (l.mean()-l.allowance)/l.tolerance)) }

func (l *limit) price() float64 { return l.base * math.Exp(l.pressure()/2) }

func (l *limit) fade() {
	const memory, drift, cheapest, dearest = 0.9, 0.02, 0.02, 12
	l.base = max(cheapest, min(dearest, l.base*math.Exp(drift*l.pressure())))
	l.excess, l.games = memory*l.excess, memory*l.games
}
