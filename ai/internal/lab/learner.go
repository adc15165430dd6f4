package main

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine/submarine"
)

// regularisation pulls the network's endgame outputs towards their initial values.
// Without it, a cell that the hider has not used lately goes to the end of the
// shooting order, where its gradient vanishes and it becomes the best hiding
// place.
const regularisation = 0.015

// A learner is a seeker that gathers its policy gradient as it plays. A game's
// weight is what it counts for in that gradient.
type learner struct {
	*optimiser
	// steps and evaluations are those of the last game.
	steps       []step
	evaluations [layouts.Slots]tactics.Evaluation
	// meanError is the running mean error of the steps' estimates, by hits and
	// shots so far.
	meanError [submarine.ShipCells][layouts.Slots]float64
	pass      tactics.Pass
	features  []tactics.Input
}

func (l *learner) record(fleet tactics.Fleet, rng *rand.Rand) (shots float64) {
	seeker := tactics.Seeker{Network: l.network}
	odds := func(p layouts.Position) tactics.Odds {
		evaluation := &l.evaluations[p.Shots()]
		seeker.Evaluate(p, evaluation)
		return evaluation.Odds
	}
	l.steps, shots = record(odds, fleet, rng)
	return shots
}

// play returns the shots that a fleet costs in one game, and adds their gradient.
// To cut variance, a step's estimates are averaged over every cell, and only their
// later errors, discounted by distance, are credited to the cell drawn.
func (l *learner) play(fleet tactics.Fleet, weight float64, rng *rand.Rand) float64 {
	const traceDecay = 0.8
	shots := l.record(fleet, rng)
	var residual [layouts.Slots]float64
	errors := 0.0
	for i := len(l.steps) - 2; i >= 0; i-- {
		s, next := &l.steps[i], &l.steps[i+1]
		errors = traceDecay*errors + 1 + next.expected() - s.after[s.shot]
		usual := &l.meanError[s.position.Hits.Len()][i]
		residual[i] = errors - *usual
		*usual += 0.01 * residual[i]
	}
	l.addGradient(weight, regularisation, func(i, slot int) float64 {
		return l.steps[i].after[slot] - l.steps[i].expected()
	}, &residual, rng)
	return shots
}

// playUniform is play for a uniform layout, where the exact chances say what a
// shot costs with no noise at all. Shooting a cell now puts it ahead of others,
// which costs the difference of their chances if it is the last ship cell: that
// is exact with one to find, and an estimate before.
func (l *learner) playUniform(weight float64, rng *rand.Rand) {
	l.record(uniform.draw(rng), rng)
	l.addGradient(weight, 0, func(i, slot int) (cost float64) {
		s, chances := &l.steps[i], &l.evaluations[i].Chances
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

// addGradient adds the last game's gradient, given at each step every cell's
// predicted cost and the residual of the cell drawn.
func (l *learner) addGradient(weight, regularisation float64, predicted func(i, slot int) float64, residual *[layouts.Slots]float64, rng *rand.Rand) {
	const negligible = 2e-3
	var factors [layouts.Slots]tactics.Outputs
	var counted layouts.Bits
	for i := range l.steps {
		s := &l.steps[i]
		var advantages [layouts.Slots]float64
		var likely layouts.Bits
		total, mass := 0.0, 0.0
		for slot, odds := range &s.odds {
			if odds > negligible || slot == s.shot {
				likely |= 1 << slot
				advantages[slot] = odds * predicted(i, slot)
				total, mass = total+advantages[slot], mass+odds
			}
		}
		advantages[s.shot] += residual[i]
		total += residual[i]
		for slot := range likely.All() {
			advantage := float32(advantages[slot] - total*s.odds[slot]/mass)
			for j, measure := range &l.evaluations[i].Measures[slot] {
				factors[slot][j] += advantage * measure
			}
		}
		counted |= likely
		if i+1 == len(l.steps) || l.steps[i+1].position.Hits != s.position.Hits {
			l.propagate(s.position.Hits, counted, &factors, weight, regularisation, rng)
			counted = 0
		}
	}
}

// propagate backpropagates the factors accumulated since the last hit. The
// network's outputs are constant between hits.
func (l *learner) propagate(hits, cells layouts.Bits, factors *[layouts.Slots]tactics.Outputs, weight, regularisation float64, rng *rand.Rand) {
	encoder := tactics.NewEncoder(hits)
	if hits.Len() < tactics.EndgameHits {
		regularisation = 0
	}
	for slot := range cells.All() {
		own, share := factors[slot], 1.0
		factors[slot] = tactics.Outputs{}
		if hits.Len() < tactics.EndgameHits {
			// Most factors before the endgame are tiny, so only a reweighted
			// sample is propagated.
			const worthwhile = 0.01
			size := 0.0
			for _, factor := range own {
				size += math.Abs(float64(factor))
			}
			if share = min(1, size*weight/worthwhile); rng.Float64() >= share {
				continue
			}
		}
		l.features = encoder.AppendFeatures(l.features[:0], slot)
		outputs := l.pass.Forward(l.network, l.features)
		for j := range own {
			own[j] = own[j]*float32(weight/share) + float32(weight*regularisation)*(outputs[j]-tactics.InitialWeights[j])
		}
		l.pass.Backward(l.network, own, l.gradients)
	}
}
