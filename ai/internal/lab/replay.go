package main

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
)

// savedByLastShip replays a game as if only the twelve cells of others held ships,
// diverging at the shot that hit the thirteenth. A ship on any cell that is still
// open once those are hit would have been the last one afloat. It returns, for
// each such cell, the mean number of cells then left unshot.
func savedByLastShip(seeker policy, others layouts.Bits, steps []step, rng *rand.Rand) (savedShots [layouts.Slots]float64) {
	var p layouts.Position
	for _, s := range steps {
		if p.Hits == others || s.position != p {
			break
		}
		p = p.With(s.shot, others.Has(s.shot))
	}
	for p.Hits != others {
		odds := seeker(p)
		slot := odds.Draw(rng)
		p = p.With(slot, others.Has(slot))
	}
	if p.Open() == 0 {
		return savedShots
	}
	odds := seeker(p)
	for slot := range p.Open().All() {
		for other := range (p.Open() &^ (1 << slot)).All() {
			savedShots[slot] += precedes(odds[slot], odds[other])
		}
	}
	return savedShots
}

// precedes is the chance that one cell is shot before another, if they keep their odds.
func precedes(own, other float64) float64 {
	// Odds of zero would leave the order of two cells undefined.
	const floor = 1e-9
	return (own + floor) / (own + other + 2*floor)
}
