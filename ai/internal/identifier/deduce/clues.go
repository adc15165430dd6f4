package deduce

import (
	"context"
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
func Clues(ctx context.Context, rules identifier.Rules, board engine.CellSet, rng *rand.Rand) (engine.CellSet, error) {
	m := puzzleBuilder{workspace: workspaces.Get().(*workspace), rules: rules, fleet: fleetOf(rules)}
	defer workspaces.Put(m.workspace)
	return m.make(ctx, board, rng)
}

func (m *puzzleBuilder) make(ctx context.Context, board engine.CellSet, rng *rand.Rand) (engine.CellSet, error) {
	m.fleet.flat = true
	var added []engine.Cell
	for game.Checkpoint(ctx) == nil {
		clue, unique := m.nextClue(ctx, board, rng)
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
	for i := 0; i < len(added) && m.spent <= puzzleSteps && game.Checkpoint(ctx) == nil; i++ {
		m.dropIfRedundant(ctx, added[i])
	}
	if err := ctx.Err(); err != nil {
		return engine.CellSet{}, err
	}
	return m.clues, nil
}

// nextClue returns the empty cell on which most of the other boards that fit
// have a ship, unless it proves that there are none.
func (m *puzzleBuilder) nextClue(ctx context.Context, board engine.CellSet, rng *rand.Rand) (clue engine.Cell, unique bool) {
	seen := engine.Seen{Size: m.fleet.size, Misses: m.clues}
	steps, placements := hintBudget(m.rules)
	t := m.list(ctx, m.fleet, seen, placements)
	total, _ := t.sample(ctx, steps, rng.Uint64())
	m.spent += t.spent
	if total.found == 0 || total.boards < fewBoards {
		if all, done := m.count(ctx, seen, 0); done {
			total = all
			unique = all.found == 1 && m.provableByQuick(ctx, seen)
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

func (m *puzzleBuilder) dropIfRedundant(ctx context.Context, clue engine.Cell) {
	rest := engine.Seen{Size: m.fleet.size, Misses: m.clues.Minus(engine.SetOf(clue))}
	// A board that only this clue rules out has a ship on it, which finds it fast.
	if _, none := m.count(ctx, rest.With(clue, true), 1); none && m.provableByQuick(ctx, rest) {
		m.clues = rest.Misses
	}
}

// provableByQuick reports whether the search that Quick makes finds exactly one
// board.
func (m *puzzleBuilder) provableByQuick(ctx context.Context, puzzle engine.Seen) bool {
	image, _ := canonical(m.rules, puzzle)
	all, done := m.count(ctx, image, 2)
	return done && all.found == 1
}

func (m *puzzleBuilder) count(ctx context.Context, seen engine.Seen, boards int) (total *tally, done bool) {
	t := m.list(ctx, m.fleet, seen, quickPlacements)
	total, done = t.count(ctx, limits{steps: clueSteps, boards: boards})
	m.spent += t.spent
	return total, done
}
