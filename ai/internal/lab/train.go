package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"periscope/ai/internal/submarine/tactics"
)

type trainCommand struct {
	Rounds   int     `default:"3600" help:"Times that each side adapts to the other."`
	Uniform  float64 `default:"38.97" help:"Shots allowed against uniform layouts."`
	Family   float64 `default:"39.75" help:"Shots allowed against each family of placements."`
	FineTune bool    `name:"fine-tune" help:"Go on from master's weights, against hiders that keep to the very worst layouts."`
	Out      string  `default:"ai/internal/submarine/tactics/master.weights" help:"File to write."`
}

const (
	adversaryGamesPerRound = 48
	uniformGamesPerRound   = 12
)

// A trainer holds a seeker and the hiders that adapt to it.
type trainer struct {
	seeker    learner
	adversary *adversary
	// linearHider is a second hider, fitted by linearFit. Only fine-tuning has
	// one.
	linearHider linearHider
	linearFit   *regression
	uniform     constraint
	families    []constraint
	// played and predicted are the shots on the adversary's layouts since the last
	// report.
	played, predicted sample
}

func (c trainCommand) newTrainer(rng *rand.Rand) *trainer {
	network := tactics.NewUntrainedNetwork(rng)
	if c.FineTune {
		for i, layer := range tactics.MasterNetwork() {
			copy(network[i].Weights, layer.Weights)
		}
	}
	m := &trainer{
		seeker:    learner{optimiser: newOptimiser(network, min(1, 7/float32(c.Rounds)))},
		adversary: newAdversary(rng),
		uniform:   constraint{family: uniform, bound: c.Uniform, tolerance: 0.15, base: 2},
	}
	for _, f := range families[1:] {
		m.families = append(m.families, constraint{family: f, bound: c.Family, tolerance: 0.7, base: 0.03})
	}
	return m
}

// Run alternates the two sides, with a falling learning rate. The critic's is the
// higher, since training cycles if the hider lags.
func (c trainCommand) Run(rng *rand.Rand) error {
	m, rate, warmUpRounds := c.newTrainer(rng), 0.0025, 0
	if c.FineTune {
		// A trained seeker has only narrow faults, which a new critic needs time to find.
		m.adversary.temperatureScale, rate, warmUpRounds = 0.6, 0.002, c.Rounds/10
		m.linearHider, m.linearFit = make(linearHider, layoutTerms), newRegression(layoutTerms)
	}
	for round := range c.Rounds {
		schedule := math.Pow(0.2, float64(round)/float64(c.Rounds))
		m.playRound(rng)
		if c.FineTune {
			if err := m.playLinearHider(rng); err != nil {
				return err
			}
		}
		if round < warmUpRounds {
			m.seeker.step(0, 0)
		} else {
			m.seeker.step(rate*schedule, 0.02)
		}
		m.adversary.step(0.008*schedule, criticDecay)
		if round%100 == 99 {
			m.report(round + 1)
		}
	}
	return os.WriteFile(c.Out, m.seeker.averaged.Encode(), 0o644)
}

// playRound gives each hider a weight in the gradient: 1 for the adversary, and
// its multiplier for every other.
func (m *trainer) playRound(rng *rand.Rand) {
	for range adversaryGamesPerRound {
		fleet := m.adversary.draw(rng)
		m.predicted.add(m.adversary.predict(fleet))
		m.played.add(m.play(fleet, 1.0/adversaryGamesPerRound, rng))
	}
	for i := range m.families {
		l := &m.families[i]
		multiplier := l.multiplier()
		// A family that costs little is still played now and then, in case it rises.
		games := 0.2 + adversaryGamesPerRound*min(multiplier, 1)/2
		for range int(games + rng.Float64()) {
			l.observe(m.play(l.draw(rng), multiplier/games, rng))
		}
		l.decay()
	}
	multiplier := m.uniform.multiplier()
	for game := range uniformGamesPerRound {
		m.seeker.playUniform(multiplier/uniformGamesPerRound, rng)
		// Adjusting a game costs more than playing it.
		if game%2 == 0 {
			m.uniform.observe(m.seeker.adjustedShots())
		}
	}
	m.uniform.decay()
}

// playLinearHider plays the layouts that the regression predicts to be costly. The
// critic also learns from them, and some restart the adversary's chains.
func (m *trainer) playLinearHider(rng *rand.Rand) (err error) {
	const games = 24
	for game := range games {
		fleet := m.linearHider.draw(0.04+0.2*rng.Float64(), rng)
		terms := termsOf(fleet)
		m.linearFit.add(terms[:], m.play(fleet, 0.6/games, rng)-typicalShots)
		if game < 3 {
			m.adversary.chains[rng.IntN(len(m.adversary.chains))] = fleet
		}
	}
	m.linearFit.decay(0.993)
	m.linearHider, err = m.linearFit.solve(20)
	return err
}

func (m *trainer) play(fleet tactics.Fleet, weight float64, rng *rand.Rand) float64 {
	shots := m.seeker.play(fleet, weight, rng)
	m.adversary.observe(networkPolicy(m.seeker.network), fleet, m.seeker.steps, shots, rng)
	return shots
}

func (m *trainer) report(round int) {
	fmt.Printf("round %4d: adversary %.2f (predicted %.2f)", round, m.played.mean(), m.predicted.mean())
	m.played, m.predicted = nil, nil
	for _, l := range append([]constraint{m.uniform}, m.families...) {
		if l.multiplier() > 0.1 {
			fmt.Printf("; %s %.2f (multiplier %.2f)", l.name, l.mean(), l.multiplier())
		}
	}
	fmt.Println()
}
