package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/engine"
	"periscope/engine/submarine"
)

var submarineGame = game{analyzeSubmarine, drawSubmarineBoard, submarineSolver, submarineRandom}

func analyzeSubmarine(_ context.Context, rules engine.Rules, seen engine.Seen, _ Effort) (Analysis, error) {
	size := rules.Size()
	if seen.Size != size {
		return Analysis{}, engine.Errorf(engine.InvalidParameters, "a Submarine board is %v, and this one is %v", size, seen.Size)
	}
	position := layouts.PositionOf(seen)
	counts, err := countSubmarine(position)
	if err != nil {
		return Analysis{}, err
	}
	figures := make([]float64, 2*size.Area())
	a := Analysis{
		Seen: seen, Layouts: float64(counts.Layouts), Exact: true,
		Chance: figures[:size.Area():size.Area()], Worth: figures[size.Area():],
		Best: counts.Best(position.Open()).Cells(),
	}
	var certain layouts.Bits
	for slot := range layouts.Board.All() {
		i := size.Index(layouts.CellAt(slot))
		a.Chance[i] = counts.Chance(slot)
		if position.Open().Has(slot) {
			a.Worth[i] = a.Chance[i]
		}
		if counts.Covering[slot] == counts.Layouts {
			certain |= 1 << slot
		}
	}
	if certain.Len() == submarine.ShipCells {
		a.Solution = certain.Cells()
	}
	return a, nil
}

func countSubmarine(position layouts.Position) (layouts.Counts, error) {
	counts := layouts.Recall(position)
	if counts.Layouts == 0 {
		return counts, engine.Errorf(engine.InconsistentBoard,
			"no layout of the fleet fits these %d hits and %d misses: check the marks", position.Hits.Len(), position.Misses.Len())
	}
	return counts, nil
}

func drawSubmarineBoard(_ context.Context, _ engine.Rules, rng *rand.Rand) (engine.CellSet, error) {
	return submarine.RandomFleet(rng), nil
}

// Luck is the shots that chance added (or, below zero, saved) when a Submarine
// shot at c was a hit or a miss, where a is the analysis before the shot. Its
// mean is zero whichever cell is chosen, so a game's shots less its luck have
// the same mean as its shots, and vary less. That holds only for boards from
// DrawBoard.
func Luck(a Analysis, c engine.Cell, hit bool) float64 {
	return luck.Of(layouts.PositionOf(a.Seen), layouts.SlotOf(c), hit)
}
