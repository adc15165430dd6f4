package deduce

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

// fewBoards is the estimate below which a complete search is worth a try.
const fewBoards = 10

// A puzzleBuilder holds the clues chosen so far.
type puzzleBuilder struct {
	*workspace
	rules identifier.Rules
	fleet *fleet
	clues engine.CellSet
	spent int64
}

// Clues returns empty cells of a legal board that no other board leaves empty.
// It adds the cell that rules out most boards until a complete search finds no
// other, and then drops each that a complete search shows to be needless. If
// its steps run out before it has that proof, it fails as too_complex.
func Clues(pacer game.Pacer, rules identifier.Rules, board engine.CellSet, rng *rand.Rand) (engine.CellSet, error) {
	m := puzzleBuilder{workspace: workspaces.Get().(*workspace), rules: rules, fleet: fleetOf(rules)}
	defer workspaces.Put(m.workspace)
	return m.make(pacer, board, rng)
}

func (m *puzzleBuilder) make(pacer game.Pacer, board engine.CellSet, rng *rand.Rand) (engine.CellSet, error) {
	m.fleet.flat = true
	var added []engine.Cell
	for pacer.Checkpoint() == nil {
		clue, unique := m.nextClue(pacer, board, rng)
		if unique {
			break
		}
		if m.spent > puzzleSteps {
			return engine.CellSet{}, engine.Errorf(engine.TooComplex,
				"proving that a puzzle of %s on %v has one solution takes too long: try fewer shapes or a smaller board",
				m.rules.Config(), m.fleet.size)
		}
		m.clues, added = m.clues.With(clue), append(added, clue)
	}
	for i := 0; i < len(added) && m.spent <= puzzleSteps && pacer.Checkpoint() == nil; i++ {
		m.dropIfRedundant(pacer, added[i])
	}
	if err := pacer.Err(); err != nil {
		return engine.CellSet{}, err
	}
	return m.clues, nil
}

// nextClue returns the empty cell on which most of the other boards that fit
// have a ship, unless it proves that there are none.
func (m *puzzleBuilder) nextClue(pacer game.Pacer, board engine.CellSet, rng *rand.Rand) (clue engine.Cell, unique bool) {
	seen := engine.Seen{Size: m.fleet.size, Misses: m.clues}
	steps, placements := hintBudget(m.rules)
	t := m.list(pacer, m.fleet, seen, placements)
	total, _ := t.sample(pacer, steps, rng.Uint64())
	m.spent += t.spent
	if total.found == 0 || total.boards < fewBoards {
		if all, done := m.count(pacer, seen, 0); done {
			total = all
			unique = all.found == 1 && m.provableByQuick(pacer, seen)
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

func (m *puzzleBuilder) dropIfRedundant(pacer game.Pacer, clue engine.Cell) {
	rest := engine.Seen{Size: m.fleet.size, Misses: m.clues.Minus(engine.SetOf(clue))}
	// A board that only this clue rules out has a ship on it, which finds it fast.
	if _, none := m.count(pacer, rest.With(clue, true), 1); none && m.provableByQuick(pacer, rest) {
		m.clues = rest.Misses
	}
}

// provableByQuick reports whether the search that Quick makes finds exactly one
// board.
func (m *puzzleBuilder) provableByQuick(pacer game.Pacer, puzzle engine.Seen) bool {
	image, _ := canonical(m.rules, puzzle)
	all, done := m.count(pacer, image, 2)
	return done && all.found == 1
}

func (m *puzzleBuilder) count(pacer game.Pacer, seen engine.Seen, boards int) (total *tally, done bool) {
	t := m.list(pacer, m.fleet, seen, quickPlacements)
	total, done = t.count(pacer, limits{steps: clueSteps, boards: boards})
	m.spent += t.spent
	return total, done
}
