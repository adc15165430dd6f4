package identifier

import (
	"periscope/ai/game"
	"periscope/ai/internal/identifier/reason"
	"periscope/engine"
	"periscope/engine/polyomino"
)

// Hint argues only from the answers and from marks that are proved right, so a wrong mark cannot mislead it.
func (v variant) Hint(pacer game.Pacer, seen, marks engine.Seen) (game.Hint, error) {
	analysis, err := v.Analyze(pacer, seen, game.Quick)
	if err != nil {
		return game.Hint{}, err
	}
	ships, empty := certainCells(analysis)
	wrong := marks.Hits.Intersect(empty).Union(marks.Misses.Intersect(ships))
	known := seen
	known.Hits = seen.Hits.Union(marks.Hits.Intersect(ships))
	known.Misses = seen.Misses.Union(marks.Misses.Intersect(empty))

	hint, argued := v.nextArgument(pacer, known, marks)
	unmarked := ships.Minus(marks.Hits)
	switch {
	case !wrong.Empty() && hint.Cells.Intersect(wrong).Empty():
		hint = game.Hint{Reason: game.Mistake, Cells: wrong}
	case argued:
	case !unmarked.Empty():
		hint = game.Hint{Reason: game.Search, Cells: engine.SetOf(besideIfAny(unmarked, known.Hits)), Ship: true}
	case !analysis.Solution.Empty() || analysis.Best.Empty():
		hint = game.Hint{Reason: game.Solved}
	default:
		best := analysis.Best.Nth(0)
		hint = game.Hint{Reason: game.Query, Cells: engine.SetOf(best), Chance: analysis.ChanceAt(best)}
	}
	return hint, pacer.Err()
}

// certainCells returns the open cells on which every board that fits agrees. Only a full count proves that.
func certainCells(a game.Analysis) (ships, empty engine.CellSet) {
	for c := range a.Seen.Open().All() {
		switch chance := a.ChanceAt(c); {
		case a.Exact && chance == 1:
			ships = ships.With(c)
		case a.Exact && chance == 0:
			empty = empty.With(c)
		}
	}
	return ships, empty
}

// nextArgument passes over the conclusions that the player has marked already. Without a full count, that is how
// their marks come to be proved.
func (v variant) nextArgument(pacer game.Pacer, known, marks engine.Seen) (game.Hint, bool) {
	for {
		hint, ok := reason.Next(pacer, v.rules, known)
		if !ok || known.Hits.Len() >= v.rules.ShipCells() {
			return game.Hint{}, false
		}
		marked := marks.Misses
		if hint.Ship {
			marked = marks.Hits
		}
		known = reason.After(known, hint)
		if hint.Cells = hint.Cells.Minus(marked); !hint.Cells.Empty() {
			return hint, true
		}
	}
}

// besideIfAny picks one of cells, next to a known ship if it can, since a finished ship gives its shape away.
func besideIfAny(cells, ships engine.CellSet) engine.Cell {
	if beside := cells.Intersect(polyomino.Beside(ships)); !beside.Empty() {
		return beside.Nth(0)
	}
	return cells.Nth(0)
}
