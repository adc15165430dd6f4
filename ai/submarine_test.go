package ai_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/submarine"
)

func seenAtSea(t *testing.T, drawing string) engine.Seen {
	t.Helper()
	d, err := engine.ParseDrawing(drawing)
	if err != nil {
		t.Fatal(err)
	}
	return d.Seen
}

func analyzeAtSea(t *testing.T, seen engine.Seen) game.Analysis {
	t.Helper()
	a, err := ai.Analyze(t.Context(), submarine.Rules{}, seen, game.Quick)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

const threeOfASquare = `
	X X o . . . .
	X . . . . . .
	o . . . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .`

func TestSubmarineAnalysisFinishesTheSquare(t *testing.T) {
	a := analyzeAtSea(t, seenAtSea(t, threeOfASquare))
	if want := engine.SetOf(engine.Cell{X: 1, Y: 1}); a.Best != want || !a.Exact || !a.Solution.Empty() {
		t.Errorf("got %+v, want only (1,1) best, exact and unsolved", a)
	}
	var chances, worth float64
	for i := range a.Chance {
		chances += a.Chance[i]
		worth += a.Worth[i]
	}
	if math.Abs(chances-13) > 1e-9 || math.Abs(worth-10) > 1e-9 {
		t.Errorf("chances sum to %v and worth to %v, want 13 ship cells and 10 of them unhit", chances, worth)
	}
}

func TestSubmarineIsSolvedWhenSeveralLayoutsShareOneSetOfCells(t *testing.T) {
	seen := seenAtSea(t, `
		X X X X o o o
		X X X . o o o
		o o o o o o o
		X X X o o o o
		o o o o o o o
		X o . o o o o
		o o o o o o o`)
	a := analyzeAtSea(t, seen)
	if a.Layouts < 2 || a.Solution != seen.Hits.Union(seen.Open()) {
		t.Errorf("%v layouts, solution\n%v", a.Layouts, engine.SolutionRows(seen.Size, a.Solution))
	}
}

func TestSubmarineAnalysisRefusesWhatCannotBe(t *testing.T) {
	for drawing, want := range map[string]engine.Code{
		"XoXoXo.\no.o.o..\n.......\n.......\n.......\n.......\n.......": engine.InconsistentBoard,
		"...\n...\n...": engine.InvalidParameters,
	} {
		_, err := ai.Analyze(t.Context(), submarine.Rules{}, seenAtSea(t, drawing), game.Quick)
		if engine.CodeOf(err) != want {
			t.Errorf("on\n%s\ngot %v, want %s", drawing, err, want)
		}
	}
}

func luckAtSea(t *testing.T, a game.Analysis, c engine.Cell, hit bool) float64 {
	t.Helper()
	variant, _ := ai.Games().Of(submarine.Rules{})
	luck, err := variant.(game.Sinker).Luck(game.Unpaced(t.Context()), a, c, a.Seen.With(c, hit))
	if err != nil {
		t.Fatal(err)
	}
	return luck
}

func TestLuckHasMeanZeroForEveryShot(t *testing.T) {
	a := analyzeAtSea(t, seenAtSea(t, threeOfASquare))
	for c := range a.Seen.Open().All() {
		chance, ifHit, ifMiss := a.Chance[a.Seen.Size.Index(c)], luckAtSea(t, a, c, true), luckAtSea(t, a, c, false)
		if mean := chance*ifHit + (1-chance)*ifMiss; math.Abs(mean) > 1e-9 || ifHit == ifMiss {
			t.Errorf("%v: luck is %v for a hit and %v for a miss, with mean %v", c, ifHit, ifMiss, mean)
		}
	}
}

func TestAdjustedShotsFindTheSolversMeanInFewGames(t *testing.T) {
	var plain, adjusted []float64
	for n := range 100 {
		rng := game.Stream("luck", "game", n)
		ships, luck := submarine.RandomFleet(rng), 0.0
		shots := sinkFleet(t, builtin(t, "solver"), ships, rng, func(seen engine.Seen, c engine.Cell) {
			luck += luckAtSea(t, analyzeAtSea(t, seen), c, ships.Has(c))
		})
		plain, adjusted = append(plain, shots), append(adjusted, shots+luck)
	}
	mean, variance := stat.MeanVariance(adjusted, nil)
	if ratio := stat.Variance(plain, nil) / variance; math.Abs(mean-38.66) > 0.12 || ratio < 100 {
		t.Errorf("adjusted shots have mean %.2f and 1/%.0f of the variance, want 38.66 and under 1/100", mean, ratio)
	}
}
