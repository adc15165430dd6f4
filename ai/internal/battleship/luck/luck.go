// Package luck estimates how many shots a Battleship position still needs, and how many each choice
// loses. Start at [Outlook], which the review uses, and [Of], which takes luck out of a game's length.
//
// Let V estimate the shots still needed. A shot can miss, hit, or sink one of several ships,
// and its luck is the difference between V after its result and the mean of V over all results.
// That has mean zero whichever cell is chosen. So adjusted shots, which are a game's shots
// corrected for luck, have the same mean as plain shots and far less variance. In a sampled
// position each result is weighted by its own sample, so the mean is zero within sampling error.
//
// V is a weighted sum of [Terms], chiefly the expected time to find the last ship that has no hit.
// Any weights keep the mean. A shot's cost is 1, plus the mean of V over its results, less V before it.
// Computed like that it would carry three errors of V, so it has [CostTerms] of its own, which compare
// the cell with master's. To refit both, to strong and weak play on many boards, run
//
//	go run ./ai/internal/lab fit-battleship-luck
package luck

import (
	"math"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

// Of returns the shots that luck saved on a shot at c: the mean, over all its
// possible results, of the shots still needed, less those after its actual result.
//
// Each result is counted separately. Reusing the count that chose the shot would be biased,
// because a sample tends to overrate its best cell.
func Of(pacer game.Pacer, before layouts.Position, c engine.Cell, after layouts.Position) (float64, error) {
	var total, sum float64
	actual := math.NaN()
	for _, result := range before.Results(c) {
		counts, err := layouts.CachedCount(pacer, result, game.Quick)
		switch {
		case engine.CodeOf(err) == engine.TooComplex:
			// Without probabilities, leave the shot unadjusted.
			return 0, nil
		case err != nil:
			return 0, err
		case counts.Layouts == 0:
			continue
		}
		terms := Describe(&result, counts)
		shots := terms.Shots(result.Touching)
		total += counts.Layouts
		sum += counts.Layouts * shots
		if result == after {
			actual = shots
		}
	}
	if math.IsNaN(actual) {
		return 0, engine.Errorf(engine.InconsistentBoard, "no layout gives this result for a shot at %v", c)
	}
	return sum/total - actual, nil
}

// par holds master's measured mean in each preset, which is more exact than V. See "lab shots".
var par = map[layouts.Position]float64{
	opening(10, true, 5, 4, 3, 3, 2):                 43.78,
	opening(8, true, 4, 3, 2, 2):                     30.36,
	opening(10, false, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1): 55.6,
}

func opening(side int, touching bool, ships ...int) layouts.Position {
	size := engine.Size{Width: side, Height: side}
	return layouts.Position{Size: size, Touching: touching, Afloat: layouts.FleetOf(ships...), Free: size.Cells()}
}

// Outlook values a position that has a layout. Best known play is master's.
func Outlook(p *layouts.Position, counts *layouts.Counts) game.Outlook {
	if p.Afloat == 0 {
		return game.Outlook{Cost: func(engine.Cell) float64 { return 1 }}
	}
	needed, measured := par[*p]
	if !measured {
		terms := Describe(p, counts)
		needed = terms.Shots(p.Touching)
	}
	choices := NewChoices(p, counts)
	return game.Outlook{Needed: needed, Best: choices.Best, Cost: choices.Cost, OffPattern: choices.OffPattern()}
}
