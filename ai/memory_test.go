package ai_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/submarine"
)

// seek has master find a Submarine fleet, and returns its shots and all it said.
func seek(t *testing.T, board engine.CellSet, earlier []engine.Fleet, rng *rand.Rand) (shots int, said string) {
	t.Helper()
	master, _ := ai.Builtins().Find("master")
	rules, setting := submarine.Rules{}, ai.Setting{Rand: rng, History: &ai.History{Fleets: earlier}}
	s := engine.NewState(rules.Size())
	s.Phase, s.Sides[0].Ships = engine.Battle, board
	for s.Phase == engine.Battle {
		s.Turn = engine.Player2
		view := s.View(rules, engine.Player2)
		words, err := master.Player.Talk(t.Context(), ai.Scene{View: view.PublicView, Setting: setting})
		if err != nil {
			t.Fatal(err)
		}
		decision, err := master.Player.Move(t.Context(), ai.Turn{View: view, Setting: setting})
		if err == nil {
			s, err = rules.Apply(s, decision.Move)
		}
		if err != nil {
			t.Fatal(err)
		}
		shots, said = shots+1, said+words
	}
	return shots, said
}

func rememberedFleets(t *testing.T, rng *rand.Rand, first engine.CellSet) (fleets []engine.Fleet) {
	for board := first; len(fleets) < 5; board = submarine.RandomFleet(rng) {
		fleet, err := submarine.Rules{}.Split(board)
		if err != nil {
			t.Fatal(err)
		}
		fleets = append(fleets, fleet)
	}
	return fleets
}

func TestMasterFindsAReusedFleetHoweverItIsTurned(t *testing.T) {
	hardest, _ := engine.ParseDrawing(".##....", ".##..#.", ".....#.", ".###...", "..##.#.", ".......", ".....#.")
	rng, board := rand.New(rand.NewPCG(1, 1)), hardest.Ships
	earlier, total := rememberedFleets(t, rng, board), 0
	for image := range 8 {
		var next engine.CellSet
		for c := range board.All() {
			// A flip and a transposition, taken in turn, reach all eight images.
			next = next.With([]engine.Cell{{X: 6 - c.X, Y: c.Y}, {X: c.Y, Y: c.X}}[image%2])
		}
		board = next
		shots, said := seek(t, board, earlier, rng)
		if total += shots; !strings.Contains(said, "seen this fleet before") {
			t.Errorf("master did not say that it knew image %d: %s", image, said)
		}
	}
	if total > 8*(submarine.ShipCells+7) {
		t.Errorf("a reused fleet cost %.1f shots", float64(total)/8)
	}
}

func TestMasterAccusesNoFreshFleet(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	earlier := rememberedFleets(t, rng, submarine.RandomFleet(rng))
	for range 10 {
		if _, said := seek(t, submarine.RandomFleet(rng), earlier, rng); strings.Contains(said, "before") {
			t.Errorf("master took a fresh fleet for an old one: %s", said)
		}
	}
}
