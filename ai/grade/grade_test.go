package grade_test

import (
	"math"
	"testing"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/engine"
)

const threeOfASquare = `
	X X o . . . .
	X . . . . . .
	o . . . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .
	. . . . . . .`

// grader returns a function that grades any shot in a drawn position.
func grader(t *testing.T, name string, p game.Params, drawing string) func(engine.Cell, bool) grade.Shot {
	t.Helper()
	board, err := engine.ParseDrawing(drawing)
	if err != nil {
		t.Fatal(err)
	}
	v, seen, err := ai.Games().Position(name, p, board)
	if err != nil {
		t.Fatal(err)
	}
	before, err := v.Analyze(game.Unpaced(t.Context()), seen, game.Quick)
	if err != nil {
		t.Fatal(err)
	}
	return func(c engine.Cell, hit bool) grade.Shot {
		shot, err := grade.OfShot(game.Unpaced(t.Context()), v, before, c, seen.With(c, hit))
		if err != nil {
			t.Fatal(err)
		}
		return shot
	}
}

func TestAnUnlikelyHitIsGoodLuckAndLuckHasMeanZero(t *testing.T) {
	for name, p := range map[string]game.Params{
		"submarine":  nil,
		"battleship": {"ships": []int{4, 3, 2}},
		"identifier": {"config": "1*4,1*3"},
	} {
		shoot := grader(t, name, p, "o......\n.......\n.......\n.......\n.......\n.......\n.......")
		hit, miss := shoot(engine.Cell{X: 3, Y: 3}, true), shoot(engine.Cell{X: 3, Y: 3}, false)
		if hit.Luck <= 0 || miss.Luck >= 0 {
			t.Errorf("%s: luck is %v for a hit and %v for a miss", name, hit.Luck, miss.Luck)
		}
		if mean := hit.Chance*hit.Luck + (1-hit.Chance)*miss.Luck; math.Abs(mean) > 1e-6 {
			t.Errorf("%s: mean luck is %v", name, mean)
		}
	}
}

func TestBlendedLuckHasMeanZeroForAnyPlayer(t *testing.T) {
	shoot := grader(t, "submarine", nil, threeOfASquare)
	hit, miss := shoot(engine.Cell{X: 4, Y: 4}, true), shoot(engine.Cell{X: 4, Y: 4}, false)
	for _, regret := range []float64{0, 0.1, 0.4, 0.9} {
		ifHit, ifMiss := hit.LuckFor(regret, 11), miss.LuckFor(regret, 11)
		if mean := hit.Chance*ifHit + (1-hit.Chance)*ifMiss; ifHit <= 0 || math.Abs(mean) > 1e-9 {
			t.Errorf("regret %v: luck is %v for a hit and %v for a miss", regret, ifHit, ifMiss)
		}
	}
}

func TestAShotsReasonFollowsFromThePosition(t *testing.T) {
	const (
		lineOfHits = `
			. o . . . . .
			o . . . . . .
			. . . . . . .
			. . X X . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .`
		chequered = `
			o . o . o . .
			. o . o . o .
			o . o . o . .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .`
		oneSunk = `
			. . . . . . .
			. . # # . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .`
	)
	for _, c := range []struct {
		board string
		ships []int
		x, y  int
		want  grade.Reason
	}{
		{lineOfHits, []int{4, 2}, 0, 0, grade.NoShipFits},
		{lineOfHits, []int{4, 2}, 2, 4, grade.OffLine},
		{lineOfHits, []int{4, 2}, 6, 6, grade.UnfinishedHit},
		{lineOfHits, []int{4, 2}, 4, 3, ""},
		{chequered, []int{2}, 3, 4, grade.OffPattern},
		{chequered, []int{2}, 6, 6, grade.LessLikely},
		{oneSunk, []int{4, 2}, 2, 0, grade.SpentHit},
		{threeOfASquare, nil, 6, 6, grade.UnfinishedHit},
	} {
		name, params := "submarine", game.Params(nil)
		if c.ships != nil {
			name, params = "battleship", game.Params{"ships": c.ships}
		}
		shot := grader(t, name, params, c.board)(engine.Cell{X: c.x, Y: c.y}, false)
		if shot.Reason != c.want || (shot.Cost == 1) != (c.want == grade.NoShipFits) {
			t.Errorf("(%d,%d) cost %.2f for %q, want %q, on%s", c.x, c.y, shot.Cost, shot.Reason, c.want, c.board)
		}
	}
}

func TestAnEarlyGuessCostsTheBitsStillUnknown(t *testing.T) {
	before := game.Analysis{Layouts: 8}
	if got := grade.OfGuess(before, engine.Move{Kind: engine.Guess}); got != (grade.Guess{Early: true, Regret: 3}) {
		t.Errorf("among 8 boards: %+v", got)
	}
	if got := grade.OfGuess(before, engine.Move{Kind: engine.Guess, Proved: true}); got != (grade.Guess{}) {
		t.Errorf("with a proof: %+v", got)
	}
}
