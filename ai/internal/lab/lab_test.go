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
	fleet := uniform.draw(rng)
	var master tactics.Seeker
	var excess sample
	for range 300 {
		shots := 0.0
		counting := func(p layouts.Position) tactics.Odds {
			shots++
			return master.Odds(p)
		}
		adjusted := playGame(counting, fleet, rng)
		excess.add(adjusted - shots)
	}
	if margin := 3 * excess.deviation() / math.Sqrt(float64(len(excess))); !(math.Abs(excess.mean()) < margin) {
		t.Errorf("adjusted shots exceed plain shots by %v", excess)
	}
}
