package deduce

import (
	"periscope/engine"
	"periscope/engine/identifier"
)

// The work budgets. A step is roughly one placement tested, and takes 2 to 4 ns.
const (
	// quickPlacements and thoroughPlacements limit each group's placements in the table.
	// Past the limit only a sample of the shapes is listed, and nothing can be proved.
	quickPlacements    = 60_000
	thoroughPlacements = 300_000

	// The limits on a sample: see sampleSteps. A sample that reaches its limit is not exact.
	leastSampleSteps = 1_500_000
	mostSampleSteps  = 24_000_000
	openingSteps     = 16_000_000
	// shapeCountSteps is for counting the empty board, once per fleet. Past it, the prior is estimated.
	shapeCountSteps = 4_000_000
	// proofSteps is for proving a board unique in play. Past it, the solver asks another cell.
	proofSteps = 60_000_000
	// thoroughSteps is for a full count. Past it, Thorough returns Quick's estimate.
	thoroughSteps = 4_000_000_000
	// uniformSteps is for Uniform, and is enough for about a million boards.
	uniformSteps = 200_000_000

	// clueSteps limits each proof in making a puzzle, and puzzleSteps the total. Past that, a puzzle
	// already proved unique keeps its remaining clues, and any other is too_complex.
	clueSteps   = proofSteps / 2
	puzzleSteps = 4_000_000_000
)

// sampleSteps grows with the fleet, because a sample's noise does. Opening positions get more,
// as games share them through the cache, except when each game has its own random shapes.
func sampleSteps(rules identifier.Rules, seen engine.Seen) int {
	cells := rules.ShipCells()
	steps := min(max(leastSampleSteps, 100*cells*cells*cells), mostSampleSteps)
	if rules.Fleet == identifier.Random {
		return steps
	}
	return max(steps, openingSteps>>(seen.Known().Len()/2))
}

// clueBudget limits the sample that picks one clue, which need not be precise.
func clueBudget(rules identifier.Rules) (steps, placements int) {
	cells := rules.ShipCells()
	steps = min(10_000+cells*cells*cells*cells/2, mostSampleSteps/4)
	return steps, steps / 50
}
