package main

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine/submarine"
)

// restraint draws the network's outputs in the sweep back to a novice's. Without
// it, a cell where the hider has not been lately sinks to the very end of the
// order, where it has no gradient left and becomes the perfect hiding place.
const restraint = 0.015

// A learner is a seeker that gathers its policy gradient as it plays. A game's
// weight is what it counts for in that gradient.
type learner struct {
	*optimiser
	// steps and choices are those of the last game.
	steps   []step
	choices [layouts.Slots]tactics.Choice
	// usualError is how far the steps' estimates tend to be off, by hits and shots so far.
	usualError [submarine.ShipCells][layouts.Slots]float64
	pass       tactics.Pass
	traits     []tactics.Signal
}

func (l *learner) record(fleet tactics.Fleet, rng *rand.Rand) (shots float64) {
	seeker := tactics.Seeker{Network: l.network}
	odds := func(p layouts.Position) tactics.Odds {
		choice := &l.choices[p.Shots()]
		seeker.Weigh(p, choice)
		return choice.Odds
	}
	l.steps, shots = record(odds, fleet, rng)
	return shots
}

// play returns the shots that a fleet costs in one game, and adds their
// gradient. What a step's estimates foresee is averaged over every cell, so only
// their later errors are left to the cell drawn, and those fade with distance.
func (l *learner) play(fleet tactics.Fleet, weight float64, rng *rand.Rand) float64 {
	const fading = 0.8
	shots := l.record(fleet, rng)
	var unforeseen [layouts.Slots]float64
	errors := 0.0
	for i := len(l.steps) - 2; i >= 0; i-- {
		s, next := &l.steps[i], &l.steps[i+1]
		errors = fading*errors + 1 + next.expected() - s.after[s.shot]
		usual := &l.usualError[s.position.Hits.Len()][i]
		unforeseen[i] = errors - *usual
		*usual += 0.01 * unforeseen[i]
	}
	l.addSlope(weight, restraint, func(i, slot int) float64 {
		return l.steps[i].after[slot] - l.steps[i].expected()
	}, &unforeseen, rng)
	return shots
}

// playUniform is play for a uniform layout, where the exact chances say what a
// shot costs with no noise at all. Shooting a cell now puts it ahead of others,
// which costs the difference of their chances if it is the last ship cell: that
// is exact with one to find, and an estimate before.
func (l *learner) playUniform(weight float64, rng *rand.Rand) {
	l.record(uniform.draw(rng), rng)
	l.addSlope(weight, 0, func(i, slot int) (cost float64) {
		s, chances := &l.steps[i], &l.choices[i].Chances
		for other := range s.position.Open().All() {
			cost += (chances[other] - chances[slot]) * precedes(s.odds[other], s.odds[slot])
		}
		return cost / float64(submarine.ShipCells-s.position.Hits.Len())
	}, new([layouts.Slots]float64), rng)
}

// adjustedShots measures the last game, whose layout must have been uniform.
func (l *learner) adjustedShots() (shots float64) {
	for i := range l.steps {
		s := &l.steps[i]
		shots += 1 - luck.Of(s.position, s.shot, i+1 == len(l.steps) || l.steps[i+1].position.Hits != s.position.Hits)
	}
	return shots
}

// addSlope adds the last game's gradient, given at each step what every cell was
// foreseen to cost, and what the one drawn cost beyond that.
func (l *learner) addSlope(weight, restraint float64, foreseen func(i, slot int) float64, unforeseen *[layouts.Slots]float64, rng *rand.Rand) {
	const negligible = 2e-3
	var factors [layouts.Slots]tactics.Outputs
	var counted layouts.Bits
	for i := range l.steps {
		s := &l.steps[i]
		var pulls [layouts.Slots]float64
		var likely layouts.Bits
		total, mass := 0.0, 0.0
		for slot, odds := range &s.odds {
			if odds > negligible || slot == s.shot {
				likely |= 1 << slot
				pulls[slot] = odds * foreseen(i, slot)
				total, mass = total+pulls[slot], mass+odds
			}
		}
		pulls[s.shot] += unforeseen[i]
		total += unforeseen[i]
		for slot := range likely.All() {
			pull := float32(pulls[slot] - total*s.odds[slot]/mass)
			for j, measure := range &l.choices[i].Measures[slot] {
				factors[slot][j] += pull * measure
			}
		}
		counted |= likely
		if i+1 == len(l.steps) || l.steps[i+1].position.Hits != s.position.Hits {
			l.propagate(s.position.Hits, counted, &factors, weight, restraint, rng)
			counted = 0
		}
	}
}

// propagate spends the factors that cells have gathered since the last hit, for
// which the network gave its outputs only once.
func (l *learner) propagate(hits, cells layouts.Bits, factors *[layouts.Slots]tactics.Outputs, weight, restraint float64, rng *rand.Rand) {
	chart := tactics.ChartOf(hits)
	if hits.Len() < tactics.SweepHits {
		restraint = 0
	}
	for slot := range cells.All() {
		own, share := factors[slot], 1.0
		factors[slot] = tactics.Outputs{}
		if hits.Len() < tactics.SweepHits {
			// Most factors in the hunt are tiny. Passing on a sample keeps their mean.
			const worthwhile = 0.01
			size := 0.0
			for _, factor := range own {
				size += math.Abs(float64(factor))
			}
			if share = min(1, size*weight/worthwhile); rng.Float64() >= share {
				continue
			}
		}
		l.traits = chart.Describe(l.traits[:0], slot)
		outputs := l.pass.Forward(l.network, l.traits)
		for j := range own {
			own[j] = own[j]*float32(weight/share) + float32(weight*restraint)*(outputs[j]-tactics.Instinct[j])
		}
		l.pass.Backward(l.network, own, l.slope)
	}
}
