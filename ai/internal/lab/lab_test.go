package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine/submarine"
)

func TestEveryFamilyDrawsLegalBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, f := range families {
		if err := (submarine.Rules{}).CheckBoard(f.draw(rng).Cells().Cells()); err != nil {
			t.Errorf("%s: %v", f.name, err)
		}
	}
}

func TestAdjustedGamesKeepTheMeanOfPlainShots(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	master, fleet := masterPolicy(), uniform.draw(rng)
	var excess sample
	for range 300 {
		shots := 0.0
		adjusted := playGame(master, fleet, rng, func(*step) { shots++ })
		excess.add(adjusted - shots)
	}
	if margin := 3 * excess.deviation() / math.Sqrt(float64(len(excess))); !(math.Abs(excess.mean()) < margin) {
		t.Errorf("adjusted shots exceed plain shots by %v", excess)
	}
}

// Each cell's part is the mean over the games in which it is the last one hit,
// so a fleet's parts must add up to the cells that real games leave unshot.
func TestSavedShotsAddUpToTheCellsLeft(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	master, fleet := masterPolicy(), spread.draw(rng)
	var excess sample
	for range 150 {
		steps, _ := record(master, fleet, rng)
		left := float64(layouts.Board.Len() - len(steps))
		for slot := range fleet.Cells().All() {
			left -= savedByLastShip(master, fleet.Cells()&^(1<<slot), steps, rng)[slot]
		}
		excess.add(left)
	}
	if margin := 3 * excess.deviation() / math.Sqrt(float64(len(excess))); !(math.Abs(excess.mean()) < margin) {
		t.Errorf("the cells left exceed the parts by %v", excess)
	}
}

func TestCriticLearnsThatSpreadFleetsCostSolverMore(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	c, clustered := newCritic(rng), family{placements: anywhere, test: singlesAdjacent}
	for range 60 {
		for _, f := range []family{spread, clustered, spread, clustered} {
			fleet := f.draw(rng)
			steps, shots := record(solverPolicy, fleet, rng)
			c.observe(solverPolicy, fleet, steps, shots, rng)
		}
		c.step(0.01, criticDecay)
	}
	var lead sample
	for range 100 {
		lead.add(c.predict(spread.draw(rng)) - c.predict(clustered.draw(rng)))
	}
	// The true lead is nine shots.
	if !(lead.mean() > 4) {
		t.Errorf("spread fleets are expected to cost %v more", lead)
	}
}

func TestOptimiserFitsAFewOutputs(t *testing.T) {
	network := tactics.NewNetwork(4, 16, 8)
	network.Randomise(rand.New(rand.NewPCG(6, 0)))
	o, worst := newOptimiser(network, 1), float32(0)
	var pass tactics.Pass
	for range 300 {
		worst = 0
		for i, want := range []float32{1, -1, 0.5, 0} {
			excess := pass.Forward(network, []tactics.Input{{Index: int32(i), Value: 1}})[0] - want
			pass.Backward(network, tactics.Outputs{excess}, o.gradients)
			worst = max(worst, excess, -excess)
		}
		o.step(0.005, 0)
	}
	if !(worst < 0.05) {
		t.Errorf("an output is still off by %v", worst)
	}
}
