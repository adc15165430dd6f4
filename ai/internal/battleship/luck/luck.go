// Package luck estimates how many shots a Battleship position still needs, so
// that the luck of each shot can be taken out of a game's length.
package luck

import (
	"context"
	"math"

	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/internal/game"
)

// Of is the luck of a shot at c: the shots still needed after its result, less
// the mean of that figure over all the results that it could have had.
func Of(ctx context.Context, rules battleship.Rules, before engine.Seen, c engine.Cell, after engine.Seen) (float64, error) {
	results := []engine.Seen{before.With(c, false), before.With(c, true)}
	for _, ship := range layouts.PositionOf(rules, before).Sinkable(c) {
		sinking := results[1]
		sinking.Sunk = sinking.Sunk.With(ship)
		results = append(results, sinking)
	}
	var total, sum, actual float64
	for _, result := range results {
		p := layouts.PositionOf(rules, result)
		counts, err := layouts.Recall(ctx, p, game.Quick)
		if err != nil {
			return 0, err
		}
		if counts.Layouts == 0 {
			continue
		}
		needed := float64(p.Afloat.Cells()-p.Hits.Len()) + 1.2*math.Log(counts.Layouts)
		total, sum = total+counts.Layouts, sum+counts.Layouts*needed
		if result == after {
			actual = needed
		}
	}
	return actual - sum/total, nil
}
