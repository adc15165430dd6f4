package tactics

import (
	"context"

	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
	"periscope/internal/game"
)

// Master keeps its search to one colour of a chequerboard.
func Master(ctx context.Context, p layouts.Position, open engine.CellSet) (engine.CellSet, error) {
	counts, err := layouts.Recall(ctx, p, game.Quick)
	if err != nil {
		return engine.CellSet{}, err
	}
	scores := counts.Covering
	if p.Hits.Empty() && p.Afloat.Shortest() == 2 {
		var left [2]int
		for c := range open.All() {
			left[(c.X+c.Y)%2]++
		}
		for c := range open.All() {
			if colour := (c.X + c.Y) % 2; left[colour] < left[1-colour] {
				scores[layouts.SlotOf(c)] *= 1.3
			}
		}
	}
	return layouts.Best(open, &scores), nil
}
