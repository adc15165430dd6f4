package deduce

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

// fewBoards is the estimated number of boards below which an exhaustive search is worth trying.
const fewBoards = 10

// A puzzleBuilder holds the clues chosen so far.
type puzzleBuilder struct {
	*workspace
	rules identifier.Rules
	fleet *fleet
	clues engine.CellSet
	spent int64
}

// Clues returns a puzzle's clues: empty cells of board that no other legal board leaves all empty.
//
// It adds the cell that rules out the most boards until an exhaustive search finds no other, and
// then drops each clue that such a search shows to be redundant. On the 8x8 presets those searches
// finish, so the clues are minimal. On larger boards a clue stays if its search runs out. If the
// budget ends before the board is proved unique, Clues returns too_complex.
func Clues(pacer game.Pacer, rules identifier.Rules, board engine.CellSet, rng *rand.Rand) (engine.CellSet, error) {
	b := puzzleBuilder{workspace: workspaces.Get().(*workspace), rules: rules, fleet: fleetOf(rules)}
	defer workspaces.Put(b.workspace)
	return b.build(pacer, board, rng)
}

func (b *puzzleBuilder) build(pacer game.Pacer, board engine.CellSet, rng *rand.Rand) (engine.CellSet, error) {
	b.fleet.uniform = true
	var added []engine.Cell
	for pacer.Checkpoint() == nil {
		clue, unique := b.nextClue(pacer, board, rng)
		if unique {
			break
		}
		if b.spent > puzzleSteps {
			return engine.CellSet{}, engine.Errorf(engine.TooComplex, "proving that a puzzle of %s on %v has one "+
				"solution takes too long: try fewer shapes or a smaller board", b.rules.Config(), b.fleet.size)
		}
		b.clues = b.clues.With(clue)
		added = append(added, clue)
	}
	for i := 0; i < len(added) && b.spent <= puzzleSteps && pacer.Checkpoint() == nil; i++ {
		b.dropIfRedundant(pacer, added[i])
	}
	if err := pacer.Err(); err != nil {
		return engine.CellSet{}, err
	}
	return b.clues, nil
}

// nextClue returns the empty cell on which most of the other boards that fit
// have a ship. unique is true if it proves that there are no other boards.
func (b *puzzleBuilder) nextClue(
	pacer game.Pacer, board engine.CellSet, rng *rand.Rand,
) (clue engine.Cell, unique bool) {
	seen := engine.Seen{Size: b.fleet.size, Misses: b.clues}
	steps, placements := clueBudget(b.rules)
	t := b.newTable(pacer, b.fleet, seen, placements)
	total, _ := t.sample(pacer, steps, rng.Uint64())
	b.spent += t.spent
	if total.found == 0 || total.boards < fewBoards {
		if all, done := b.count(pacer, seen, 0); done {
			total = all
			unique = all.found == 1 && b.provableByQuick(pacer, seen)
		}
	}
	most := -1.0
	for bit := range maskOf(seen.Open().Minus(board)).all {
		if total.onCell[bit] > most {
			clue, most = cellAt(bit), total.onCell[bit]
		}
	}
	return clue, unique
}

func (b *puzzleBuilder) dropIfRedundant(pacer game.Pacer, clue engine.Cell) {
	rest := engine.Seen{Size: b.fleet.size, Misses: b.clues.Minus(engine.SetOf(clue))}
	// Any board that only this clue rules out has a ship on it. Searching with a hit there is faster.
	if _, none := b.count(pacer, rest.With(clue, true), 1); none && b.provableByQuick(pacer, rest) {
		b.clues = rest.Misses
	}
}

// provableByQuick runs Quick's proof with half its budget, and reports whether it finds exactly
// one board. This ensures that a quick analysis solves every puzzle that Clues makes.
func (b *puzzleBuilder) provableByQuick(pacer game.Pacer, puzzle engine.Seen) bool {
	image, _ := canonical(b.rules, puzzle)
	all, done := b.count(pacer, image, 2)
	return done && all.found == 1
}

func (b *puzzleBuilder) count(pacer game.Pacer, seen engine.Seen, boards int) (total *tally, done bool) {
	t := b.newTable(pacer, b.fleet, seen, quickPlacements)
	total, done = t.count(pacer, limits{steps: clueSteps, boards: boards})
	b.spent += t.spent
	return total, done
}
