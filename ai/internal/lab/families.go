package main

import (
	"fmt"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// The board's corners, and its rings from the outside in.
const (
	corners    layouts.Bits = 0x41000000000041
	centre     layouts.Bits = 0x1c1c1c0000
	edge                    = tactics.Edge
	secondRing              = layouts.Board &^ edge &^ centre
)

// A family is a style of hiding. It is uniform over the layouts that use only its
// placements and pass its test.
type family struct {
	name       string
	placements *tactics.Placements
	test       func(tactics.Fleet) bool
}

func (f family) draw(rng *rand.Rand) tactics.Fleet {
	for {
		if fleet := f.placements.Draw(rng); f.test == nil || f.test(fleet) {
			return fleet
		}
	}
}

// touching allows the placements with a cell in a region: larger for the larger ships, singles for the 1x1 ships.
func touching(larger, singles layouts.Bits) *tactics.Placements {
	return allowing(func(kind tactics.Kind, placement layouts.Bits) bool {
		if kind == tactics.Single {
			return placement&singles != 0
		}
		return placement&larger != 0
	})
}

func allowing(allowed func(tactics.Kind, layouts.Bits) bool) *tactics.Placements {
	var placements tactics.Placements
	for kind := range tactics.Kinds {
		for _, placement := range tactics.AllPlacements[kind] {
			if allowed(kind, placement) {
				placements[kind] = append(placements[kind], placement)
			}
		}
	}
	return &placements
}

var (
	anywhere = &tactics.AllPlacements
	uniform  = family{"uniform", anywhere, nil}
	spread   = family{"spread: no ships side by side", anywhere, apart(layouts.Bits.Neighbours)}
	families = []family{
		uniform,
		{"1x1 ships in corners", touching(layouts.Board, corners), nil},
		{"1x1 ships in corners, the rest on the edge", touching(edge, corners), nil},
		{"larger ships in the four corners", touching(corners, layouts.Board), nil},
		{"1x1 ships on the edge", touching(layouts.Board, edge), nil},
		{"every ship on the edge", touching(edge, edge), nil},
		{"1x1 ships in the second ring", touching(layouts.Board, secondRing), nil},
		{"every ship on the second ring", touching(secondRing, secondRing), nil},
		{"1x1 ships in the middle 3x3", touching(layouts.Board, centre), nil},
		{"1x1 ships in the middle 3x3, the rest on the edge", touching(edge, centre), nil},
		{"no ship on the edge", allowing(offEdge), nil},
		{"clustered: one connected mass", anywhere, connected},
		{"clustered: 1x1 ships beside larger ones", anywhere, singlesAdjacent},
		spread,
		{"spread: not even corner to corner", anywhere, apart(surroundings)},
		{"spread, with 1x1 ships in corners", touching(layouts.Board, corners), apart(layouts.Bits.Neighbours)},
	}
)

func offEdge(_ tactics.Kind, placement layouts.Bits) bool { return placement&edge == 0 }

func surroundings(b layouts.Bits) layouts.Bits { return b.Neighbours() | b.Diagonals() }

func apart(around func(layouts.Bits) layouts.Bits) func(tactics.Fleet) bool {
	return func(fleet tactics.Fleet) bool {
		for _, ship := range fleet {
			if around(ship)&fleet.Cells()&^ship != 0 {
				return false
			}
		}
		return true
	}
}

func singlesAdjacent(fleet tactics.Fleet) bool {
	return fleet.Singles()&^(fleet.Cells()&^fleet.Singles()).Neighbours() == 0
}

func connected(fleet tactics.Fleet) bool {
	reached := fleet[0]
	for range fleet.Cells().Len() {
		reached |= reached.Neighbours() & fleet.Cells()
	}
	return reached == fleet.Cells()
}

type familiesCommand struct {
	Games int `default:"2000" help:"Games for each player and family."`
}

func (c familiesCommand) Run(rng *rand.Rand) error {
	if _, err := fmt.Println("| placements | `master` | `solver` |\n|---|---|---|"); err != nil {
		return err
	}
	var master tactics.Seeker
	measure := func(name string, draw func(*rand.Rand) tactics.Fleet) {
		var byMaster, bySolver sample
		for range c.Games {
			fleet := draw(rng)
			byMaster.add(playGame(master.Odds, fleet, rng))
			bySolver.add(playGame(solverPolicy, fleet, rng))
		}
		fmt.Printf("| %s | %v | %v |\n", name, byMaster, bySolver)
	}
	for _, f := range families {
		measure(f.name, f.draw)
	}
	measure("as `master` hides", tactics.MasterHider.Draw)
	return nil
}
