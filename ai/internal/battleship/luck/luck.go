// Package luck estimates how many shots a Battleship position still needs, so
// that the luck of each shot can be taken out of a game's length.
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
// Each result's chance comes from a count of its own, and not from the one that
// the shot was chosen by, as the best cell of a sample is likely to be overrated.
func Of(pacer game.Pacer, before layouts.Position, c engine.Cell, after layouts.Position) (float64, error) {
	var total, sum float64
	actual := math.NaN()
	for _, result := range before.Results(c) {
		counts, err := layouts.Recall(pacer, result, game.Quick)
		switch {
		case engine.CodeOf(err) == engine.TooComplex:
			// With no chances to go by, the shot is not adjusted.
			return 0, nil
		case err != nil:
			return 0, err
		case counts.Layouts == 0:
			continue
		}
		terms := Describe(&result, counts)
		shots := terms.Shots(result.Touching)
		if total, sum = total+counts.Layouts, sum+counts.Layouts*shots; result == after {
			actual = shots
		}
	}
	if math.IsNaN(actual) {
		return 0, engine.Errorf(engine.InconsistentBoard, "no layout gives this result for a shot at %v", c)
	}
	return sum/total - actual, nil
}
