package battleship

import (
	"fmt"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

// readPosition reads a board on which '#' is a cell of a sunk ship. The lengths
// afloat may be left out where those cells can only be one set of ships.
func readPosition(p game.Params, board engine.Drawing) (game.Variant, engine.Seen, error) {
	defaults := classic
	defaults.Width, defaults.Height = board.Size.Width, board.Size.Height
	v, err := newVariant(p, defaults)
	if err != nil {
		return nil, engine.Seen{}, err
	}
	seen := board.Seen
	seen.Hits = seen.Hits.Union(board.Ships)
	if p.Has("afloat") {
		seen.Sunk, err = v.sunkGivenAfloat(game.Get[[]int](p, "afloat", nil), board.Ships)
	} else {
		seen.Sunk, err = v.sunkAsDrawn(board.Ships)
	}
	return withMode(v.rules), seen, err
}

// sunkGivenAfloat splits cells into the ships of the fleet that are not afloat.
func (v variant) sunkGivenAfloat(afloat []int, cells engine.CellSet) (engine.Fleet, error) {
	opening := v.opening()
	sunk := opening.Afloat
	for _, length := range afloat {
		if length < 1 || length > layouts.MaxLength || sunk.Count(length) == 0 {
			return engine.Fleet{}, game.Invalid("afloat",
				`has more ships of length %d than the fleet, which is %s: correct it, or give the fleet in "ships"`,
				length, listed(opening.Afloat))
		}
		sunk = sunk.Without(length)
	}
	if sunk.Cells() != cells.Len() {
		return engine.Fleet{}, contradiction("afloat",
			"the ships that afloat leaves out (%s) have %d cells, but the board shows %d: "+
				"mark each cell of a sunk ship '#', and any other hit 'X'",
			listed(sunk), sunk.Cells(), cells.Len())
	}
	splits, err := v.splitSunk(cells, sunk, "afloat", "the ships that afloat leaves out")
	if err != nil {
		return engine.Fleet{}, err
	}
	return splits[0], nil
}

// sunkAsDrawn splits cells into ships of the fleet, if only one set of lengths can cover them.
func (v variant) sunkAsDrawn(cells engine.CellSet) (engine.Fleet, error) {
	splits, err := v.splitSunk(cells, v.opening().Afloat, "board", "ships of the fleet")
	if err != nil {
		return engine.Fleet{}, err
	}
	if len(splits) > 1 {
		return engine.Fleet{}, game.Invalid("afloat",
			"is needed, as the '#' cells can be split into ships of different lengths: list the lengths not yet sunk")
	}
	return splits[0], nil
}

// splitSunk returns at least one way to split the sunk cells into ships of a fleet.
// In an error, path is the field at fault and what describes the fleet.
func (v variant) splitSunk(cells engine.CellSet, fleet layouts.Fleet, path, what string) ([]engine.Fleet, error) {
	touching := v.opening().Touching
	splits, complete := layouts.Cut(cells, fleet, touching)
	switch {
	case !complete:
		return nil, engine.Errorf(engine.TooComplex,
			"the search reached its limit before it could split the '#' cells into %s (%s): check the marks and afloat",
			what, listed(fleet))
	case splits == nil && touching:
		return nil, contradiction(path,
			"the '#' cells cannot be split into %s (%s): mark only whole sunk ships '#'", what, listed(fleet))
	case splits == nil:
		return nil, contradiction(path,
			"the '#' cells cannot be split into %s (%s) so that no two touch: mark only whole sunk ships '#'",
			what, listed(fleet))
	}
	return splits, nil
}

func contradiction(path, format string, args ...any) error {
	return engine.Faulty(engine.InconsistentBoard, []engine.Fault{{Path: path, Detail: fmt.Sprintf(format, args...)}})
}

// listed writes a fleet's lengths as "5,4,3".
func listed(fleet layouts.Fleet) string { return game.List(fleet.Lengths()) }
