// Package luck estimates how many shots a Battleship position still needs, so
// that the luck of each shot can be taken out of a game's length. Start at [Of].
//
// Let V estimate the shots still needed. A shot can miss, hit, or sink one of several ships,
// and its luck is the difference between V after its result and the mean of V over all results.
// That has mean zero whichever cell is chosen. So adjusted shots, which are a game's shots
// corrected for luck, have the same mean as plain shots and far less variance. In a sampled
// position each result is weighted by its own sample, so the mean is zero within sampling error.
//
// V is a weighted sum of 22 [Terms], chiefly the expected time to find the last ship that has
// no hit. Any weights keep the mean. To refit them to master's games in seven variants, run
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
