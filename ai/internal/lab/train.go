package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"periscope/ai/internal/submarine/tactics"
)

type trainCommand struct {
	Rounds  int     `default:"3600" help:"Times that each side adapts to the other."`
	Uniform float64 `default:"38.97" help:"Shots allowed against uniform layouts."`
	Family  float64 `default:"39.75" help:"Shots allowed against each family of placements."`
	Mend    bool    `help:"Go on from master's weights, against hiders that keep to the very worst layouts."`
	Out     string  `default:"ai/internal/submarine/tactics/master.weights" help:"File to write."`
}

const (
	cunningGamesPerRound = 48
	uniformGamesPerRound = 12
)

// A match is a seeker and a hider that adapt to each other.
type match struct {
	seeker  learner
	cunning *adversary
	// habits is a second hider, fitted to oddGames. Only mending has one.
	habits   habits
	oddGames *regression
	uniform  limit
	families []limit
	// played and foreseen are the shots on the adversary's layouts since the last report.
	played, foreseen sample
}

func (c trainCommand) newMatch(rng *rand.Rand) *match {
	network := tactics.Novice(rng)
	if c.Mend {
		for i, layer := range tactics.MasterNetwork() {
			copy(network[i].Weights, layer.Weights)
		}
	}
	m := &match{
		seeker:  learner{optimiser: newOptimiser(network, min(1, 7/float32(c.Rounds)))},
		cunning: newAdversary(rng),
		uniform: limit{family: uniform, allowance: c.Uniform, tolerance: 0.15, base: 2},
	}
	for _, f := range families[1:] {
		m.families = append(m.families, limit{family: f, allowance: c.Family, tolerance: 0.7, base: 0.03})
	}
	return m
}

// Run alternates the two sides, with ever shorter steps. The critic's are the
// longer, since a hider that lagged would chase the seeker round in circles.
func (c trainCommand) Run(rng *rand.Rand) error {
	m, rate, headStart := c.newMatch(rng), 0.0025, 0
	if c.Mend {
		// A trained seeker has only narrow faults, which a new critic needs time to find.
		m.cunning.warmth, rate, headStart = 0.6, 0.002, c.Rounds/10
		m.habits, m.oddGames = make(habits, layoutTerms), newRegression(layoutTerms)
	}
	for round := range c.Rounds {
		pace := math.Pow(0.2, float64(round)/float64(c.Rounds))
		m.playRound(rng)
		if c.Mend {
			if err := m.playHabits(rng); err != nil {
				return err
			}
		}
		if round < headStart {
			m.seeker.step(0, 0)
		} else {
			m.seeker.step(rate*pace, 0.02)
		}
		m.cunning.step(0.008*pace, criticDecay)
		if round%100 == 99 {
			m.report(round + 1)
		}
	}
	return os.WriteFile(c.Out, m.seeker.settled.Encode(), 0o644)
}

// playRound gives each hider a weight in the gradient: 1 for the adversary, and
// its price for every other.
func (m *match) playRound(rng *rand.Rand) {
	for range cunningGamesPerRound {
		fleet := m.cunning.draw(rng)
		m.foreseen.add(m.cunning.expect(fleet))
		m.played.add(m.play(fleet, 1.0/cunningGamesPerRound, rng))
	}
	for i := range m.families {
		l := &m.families[i]
		price := l.price()
		// A family that costs little is still played now and then, in case it rises.
		games := 0.2 + cunningGamesPerRound*min(price, 1)/2
		for range int(games + rng.Float64()) {
			l.watch(m.play(l.draw(rng), price/games, rng))
		}
		l.fade()
	}
	price := m.uniform.price()
	for game := range uniformGamesPerRound {
		m.seeker.playUniform(price/uniformGamesPerRound, rng)
		// Adjusting a game costs more than playing it.
		if game%2 == 0 {
			m.uniform.watch(m.seeker.adjustedShots())
		}
	}
	m.uniform.fade()
}

// playHabits plays the layouts that a regression expects to be costly. The critic
// watches those too, and some become its walks, so it learns where it was blind.
func (m *match) playHabits(rng *rand.Rand) (err error) {
	const games = 24
	for game := range games {
		fleet := m.habits.draw(0.04+0.2*rng.Float64(), rng)
		terms := termsOf(fleet)
		m.oddGames.add(terms[:], m.play(fleet, 0.6/games, rng)-typicalShots)
		if game < 3 {
			m.cunning.walks[rng.IntN(len(m.cunning.walks))] = fleet
		}
	}
	m.oddGames.fade(0.993)
	m.habits, err = m.oddGames.solve(20)
	return err
}

func (m *match) play(fleet tactics.Fleet, weight float64, rng *rand.Rand) float64 {
	shots := m.seeker.play(fleet, weight, rng)
	m.cunning.watch(networkPolicy(m.seeker.network), fleet, m.seeker.steps, shots, rng)
	return shots
}

func (m *match) report(round int) {
	fmt.Printf("round %4d: adversary %.2f (foreseen %.2f)", round, m.played.mean(), m.foreseen.mean())
	m.played, m.foreseen = nil, nil
	for _, l := range append([]limit{m.uniform}, m.families...) {
		if l.price() > 0.1 {
			fmt.Printf("; %s %.2f (price %.2f)", l.name, l.mean(), l.price())
		}
	}
	fmt.Println()
}
