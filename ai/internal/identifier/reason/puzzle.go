package reason

import (
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/packing"
	"periscope/engine"
	"periscope/engine/identifier"
)

// Puzzle draws a board, and clues from which arguments of the rules' difficulty solve it.
//
// It starts with every empty cell as a clue, and drops each one that those arguments can do without. If easier
// arguments would solve the result, it tries another board. A very small or crowded game may have no puzzle that
// is hard enough, and then gets the hardest that was found. A puzzle is never harder than was asked.
func Puzzle(pacer game.Pacer, rules identifier.Rules, rng *rand.Rand) (board, clues engine.CellSet, err error) {
	w := newWork(pacer)
	wanted := costRanges[rules.Difficulty]
	hardest := -1
	for tries := 0; hardest < wanted.least && tries < mostBoards && w.spent < puzzleSteps; tries++ {
		drawn, err := packing.Board(pacer, rules, rng)
		if err != nil {
			return board, clues, err
		}
		if kept, cost := dropClues(rules, drawn, wanted.most, rng, w); cost > hardest {
			board, clues, hardest = drawn, kept, cost
		}
	}
	return board, clues, pacer.Err()
}

// dropClues returns the clues that are left, and the cost of solving from them.
func dropClues(
	rules identifier.Rules, board engine.CellSet, limit int, rng *rand.Rand, w *work,
) (clues engine.CellSet, cost int) {
	clues = rules.Size().Cells().Minus(board)
	order := slices.Collect(clues.All())
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for _, c := range order {
		if w.spent >= puzzleSteps {
			break
		}
		fewer := clues.Minus(engine.SetOf(c))
		if costliest, solved := solve(rules, fewer, limit, w); solved {
			clues, cost = fewer, costliest
		}
	}
	return clues, cost
}

// solve takes the cheapest argument again and again, and returns the cost of the costliest that it took.
func solve(rules identifier.Rules, clues engine.CellSet, limit int, w *work) (costliest int, solved bool) {
	seen := engine.Seen{Size: rules.Size(), Misses: clues}
	for seen.Hits.Len() < rules.ShipCells() {
		step := cheapest(rules, seen, limit, w)
		if !step.found() {
			return 0, false
		}
		seen = After(seen, step.hint)
		costliest = max(costliest, step.cost)
	}
	return costliest, true
}

// After returns what is known once an argument's conclusion is added.
func After(seen engine.Seen, hint game.Hint) engine.Seen {
	for c := range hint.Cells.All() {
		seen = seen.With(c, hint.Ship)
	}
	return seen
}
