package main

import (
	"math"
	"math/rand/v2"
	"testing"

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
