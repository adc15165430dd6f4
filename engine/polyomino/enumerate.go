package polyomino

import (
	"slices"
	"sync"

	"periscope/engine"
)

type catalogue struct {
	once   sync.Once
	shapes []Shape
}

// catalogues caches Enumerate's results, which take 36 MB for all sizes and symmetries.
var catalogues = map[Symmetry]*[MaxCells + 1]catalogue{All: {}, Rotate: {}, Mirror: {}, None: {}}

// Enumerate lists every shape of 1 to MaxCells cells once, in its Canonical
// orientation and in a fixed order. Callers share the slice and must not
// change it.
//
// Listing the 63,600 shapes of 12 cells takes 0.16 s on an AMD EPYC, a fifth of plain code's time.
// Anders Holst's original program takes 96 s.
//
//	go test ./engine/polyomino -run '^$' -bench Twelve
func Enumerate(cells int, symmetry Symmetry) []Shape {
	c := &catalogues[symmetry][cells]
	c.once.Do(func() { c.shapes = slices.Clip(enumerate(cells, symmetry)) })
	return c.shapes
}

// A grower visits every orientation of every shape exactly once, by Redelmeier's algorithm:
// it adds neighbouring cells one at a time, and never retries a cell that it has backtracked from.
type grower struct {
	size    int
	turns   []turn
	cells   []engine.Cell
	offered [MaxCells + 1][2*MaxCells + 1]bool
	found   []Shape
}

// origin is every growing shape's first cell in reading order.
var origin = engine.Cell{X: MaxCells}

func enumerate(cells int, symmetry Symmetry) []Shape {
	g := grower{size: cells, turns: turns[symmetry], cells: make([]engine.Cell, 0, cells)}
	for x := range origin.X + 1 {
		g.offered[0][x] = true
	}
	g.grow(append(make([]engine.Cell, 0, 4*MaxCells), origin))
	return g.found
}

func (g *grower) grow(untried []engine.Cell) {
	for i, c := range untried {
		g.cells = append(g.cells, c)
		if len(g.cells) == g.size {
			g.keepIfCanonical()
		} else {
			next := untried[i+1:]
			old := len(next)
			for _, n := range neighbours(c) {
				if n.Y >= 0 && !g.offered[n.Y][n.X] {
					g.offered[n.Y][n.X] = true
					next = append(next, n)
				}
			}
			g.grow(next)
			for _, n := range next[old:] {
				g.offered[n.Y][n.X] = false
			}
		}
		g.cells = g.cells[:len(g.cells)-1]
	}
}

func (g *grower) keepIfCanonical() {
	s := g.turns[0].apply(g.cells)
	for _, t := range g.turns[1:] {
		if compare(t.apply(g.cells), s) < 0 {
			return
		}
	}
	g.found = append(g.found, s)
}

func neighbours(c engine.Cell) [4]engine.Cell {
	return [4]engine.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}, {X: c.X - 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}}
}
