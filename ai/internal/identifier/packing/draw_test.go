package packing

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// drawBoard draws a Random fleet's shapes, and then a board, which must be legal.
func drawBoard(t testing.TB, r identifier.Rules, rng *rand.Rand) engine.CellSet {
	t.Helper()
	if r.Fleet == identifier.Random && r.Shapes == nil {
		shapes, err := Shapes(game.Unpaced(t.Context()), r.Params, rng)
		if err == nil {
			r, err = identifier.NewRules(r.Params, shapes)
		}
		if err != nil {
			t.Fatalf("%s on %v: %v", r.Config(), r.Size(), err)
		}
	}
	board, err := Board(game.Unpaced(t.Context()), r, rng)
	if err == nil {
		err = r.CheckBoard(board)
	}
	if err != nil {
		t.Fatalf("%s on %v: %v", r.Config(), r.Size(), err)
	}
	return board
}

func TestTheDensestFleetsAreDrawn(t *testing.T) {
	for _, fleet := range []string{
		"15x15 unknown all 64*1", "14x14 unknown all 49*1", "15x15 unknown all 40*1",
		"15x15 unknown all 42*2", "15x15 unknown none 40*2", "15x15 random all 32*3", "15x15 unknown all 25*4",
		"15x15 unknown all 1*12", "15x15 random all 3*12", "15x15 random all 9*12", "5x5 unknown all 1*12",
		"15x15 standard all 16*7", "15x15 standard all 12*9", "15x15 standard all 9*12",
		"3x15 unknown rotate 1*12,1*10", "15x3 standard all 1*12,2*2,1*2",
		"15x15 random all 1*5,1*5,1*5,1*5,1*5,1*5,1*5,1*5,1*5,1*5,1*5,1*5,1*4,1*4,1*4,1*4,1*4",
	} {
		drawBoard(t, rulesOf(t, fleet), rand.New(rand.NewPCG(1, 1)))
	}
}

func TestASeedFixesEachPresetsBoard(t *testing.T) {
	for _, p := range identifier.Presets() {
		draw := func(seed uint64) engine.CellSet {
			return drawBoard(t, identifier.Rules{Params: p}, rand.New(rand.NewPCG(seed, 0)))
		}
		if board := draw(1); board != draw(1) || board == draw(2) {
			t.Errorf("%+v: the board does not follow the seed", p)
		}
	}
}

// checkFrequencies is a chi-squared test of draws against the chance of each board.
func checkFrequencies(t *testing.T, chances map[engine.CellSet]float64, draw func() engine.CellSet) {
	t.Helper()
	draws, counts := 30*len(chances), map[engine.CellSet]float64{}
	for range draws {
		counts[draw()]++
	}
	var chiSquared float64
	for board, chance := range chances {
		want := chance * float64(draws)
		chiSquared += (counts[board] - want) * (counts[board] - want) / want
	}
	if freedom := float64(len(chances) - 1); chiSquared > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("chi-squared is %.0f over %d boards", chiSquared, len(chances))
	}
}

// shapesFirst gives each choice of shapes an equal share, split among its boards.
func shapesFirst(r identifier.Rules) map[engine.CellSet]float64 {
	byShape := map[polyomino.Shape][]engine.CellSet{}
	plainBoards(r, func(board engine.CellSet) bool {
		largest := slices.MaxFunc(polyomino.Split(board), func(a, b engine.CellSet) int { return a.Len() - b.Len() })
		shape := polyomino.Of(largest).Canonical(r.Symmetry)
		byShape[shape] = append(byShape[shape], board)
		return true
	})
	chances := map[engine.CellSet]float64{}
	for _, boards := range byShape {
		for _, board := range boards {
			chances[board] = 1 / float64(len(byShape)*len(boards))
		}
	}
	return chances
}

func TestShapesAreChosenBeforePositions(t *testing.T) {
	// Here some tetrominoes have many boards, and others few or none.
	r, rng := rulesOf(t, "5x4 unknown mirror 2*4"), rand.New(rand.NewPCG(1, 1))
	checkFrequencies(t, shapesFirst(r), func() engine.CellSet { return drawBoard(t, r, rng) })
}

func TestShufflingComesCloseToUniform(t *testing.T) {
	// This fleet is too dense for rejection sampling.
	r, rng := rulesOf(t, "4x4 standard all 2*3,1*1"), rand.New(rand.NewPCG(1, 1))
	checkFrequencies(t, shapesFirst(r), func() engine.CellSet { return drawBoard(t, r, rng) })
}

func BenchmarkBoard(b *testing.B) {
	fleets := []string{"8x8 unknown all 2*6,3*4", "9x9 standard all 2*4,3*3,4*2", "12x12 unknown all 2*10,3*7,4*5"}
	for _, fleet := range fleets {
		r, rng := rulesOf(b, fleet), rand.New(rand.NewPCG(1, 1))
		b.Run(fleet, func(b *testing.B) {
			for b.Loop() {
				drawBoard(b, r, rng)
			}
		})
	}
}
