package habits

import (
	"errors"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

// keepsHabit is the assumed chance that a person hides in the same way as in the game before.
const keepsHabit = 0.8

// An Expectation is the prior for one game against one person.
type Expectation struct {
	model *model
	// chances is the chance of each habit.
	chances vector
}

// Expect returns the prior for a person whose earlier fleets, oldest first, were legal under these rules.
func Expect(r Rules, earlier []engine.Fleet) *Expectation {
	e := &Expectation{model: modelOf(r)}
	for h, habit := range habits {
		e.chances[h] = habit.prior
	}
	for _, fleet := range earlier {
		likelihood := e.model.oddsOf(slices.Collect(fleet.All()))
		likelihood.divide(&e.model.allLayouts)
		total := e.chances.dot(&likelihood)
		for h, habit := range habits {
			posterior := e.chances[h] * likelihood[h] / total
			e.chances[h] = keepsHabit*posterior + (1-keepsHabit)*habit.prior
		}
	}
	return e
}

// A Belief is the posterior under an Expectation.
type Belief struct {
	// Chance is each cell's probability of holding a ship, by Size.Index.
	Chance []float64
	// Likelihood is the probability of the results so far, divided by their probability for a uniform fleet.
	Likelihood float64
	// shifts has, for each cell, what each habit adds to the uniform chance. It is nil if the search gave up.
	shifts []vector
}

// Weigh adjusts a, which is the posterior for a uniform fleet. If the hits have too many covers, the belief has
// the chances of a. The only errors are the pacer's.
func (e *Expectation) Weigh(pacer game.Pacer, a game.Analysis) (Belief, error) {
	b := Belief{Chance: slices.Clone(a.Chance), Likelihood: 1}
	prior := e.chances
	prior.divide(&e.model.allLayouts)
	s := newSearch(pacer, e.model, a.Seen)
	if err := s.run(&prior); err != nil && !errors.Is(err, errTooManyCovers) {
		return b, err
	}
	if s.layouts[uniform] == 0 {
		return b, nil
	}
	size, open := a.Seen.Size, a.Seen.Open()
	covering := make([]vector, size.Area())
	for _, c := range s.all {
		for cell := range c.cells.All() {
			covering[size.Index(cell)].add(&c.layouts)
		}
	}
	total := s.layouts.dot(&prior)
	b.Likelihood = total / (s.layouts[uniform] / e.model.allLayouts[uniform])
	b.shifts = make([]vector, size.Area())
	for cell := range open.All() {
		i := size.Index(cell)
		plain := covering[i][uniform] / s.layouts[uniform]
		b.Chance[i] = adjusted(a.Chance[i], plain, covering[i].dot(&prior)/total)
		for h := range habits {
			b.shifts[i][h] = prior[h] * (covering[i][h] - plain*s.layouts[h]) / total
		}
	}
	return b, nil
}

// adjusted changes an exact chance by the odds ratio of two approximate ones.
func adjusted(exact, from, to float64) float64 {
	// Approximate chances can reach 0, and can pass 1 because the remaining ships may overlap.
	odds := func(chance float64) float64 {
		chance = min(max(chance, 1e-6), 0.99)
		return chance / (1 - chance)
	}
	hit := exact * odds(to) / odds(from)
	return hit / (hit + (1 - exact))
}

// Reason names the habit that did most for a shot at the cell with index shot. usual is the probability that each
// cell would have been shot without habits.
func (b Belief) Reason(shot int, usual []float64) game.Phrase {
	gains := b.shifts[shot]
	usualChance := 0.0
	for i, odds := range usual {
		usualChance += odds * b.Chance[i]
		for h := range gains {
			gains[h] -= odds * b.shifts[i][h]
		}
	}
	best := uniform + 1
	for h := best; h < len(gains); h++ {
		if gains[h] > gains[best] {
			best = h
		}
	}
	// Habits can lower the cell's chance and still decide the shot, by lowering the usual cells' chances more.
	chance := game.Say("%s", "%s").With(game.Percent(b.Chance[shot]))
	if usualChance > 0 && usualChance < b.Chance[shot] {
		chance = game.Say("%s, against %s for my usual choice", "%s（普段選ぶマスは%s）").
			With(chance, game.Percent(usualChance))
	}
	return game.Say(
		"A habit decided this shot: I expected your ships to lie %s. "+
			"Allowing for habits, I put its chance at %s. The figures that follow leave habits out.",
		"この一手は、置き方の癖を読んで決めました。あなたの艦は%sと予想しました。"+
			"癖を考慮した確率は%sです。以下の数値は癖を考慮していません。",
	).With(habits[best].words(), chance)
}
