package submarine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"periscope/engine"
	"periscope/engine/internal/enginetest"
)

// These cells can also be cut so that the 3x1 lies down from (2,0).
var ambiguous = []engine.Placement{
	{Piece: "2x2", Orientation: "H"},
	{Piece: "3x1", Corner: engine.Cell{Y: 2}, Orientation: "H"},
	{Piece: "2x1", Corner: engine.Cell{X: 2}, Orientation: "V"},
	{Piece: "2x1", Corner: engine.Cell{X: 3}, Orientation: "V"},
	{Piece: "1x1", Corner: engine.Cell{X: 3, Y: 2}, Orientation: "H"},
	{Piece: "1x1", Corner: engine.Cell{X: 6, Y: 6}, Orientation: "H"},
}

func placed(t *testing.T, m engine.Move) engine.Side {
	t.Helper()
	m.Kind, m.Player = engine.Place, engine.Player1
	return enginetest.Play(t, Rules{}, engine.NewState(size), m).Sides[0]
}

func TestShipsStayAsTheyWerePlaced(t *testing.T) {
	fleet, err := Rules{}.List(ambiguous)
	if err != nil {
		t.Fatal(err)
	}
	side := placed(t, engine.Move{Fleet: fleet})
	if got := side.Fleet.Placements(); !slices.Equal(got, ambiguous) || side.Ships != fleet.Cells() {
		t.Errorf("ships = %v", got)
	}
}

func TestADrawnBoardGetsALegalSplit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		board := RandomFleet(rng)
		fleet := placed(t, engine.Move{Board: board}).Fleet
		if _, err := (Rules{}).List(fleet.Placements()); err != nil || fleet.Cells() != board {
			t.Fatalf("%q was split into %v: %v", engine.SolutionRows(size, board), fleet, err)
		}
	}
}

func TestABoardOverridesAFleetThatDiffersFromIt(t *testing.T) {
	fleet, _ := Rules{}.List(ambiguous)
	board := RandomFleet(rand.New(rand.NewPCG(1, 2)))
	if side := placed(t, engine.Move{Board: board, Fleet: fleet}); side.Ships != board || side.Fleet.Cells() != board {
		t.Errorf("ships = %v", side.Fleet)
	}
}

func TestAFleetOfOtherShipsIsRefused(t *testing.T) {
	fleet := engine.FleetOf(
		engine.Ship{Size: engine.Size{Width: 7, Height: 1}},
		engine.Ship{Corner: engine.Cell{Y: 1}, Size: engine.Size{Width: 6, Height: 1}})
	_, err := Rules{}.Apply(engine.NewState(size), engine.Move{Kind: engine.Place, Player: 1, Fleet: fleet})
	enginetest.Faults(t, err, engine.InvalidPlacement)
}
