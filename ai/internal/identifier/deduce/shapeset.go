package deduce

import (
	"math/rand/v2"
	"slices"
	"sync"

	"periscope/engine"
	"periscope/engine/polyomino"
)

// margin shifts a shape one cell right and down, so that its border cells have no negative offset.
const margin = stride + 1

// A shapeSet holds shapes in the form in which they are matched to a board.
type shapeSet struct {
	cells        int
	shapes       []shape
	orientations []orientation
	// offsets has, for each orientation, its cells and then its border cells.
	offsets []uint8
}

// A shape is the orientations from index first up to end.
type shape struct {
	first, end      int32
	corners, border uint8
}

// An orientation is one rotation or reflection of a shape.
type orientation struct {
	offset        int32
	width, height uint8
	// left, right, top and bottom count the border cells beyond that side of the
	// bounding box.
	left, right, top, bottom uint8
}

type shapeSetKey struct {
	cells    int
	symmetry polyomino.Symmetry
}

// allShapes lists the shapes of one size, shuffled so that any range of the list
// is a fair sample. Groups of one size are recognised by sharing this pointer. The
// largest set, of 12 cells, takes 25 MB, and each smaller one a quarter of the
// next.
func allShapes(key shapeSetKey) *shapeSet {
	build, _ := shapeSets.LoadOrStore(key, sync.OnceValue(key.build))
	return build.(func() *shapeSet)()
}

var shapeSets sync.Map

func (key shapeSetKey) build() *shapeSet {
	shapes := slices.Clone(polyomino.Enumerate(key.cells, key.symmetry))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(shapes), func(i, j int) { shapes[i], shapes[j] = shapes[j], shapes[i] })
	return shapeSetOf(key.symmetry, shapes...)
}

func shapeSetOf(symmetry polyomino.Symmetry, shapes ...polyomino.Shape) *shapeSet {
	set := &shapeSet{cells: shapes[0].Cells().Len(), shapes: make([]shape, len(shapes))}
	for i, s := range shapes {
		first := len(set.orientations)
		var border mask
		for _, way := range s.Orientations(symmetry) {
			cells := maskOf(way.Cells()).forward(margin)
			border = cells.halo().minus(cells)
			set.orientations = append(set.orientations, orientationOf(len(set.offsets), way.Size(), border))
			for _, part := range [2]mask{cells, border} {
				for bit := range part.all {
					set.offsets = append(set.offsets, uint8(bit))
				}
			}
		}
		corners := maskOf(s.Cells()).corners().len()
		set.shapes[i] = shape{int32(first), int32(len(set.orientations)), uint8(corners), uint8(border.len())}
	}
	return set
}

func orientationOf(offset int, box engine.Size, border mask) orientation {
	const firstColumn = 0x0001_0001_0001_0001
	column, row := mask{firstColumn, firstColumn, firstColumn, firstColumn}, mask{a: 1<<stride - 1}
	on := func(line mask) uint8 { return uint8(border.and(line).len()) }
	return orientation{
		int32(offset), uint8(box.Width), uint8(box.Height),
		on(column), on(column.forward(box.Width + 1)), on(row), on(row.forward((box.Height + 1) * stride)),
	}
}

// outline returns the offsets of an orientation's cells and of its border.
func (set *shapeSet) outline(s shape, o orientation) (cells, border []uint8) {
	both := set.offsets[o.offset:][:set.cells+int(s.border)]
	return both[:set.cells], both[set.cells:]
}
