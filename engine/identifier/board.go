package identifier

import (
	"fmt"
	"maps"
	"slices"

	"periscope/engine"
	"periscope/engine/internal/text"
	"periscope/engine/polyomino"
)

// CheckBoard returns an error if ships is not a legal board. Each fault lists the cells concerned.
func (r Rules) CheckBoard(ships engine.CellSet) error {
	var f engine.Faults
	if outside := ships.Minus(r.Size().Cells()); !outside.Empty() {
		addBoardFault(&f, "off_board", outside, "ship cell %v lies outside the %v board", outside.Nth(0), r.Size())
	}
	parts := polyomino.Split(ships)
	checkApart(&f, ships, parts)

	bySize := map[int][]engine.CellSet{}
	for _, g := range r.Groups {
		bySize[g.Cells] = nil
	}
	for _, part := range parts {
		bySize[part.Len()] = append(bySize[part.Len()], part)
	}
	for _, cells := range slices.Backward(slices.Sorted(maps.Keys(bySize))) {
		r.checkSize(&f, cells, bySize[cells])
	}
	return engine.Faulty(engine.InvalidPlacement, f)
}

// addBoardFault adds a fault whose path is the row of the first cell, or the whole board if cells is empty.
func addBoardFault(f *engine.Faults, code string, cells engine.CellSet, format string, args ...any) {
	path := "board"
	if !cells.Empty() {
		path = fmt.Sprintf("board/%d", cells.Nth(0).Y)
	}
	f.AddCells(path, code, cells, format, args...)
}

// checkApart adds a fault for each part that touches a later one.
func checkApart(f *engine.Faults, ships engine.CellSet, parts []engine.CellSet) {
	later := ships
	for _, part := range parts {
		later = later.Minus(part)
		if touched := polyomino.Halo(part).Intersect(later); !touched.Empty() {
			meeting := touched.Union(polyomino.Halo(touched).Intersect(part))
			addBoardFault(f, "touching", meeting, "shapes touch at %s: leave a gap, even between corners",
				text.List(slices.Collect(meeting.All()), "and"))
		}
	}
}

// checkSize checks the parts of one size against the groups of that size.
func (r Rules) checkSize(f *engine.Faults, cells int, parts []engine.CellSet) {
	var copies []int
	wanted := 0
	for _, g := range r.Groups {
		if g.Cells == cells {
			copies = append(copies, g.Copies)
			wanted += g.Copies
		}
	}
	switch {
	case wanted == 0:
		addBoardFault(f, "shape_size", engine.UnionOf(parts),
			"wrong size at %s: %s has no shape of %s (cells that share an edge are one shape)",
			firstCells(parts), r.Config(), text.Count(cells, "cell"))
		return
	case wanted != len(parts):
		addBoardFault(f, "shape_count", engine.UnionOf(parts),
			"wrong number of shapes of %s: the board has %d and %s needs %d",
			text.Count(cells, "cell"), len(parts), r.Config(), wanted)
	}
	kinds := r.groupByShape(parts)
	if len(r.Shapes) > 0 {
		r.checkKnownShapes(f, kinds, wanted == len(parts))
	} else {
		r.checkInventedShapes(f, kinds, copies, wanted == len(parts))
	}
}

// A kind is the copies of one shape on a board.
type kind struct {
	shape  polyomino.Shape
	copies []engine.CellSet
}

// groupByShape collects the parts that are copies of one shape, the most frequent shape first.
func (r Rules) groupByShape(parts []engine.CellSet) []kind {
	var kinds []kind
	for _, part := range parts {
		shape := polyomino.Of(part).Canonical(r.Symmetry)
		i := slices.IndexFunc(kinds, func(k kind) bool { return k.shape == shape })
		if i < 0 {
			i = len(kinds)
			kinds = append(kinds, kind{shape: shape})
		}
		kinds[i].copies = append(kinds[i].copies, part)
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return len(b.copies) - len(a.copies) })
	return kinds
}

// checkKnownShapes checks the shapes of one size against the rules' shapes. It reports extra
// copies only if numberRight, because a wrong number of shapes has been reported already.
func (r Rules) checkKnownShapes(f *engine.Faults, kinds []kind, numberRight bool) {
	for _, k := range kinds {
		wanted := 0
		for i, g := range r.Groups {
			if r.Shapes[i].Canonical(r.Symmetry) == k.shape {
				wanted += g.Copies
			}
		}
		switch {
		case wanted == 0:
			addBoardFault(f, "wrong_shape", engine.UnionOf(k.copies),
				"wrong shape at %s: it is not a given shape, turned as symmetry %s allows",
				firstCells(k.copies), r.Symmetry)
		case numberRight && len(k.copies) > wanted:
			addBoardFault(f, "too_many_copies", engine.UnionOf(k.copies),
				"too many copies of one shape, at %s: the fleet has %d of it", firstCells(k.copies), wanted)
		}
	}
}

// checkInventedShapes checks the shapes of one size, which the player chose, against each group's copies.
func (r Rules) checkInventedShapes(f *engine.Faults, kinds []kind, copies []int, numberRight bool) {
	slices.SortFunc(copies, func(a, b int) int { return b - a })
	if len(kinds) > len(copies) {
		for _, odd := range kinds[len(copies):] {
			addBoardFault(f, "copies_differ", engine.UnionOf(odd.copies),
				"copies differ: the shape at %s is not the shape at %v, turned as symmetry %s allows",
				firstCells(odd.copies), kinds[0].copies[0].Nth(0), r.Symmetry)
		}
		return
	}
	for i, k := range kinds {
		switch {
		case !numberRight || len(k.copies) <= copies[i]:
		case len(kinds) < len(copies):
			addBoardFault(f, "groups_alike", engine.UnionOf(k.copies),
				"two groups are alike: the shapes at %s are all one shape, and each group of %s needs its own",
				firstCells(k.copies), r.Config())
		default:
			addBoardFault(f, "too_many_copies", engine.UnionOf(k.copies),
				"too many copies of one shape, at %s: shapes of that size come in groups of %s",
				firstCells(k.copies), text.List(copies, "and"))
		}
	}
}

// firstCells lists the first cell of each part, to identify the parts in a message.
func firstCells(parts []engine.CellSet) string {
	firsts := make([]engine.Cell, len(parts))
	for i, part := range parts {
		firsts[i] = part.Nth(0)
	}
	return text.List(firsts, "and")
}
