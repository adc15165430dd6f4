package main

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// A policy gives the probability of each shot in a position.
type policy func(layouts.Position) tactics.Odds

func solverPolicy(p layouts.Position) tactics.Odds {
	counts := layouts.CachedCount(p)
	return tactics.EvenOdds(counts.Best(p.Open()))
}

// A step is one shot of a game.
type step struct {
	position layouts.Position
	odds     tactics.Odds
	// after estimates the shots still needed after each possible shot.
	after [layouts.Slots]float64
}

// playGame plays one game and returns its shots, corrected for the luck of the policy's own
// random choices. That luck has mean zero on every layout, however poor the estimates are,
// so the result is unbiased for any way of hiding, and less noisy than plain shots.
func playGame(odds policy, fleet tactics.Fleet, rng *rand.Rand) float64 {
	var s step
	ships, luck := fleet.Cells(), 0.0
	for s.position.Hits != ships {
		s.odds = odds(s.position)
		shot := s.odds.Draw(rng)
		luck += s.luckOf(shot, fleet)
		s.position = s.position.With(shot, ships.Has(shot))
	}
	return float64(s.position.Shots()) + luck
}

// luckOf returns the shots saved by drawing this shot, compared with the policy's average shot.
func (s *step) luckOf(shot int, fleet tactics.Fleet) float64 {
	open := s.position.Open()
	afloat := fleet.Cells() & open
	if afloat.Len() <= 2 && afloat&afloat.Neighbours() == 0 {
		s.estimateEndgame(afloat)
	} else {
		afterMiss := shotsNeeded(fleet, s.position.Hits, open.Len()-1)
		for slot := range open.All() {
			s.after[slot] = afterMiss
			if afloat.Has(slot) {
				s.after[slot] = shotsNeeded(fleet, s.position.Hits|1<<slot, open.Len()-1)
			}
		}
	}
	luck := -s.after[shot]
	for slot := range open.All() {
		luck += s.odds[slot] * s.after[slot]
	}
	return luck
}

// estimateEndgame fills in after when one or two lone cells are afloat. It assumes that the
// cells keep their relative odds, so a is shot before b with probability a/(a+b).
func (s *step) estimateEndgame(afloat layouts.Bits) {
	// Odds of zero would leave the order of two cells undefined.
	const floor = 1e-9
	first, second := afloat.First(), (afloat & (afloat - 1)).First()
	water := s.position.Open() &^ afloat
	var beforeFirst, beforeSecond, beforeLast float64
	for slot := range water.All() {
		own := s.odds[slot] + floor
		chance := own / (own + s.odds[first] + floor)
		beforeFirst += chance
		if afloat.Len() == 2 {
			other := own / (own + s.odds[second] + floor)
			beforeSecond += other
			chance += other - own/(own+s.odds[first]+s.odds[second]+2*floor)
		}
		beforeLast += chance
		s.after[slot] = -chance
	}
	for slot := range water.All() {
		s.after[slot] += beforeLast + float64(afloat.Len())
	}
	s.after[first] = 0
	if afloat.Len() == 2 {
		s.after[first], s.after[second] = 1+beforeSecond, 1+beforeFirst
	}
}

// shotsNeeded roughly estimates the remaining shots, given the true layout. It assumes that the
// 1x1 ships are found by random search. Finding and finishing the larger ships wastes shots,
// but those partly serve that search too.
func shotsNeeded(fleet tactics.Fleet, hits layouts.Bits, open int) float64 {
	var singles, larger, unfound, waste float64
	for ship, cells := range fleet {
		switch afloat := float64((cells &^ hits).Len()); {
		case tactics.ShipKinds[ship] == tactics.Single:
			singles += afloat
		case cells&hits == 0:
			larger += afloat
			unfound += 1 / afloat
		case afloat > 0:
			larger += afloat
			waste++
		}
	}
	water := float64(open) - larger - singles
	unlocated := singles + 0.8*unfound
	return larger + singles + water*unlocated/(unlocated+1) + min(water, waste)/(unlocated+1)/(unlocated+1)
}
