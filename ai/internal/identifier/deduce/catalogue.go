package deduce

import (
	"math/rand/v2"
	"slices"
	"sync"

	"periscope/engine"
	"periscope/engine/polyomino"
)

// margin moves a shape one cell right and down, so that the cells round it
// have offsets that are not negative.
const margin = stride + 1

// A catalogue holds shapes in the form in which they are matched to a board.
type catalogue struct {
	cells  int
	shapes []shape
	poses  []pose
	// offsets has, for each pose, its cells and then the cells round it.
	offsets []uint8
}

// A shape is the poses from first up to end.
type shape struct {
	first, end    int32
	corners, ring uint8
}

// A pose is one way in which a shape may be turned.
type pose struct {
	offset        int32
	width, height uint8
	// left and the rest count the cells round it that lie beyond a side of its box.
	left, right, top, bottom uint8
}

type catalogueKey struct {
	cells    int
	symmetry polyomino.Symmetry
}

// everyShape lists the shapes of one size in a shuffled order, so that any
// stretch of the list is a fair sample. Groups are known to share a size by
// sharing this pointer. The largest catalogue, of 12 cells, takes 25 MB, and
// each smaller one a quarter of the next.
func everyShape(key catalogueKey) *catalogue {
	build, _ := catalogues.LoadOrStore(key, sync.OnceValue(key.build))
	return build.(func() *catalogue)()
}

var catalogues sync.Map

func (key catalogueKey) build() *catalogue {
	shapes := slices.Clone(polyomino.Enumerate(key.cells, key.symmetry))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(shapes), func(i, j int) { shapes[i], shapes[j] = shapes[j], shapes[i] })
	return catalogueOf(key.symmetry, shapes...)
}

func catalogueOf(symmetry polyomino.Symmetry, shapes ...polyomino.Shape) *catalogue {
	c := &catalogue{cells: shapes[0].Cells().Len(), shapes: make([]shape, len(shapes))}
	for i, s := range shapes {
		first := len(c.poses)
		var ring mask
		for _, way := range s.Orientations(symmetry) {
			cells := maskOf(way.Cells()).forward(margin)
			ring = cells.halo().minus(cells)
			c.poses = append(c.poses, poseOf(len(c.offsets), way.Size(), ring))
			for _, part := range [2]mask{cells, ring} {
				for bit := range part.all {
					c.offsets = append(c.offsets, uint8(bit))
				}
			}
		}
		c.shapes[i] = shape{int32(first), int32(len(c.poses)), uint8(maskOf(s.Cells()).corners().len()), uint8(ring.len())}
	}
	return c
}

func poseOf(offset int, box engine.Size, ring mask) pose {
	const firstColumn = 0x0001_0001_0001_0001
	column, row := mask{firstColumn, firstColumn, firstColumn, firstColumn}, mask{a: 1<<stride - 1}
	on := func(line mask) uint8 { return uint8(ring.and(line).len()) }
	return pose{
		int32(offset), uint8(box.Width), uint8(box.Height),
		on(column), on(column.forward(box.Width + 1)), on(row), on(row.forward((box.Height + 1) * stride)),
	}
}

// outline returns the offsets of a pose's cells, and of the cells round it.
func (c *catalogue) outline(s shape, p pose) (cells, ring []uint8) {
	both := c.offsets[p.offset:][:c.cells+int(s.ring)]
	return both[:c.cells], both[c.cells:]
}
