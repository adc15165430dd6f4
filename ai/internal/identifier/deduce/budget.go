package deduce

import (
	"periscope/engine"
	"periscope/engine/identifier"
)

// The work budgets. A step is about the work of testing one placement, and
// takes two or three nanoseconds.
const (
	// quickPlacements and thoroughPlacements cap the list for each group.
	quickPlacements    = 60_000
	thoroughPlacements = 300_000

	leastSampleSteps = 1_500_000
	mostSampleSteps  = 24_000_000
	openingSteps     = 16_000_000
	shapeCountSteps  = 4_000_000
	proofSteps       = 60_000_000
	thoroughSteps    = 4_000_000_000

	// clueSteps is for each search that makes a puzzle, and puzzleSteps for all.
	clueSteps   = proofSteps / 2
	puzzleSteps = 4_000_000_000
)

// sampleSteps grows with the fleet, as a sample's noise does. Openings get
// more, since games share them, unless each game draws its own shapes.
func sampleSteps(rules identifier.Rules, seen engine.Seen) int {
	cells := rules.ShipCells()
	steps := min(max(leastSampleSteps, 100*cells*cells*cells), mostSampleSteps)
	if rules.Fleet == identifier.Random {
		return steps
	}
	return max(steps, openingSteps>>(seen.Known().Len()/2))
}

// hintBudget is for the sample that picks one clue, which may be rough.
func hintBudget(rules identifier.Rules) (steps, placements int) {
	cells := rules.ShipCells()
	steps = min(10_000+cells*cells*cells*cells/2, mostSampleSteps/4)
	return steps, steps / 50
}
