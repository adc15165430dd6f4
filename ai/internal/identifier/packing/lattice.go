package packing

import (
	"math"

	"periscope/engine"
)

// lattice returns the last cell of every block, when the grid is cut into blocks
// of one size from its top-left corner.
func lattice(grid, block engine.Size) (points engine.CellSet) {
	for y := block.Height - 1; y < grid.Height; y += block.Height {
		for x := block.Width - 1; x < grid.Width; x += block.Width {
			points = points.With(engine.Cell{X: x, Y: y})
		}
	}
	return points
}

// exceedsLattice reports whether some lattice has fewer points than the footprints
// must cover wherever they lie. That refutes fleets such as 26 squares on 15x15,
// which have too many partial packings for a search to try.
func (f fleet) exceedsLattice(b *budget) bool {
	longest := 0
	for _, g := range f.groups {
		box := paddedGrid(g.orientations[0].Size())
		longest = max(longest, box.Width, box.Height)
	}
	for c := range (engine.Size{Width: longest, Height: longest}).Cells().All() {
		points := lattice(paddedGrid(f.size), engine.Size{Width: c.X + 1, Height: c.Y + 1})
		room := points.Len()
		for _, g := range f.groups {
			room -= g.copies * g.fewest(points, b)
		}
		if room < 0 {
			return true
		}
	}
	return false
}

// fewest is the least number of points that one of g's placements covers.
func (g *group) fewest(points engine.CellSet, b *budget) int {
	least := math.MaxInt16
	for i := 0; i < len(g.placements) && least > 0; i++ {
		least = min(least, g.placements[i].footprint.Intersect(points).Len())
		b.steps -= 2
	}
	return least
}
