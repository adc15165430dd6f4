package deduce

import (
	"cmp"
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/engine/identifier"
)

// A fleet is the rules in the form that the searches need.
type fleet struct {
	size engine.Size
	// groups run from the smallest shapes to the largest.
	groups       []group
	ships, cells int
	// known says that the shapes are given.
	known bool
	// uniform gives every board the same weight, in place of the prior.
	uniform bool
	// density and edgeBonus are inputs to a shape's prior weight.
	density   float64
	edgeBonus [32]float64
	// boardsByShapes counts the empty board's layouts for each choice of shapes,
	// by choice.key. It is nil if they are too many to count.
	boardsByShapes map[uint64]float64
}

type group struct {
	*shapeSet
	copies int
	// twin says that the previous group has the same size and copies, and that both shapes
	// are unknown. Swapping their shapes then gives the same board.
	twin bool
}

func fleetOf(rules identifier.Rules) *fleet {
	f := &fleet{size: rules.Size(), cells: rules.ShipCells(), known: len(rules.Shapes) > 0}
	for i, g := range rules.Groups {
		f.ships += g.Copies
		sameSize := slices.IndexFunc(f.groups, func(other group) bool { return other.cells == g.Cells })
		switch {
		case !f.known:
			shapes := allShapes(shapeSetKey{g.Cells, rules.Symmetry})
			f.groups = append(f.groups, group{shapeSet: shapes, copies: g.Copies})
		case rules.Fleet == identifier.Standard && sameSize >= 0:
			f.groups[sameSize].copies += g.Copies
		default:
			f.groups = append(f.groups, group{shapeSet: shapeSetOf(rules.Symmetry, rules.Shapes[i]), copies: g.Copies})
		}
	}
	slices.SortStableFunc(f.groups, func(a, b group) int { return cmp.Or(a.cells-b.cells, a.copies-b.copies) })
	for i := 1; i < len(f.groups); i++ {
		f.groups[i].twin = f.groups[i].shapeSet == f.groups[i-1].shapeSet && f.groups[i].copies == f.groups[i-1].copies
	}
	f.density = densityOf(f)
	f.edgeBonus = edgeBonusOf(f.density)
	return f
}

// keyOf returns a cache key made of everything in the rules that decides which boards are legal.
func keyOf(rules identifier.Rules) string {
	return fmt.Sprint(rules.Width, rules.Height, rules.Fleet, rules.Symmetry, rules.Groups, rules.Shapes)
}
