package main

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// A policy gives the odds of each shot in a position.
type policy func(layouts.Position) tactics.Odds

func masterPolicy() policy {
	var evaluation tactics.Evaluation
	seeker := tactics.Seeker{Network: tactics.MasterNetwork()}
	return func(p layouts.Position) tactics.Odds {
		seeker.Evaluate(p, &evaluation)
		return evaluation.Odds
	}
}

func solverPolicy(p layouts.Position) tactics.Odds {
	counts := layouts.Recall(p)
	return tactics.EvenOdds(counts.Best(p.Open()))
}

// A step is one shot of a game.
type step struct {
	position layouts.Position
	odds     tactics.Odds
	// after estimates the shots still needed after each possible shot.
	after [layouts.Slots]float64
	shot  int
	// luck is the shot's estimate less the mean of them under the odds.
	luck float64
}

// playGame plays one game and returns its shots, less the luck of the policy's own
// draws. That luck has mean zero on every layout, however poor the estimates, so
// this measures any hider without bias and with less noise.
func playGame(odds policy, fleet tactics.Fleet, rng *rand.Rand, observe func(*step)) float64 {
	var s step
	ships, luck := fleet.Cells(), 0.0
	for p := (layouts.Position{}); p.Hits != ships; p = p.With(s.shot, ships.Has(s.shot)) {
		s.position, s.odds = p, odds(p)
		s.shot = s.odds.Draw(rng)
		luck += s.estimate(fleet)
		if observe != nil {
			observe(&s)
		}
	}
	return float64(s.position.Shots()+1) - luck
}

// estimate fills in after and luck, and returns luck.
func (s *step) estimate(fleet tactics.Fleet) float64 {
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
	s.luck = s.after[s.shot]
	for slot := range open.All() {
		s.luck -= s.odds[slot] * s.after[slot]
	}
	return s.luck
}

// estimateEndgame fills in after when one or two lone cells are afloat, supposing
// that the cells keep their odds. One then comes before another in proportion to
// them.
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

// shotsNeeded is a rough estimate that knows the layout. The 1x1 ships are
// found in a random order of the cells; finding and finishing the larger ships
// wastes shots, but those are partly spent on that order anyway.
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
