package identifier

import (
	"fmt"
	"maps"
	"slices"

	"periscope/engine"
	"periscope/engine/internal/text"
	"periscope/engine/polyomino"
)

// CheckBoard refuses a board that breaks the fleet's rules. Each fault holds
// the cells that it is about.
func (r Rules) CheckBoard(ships engine.CellSet) error {
	var f faults
	if outside := ships.Minus(r.Size().Cells()); !outside.Empty() {
		f.addCells("off_board", outside, "ship cell %v lies outside the %v board", outside.Nth(0), r.Size())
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

// addCells points at the row of the first of cells, or at the whole board.
func (f *faults) addCells(code string, cells engine.CellSet, format string, args ...any) {
	path := "board"
	if !cells.Empty() {
		path = fmt.Sprintf("board/%d", cells.Nth(0).Y)
	}
	*f = append(*f, engine.Fault{Path: path, Code: code, Detail: fmt.Sprintf(format, args...), Cells: cells})
}

// checkApart reports each part that touches a later one, at the cells that meet.
func checkApart(f *faults, ships engine.CellSet, parts []engine.CellSet) {
	later := ships
	for _, part := range parts {
		later = later.Minus(part)
		if touched := polyomino.Halo(part).Intersect(later); !touched.Empty() {
			meeting := touched.Union(polyomino.Halo(touched).Intersect(part))
			f.addCells("touching", meeting, "shapes touch at %s: leave a gap, even between corners", text.List(slices.Collect(meeting.All()), "and"))
		}
	}
}

// checkSize checks the parts of one size against the groups of that size.
func (r Rules) checkSize(f *faults, cells int, parts []engine.CellSet) {
	var copies []int
	wanted := 0
	for _, g := range r.Groups {
		if g.Cells == cells {
			copies, wanted = append(copies, g.Copies), wanted+g.Copies
		}
	}
	switch {
	case wanted == 0:
		f.addCells("shape_size", union(parts), "wrong size at %s: %s has no shape of %s (cells that share an edge are one shape)",
			places(parts), r.Config(), text.Count(cells, "cell"))
		return
	case wanted != len(parts):
		f.addCells("shape_count", union(parts), "wrong number of shapes of %s: the board has %d and %s needs %d",
			text.Count(cells, "cell"), len(parts), r.Config(), wanted)
	}
	kinds := r.sortIntoKinds(parts)
	if len(r.Shapes) > 0 {
		r.checkGiven(f, kinds, wanted == len(parts))
	} else {
		r.checkDesigned(f, kinds, copies, wanted == len(parts))
	}
}

// A kind is the copies of one shape on a board.
type kind struct {
	shape  polyomino.Shape
	copies []engine.CellSet
}

// sortIntoKinds returns the kinds with the most copies first.
func (r Rules) sortIntoKinds(parts []engine.CellSet) []kind {
	var kinds []kind
	for _, part := range parts {
		shape := polyomino.Of(part).Canonical(r.Symmetry)
		i := slices.IndexFunc(kinds, func(k kind) bool { return k.shape == shape })
		if i < 0 {
			i, kinds = len(kinds), append(kinds, kind{shape: shape})
		}
		kinds[i].copies = append(kinds[i].copies, part)
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return len(b.copies) - len(a.copies) })
	return kinds
}

// checkGiven checks kinds of one size against known shapes. Surplus copies are
// worth a fault of their own only if the number of shapes was right.
func (r Rules) checkGiven(f *faults, kinds []kind, numberRight bool) {
	for _, k := range kinds {
		wanted := 0
		for i, g := range r.Groups {
			if r.Shapes[i].Canonical(r.Symmetry) == k.shape {
				wanted += g.Copies
			}
		}
		switch {
		case wanted == 0:
			f.addCells("wrong_shape", union(k.copies), "wrong shape at %s: it is not a given shape, turned as symmetry %s allows", places(k.copies), r.Symmetry)
		case numberRight && len(k.copies) > wanted:
			f.addCells("too_many_copies", union(k.copies), "too many copies of one shape, at %s: the fleet has %d of it", places(k.copies), wanted)
		}
	}
}

// checkDesigned checks kinds of one size against the copies in each group.
func (r Rules) checkDesigned(f *faults, kinds []kind, copies []int, numberRight bool) {
	slices.SortFunc(copies, func(a, b int) int { return b - a })
	if len(kinds) > len(copies) {
		for _, odd := range kinds[len(copies):] {
			f.addCells("copies_differ", union(odd.copies), "copies differ: the shape at %s is not the shape at %v, turned as symmetry %s allows",
				places(odd.copies), kinds[0].copies[0].Nth(0), r.Symmetry)
		}
		return
	}
	for i, k := range kinds {
		switch {
		case !numberRight || len(k.copies) <= copies[i]:
		case len(kinds) < len(copies):
			f.addCells("groups_alike", union(k.copies), "two groups are alike: the shapes at %s are all one shape, and each group of %s needs its own", places(k.copies), r.Config())
		default:
			f.addCells("too_many_copies", union(k.copies), "too many copies of one shape, at %s: shapes of that size come in groups of %s", places(k.copies), text.List(copies, "and"))
		}
	}
}

func union(parts []engine.CellSet) (all engine.CellSet) {
	for _, part := range parts {
		all = all.Union(part)
	}
	return all
}

// places names each part by its first cell.
func places(parts []engine.CellSet) string {
	firsts := make([]engine.Cell, len(parts))
	for i, part := range parts {
		firsts[i] = part.Nth(0)
	}
	return text.List(firsts, "and")
}
