package reason

import (
	"periscope/ai/game"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// Costs of arguments. The package comment has the table.
const (
	easyCost   = 4
	mediumCost = 12
	hardCost   = 28
	// These put comparing shapes, and supposing, beyond an easy puzzle.
	comparingCost = easyCost
	supposingCost = easyCost + 1
)

// costRanges holds the least and the greatest cost of a puzzle's costliest step.
var costRanges = map[identifier.Difficulty]struct{ least, most int }{
	identifier.Easy:   {0, easyCost},
	identifier.Medium: {easyCost + 1, mediumCost},
	identifier.Hard:   {mediumCost + 1, hardCost},
}

// Limits on what a hint shows. A longer list would explain nothing.
const (
	mostPlacesShown = 40
	mostShapesShown = 6
)

// Limits on work. A step is one place tested.
const (
	// mostPlaces limits the listing of unknown shapes' places. Past it, only arguments without places are tried.
	mostPlaces = 200_000
	// mostPlacesSupposed is the most places among which suppositions are tried.
	mostPlacesSupposed = 150
	// roomSteps limits one count of the ships that an area can hold.
	roomSteps = 20_000
	// puzzleSteps limits making a puzzle. Past it, the puzzle keeps its remaining clues.
	puzzleSteps = 60_000_000
	// mostBoards is how many boards are tried for a puzzle that is hard enough.
	mostBoards = 40
)

// work is what the searches for one hint or one puzzle share.
type work struct {
	pacer game.Pacer
	spent int
	// canonicals caches Shape.Canonical, which is slow.
	canonicals map[polyomino.Shape]polyomino.Shape
}

func newWork(pacer game.Pacer) *work {
	return &work{pacer: pacer, canonicals: map[polyomino.Shape]polyomino.Shape{}}
}

func (w *work) stopped() bool { return w.pacer.Checkpoint() != nil }

func (w *work) canonical(shape polyomino.Shape, symmetry polyomino.Symmetry) polyomino.Shape {
	const steps = 10
	w.spent += steps
	canonical, ok := w.canonicals[shape]
	if !ok {
		// A canonical shape takes microseconds to compute, so a long search lets others run here.
		_ = w.pacer.Checkpoint()
		canonical = shape.Canonical(symmetry)
		w.canonicals[shape] = canonical
	}
	return canonical
}
