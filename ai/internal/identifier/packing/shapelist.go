package packing

import (
	"slices"
	"sync"

	"periscope/engine"
	"periscope/engine/polyomino"
)

// A cost is the room that footprints take: cells of the padded grid, and points of
// the 2x2 lattice, of which a grid with odd sides has relatively few.
type cost struct{ area, points int }

func (c cost) plus(d cost, copies int) cost {
	return cost{c.area + copies*d.area, c.points + copies*d.points}
}

func (c cost) within(room cost) bool { return c.area <= room.area && c.points <= room.points }

func roomOn(board engine.Size) cost {
	grid := paddedGrid(board)
	return cost{grid.Area(), (grid.Width / 2) * (grid.Height / 2)}
}

// A candidate is a shape in a shapeList. It is small, as there may be half a
// million.
type candidate struct {
	index                       int32
	area, points, width, height uint8
}

func (c candidate) cost() cost { return cost{int(c.area), int(c.points)} }

// A shapeList is the shapes that a group may take, the most compact first.
type shapeList struct {
	shapes     []polyomino.Shape
	candidates []candidate
	// fewestPoints is the least that any candidate covers.
	fewestPoints int
}

func newShapeList(shapes []polyomino.Shape) *shapeList {
	const evenCells = 0x0000_5555_0000_5555
	l := &shapeList{shapes: shapes, fewestPoints: stride * stride}
	var byArea [4*polyomino.MaxCells + 1][]candidate
	for i, shape := range shapes {
		cover := footprint(shape.Cells())
		area, box := cover.Len(), shape.Size()
		points := area
		for _, mask := range [...]uint64{evenCells, evenCells << 1, evenCells << stride, evenCells << (stride + 1)} {
			points = min(points, cover.Intersect(engine.CellSet{mask, mask, mask, mask}).Len())
		}
		c := candidate{int32(i), uint8(area), uint8(points), uint8(box.Width), uint8(box.Height)}
		byArea[area] = append(byArea[area], c)
		l.fewestPoints = min(l.fewestPoints, points)
	}
	l.candidates = slices.Concat(byArea[:]...)
	return l
}

type shapeListKey struct {
	cells    int
	symmetry polyomino.Symmetry
}

// allShapes returns the cached list of all shapes of one size. The 48 lists take 9 MB in all.
func allShapes(key shapeListKey) *shapeList {
	list := func() *shapeList { return newShapeList(polyomino.Enumerate(key.cells, key.symmetry)) }
	build, _ := shapeLists.LoadOrStore(key, sync.OnceValue(list))
	return build.(func() *shapeList)()
}

var shapeLists sync.Map

// on returns the list of those shapes that fit on the board.
func (l *shapeList) on(board engine.Size, symmetry polyomino.Symmetry) *shapeList {
	turns := symmetry == polyomino.All || symmetry == polyomino.Rotate
	tooLarge := func(c candidate) bool {
		w, h := int(c.width), int(c.height)
		return (w > board.Width || h > board.Height) && (!turns || h > board.Width || w > board.Height)
	}
	if !slices.ContainsFunc(l.candidates, tooLarge) {
		return l
	}
	return &shapeList{l.shapes, slices.DeleteFunc(slices.Clone(l.candidates), tooLarge), l.fewestPoints}
}
