// Package packing places Identifier's fleets on a board: it finds out whether a
// fleet fits, and draws shapes and boards at random. Start at [Check] and [Board].
//
// [Board] picks shapes first, uniformly among the choices that it can fit, and then positions.
// Positions are exactly uniform when rejection sampling succeeds, as it nearly always does in the
// default game. Denser fleets are packed by a randomised beam search and then shuffled. Where
// hardly any random shapes fit, as with 9*12 on 15x15, it favours compact ones.
//
// It works with footprints. A footprint is a shape with one more cell to the right
// of, below and diagonally below each of its cells. Shapes do not touch exactly
// when their footprints do not overlap, on a padded grid that is one cell wider
// and higher than the board.
//
// On an AMD EPYC, Check takes 0.05 ms for the default game and 0.35 ms for the 12x12 preset, once
// the shapes are cached, and Board takes 2 ms for the default game:
//
//	go test ./ai/internal/identifier/packing -run '^$' -bench 'Check|Board'
package packing

import (
	"math/bits"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/polyomino"
)

// stride is the distance between rows in the bits of a CellSet.
const stride = 16

// A placement is one position and orientation of one ship.
type placement struct{ footprint, cells engine.CellSet }

// A group is the copies of one known shape.
type group struct {
	copies       int
	orientations []polyomino.Shape
	// area is the number of cells in a footprint.
	area       int
	placements []placement
	// from[i]:from[i+1] are the placements whose first cell is bit i.
	from [stride*stride + 1]uint16
}

// A fleet is groups of known shapes on a board.
type fleet struct {
	size   engine.Size
	groups []*group
}

// A ship is a placement of a copy from fleet.groups[group].
type ship struct {
	group int
	placement
}

func newGroup(size engine.Size, copies int, orientations []polyomino.Shape) *group {
	g := &group{copies: copies, orientations: orientations, area: footprint(orientations[0].Cells()).Len()}
	type oriented struct {
		placement
		size  engine.Size
		first int
	}
	corners := make([]oriented, len(orientations))
	count := 0
	for i, orientation := range orientations {
		box, cells := orientation.Size(), orientation.Cells()
		corners[i] = oriented{placement{footprint(cells), cells}, box, firstBit(cells)}
		count += max(0, size.Width-box.Width+1) * max(0, size.Height-box.Height+1)
	}
	g.placements = make([]placement, 0, count)
	for bit := range stride * stride {
		for i := range corners {
			o := &corners[i]
			x, y := bit%stride-o.first, bit/stride
			if x >= 0 && x+o.size.Width <= size.Width && y+o.size.Height <= size.Height {
				by := y*stride + x
				g.placements = append(g.placements, placement{shifted(o.footprint, by), shifted(o.cells, by)})
			}
		}
		g.from[bit+1] = uint16(len(g.placements))
	}
	return g
}

func paddedGrid(board engine.Size) engine.Size {
	return engine.Size{Width: board.Width + 1, Height: board.Height + 1}
}

// slack is the number of cells of the padded grid that no footprint covers.
func (f fleet) slack() int {
	slack := paddedGrid(f.size).Area()
	for _, g := range f.groups {
		slack -= g.copies * g.area
	}
	return slack
}

func boardOf(ships []ship) (board engine.CellSet) {
	for _, s := range ships {
		board = board.Union(s.cells)
	}
	return board
}

func footprint(cells engine.CellSet) engine.CellSet {
	cells = cells.Union(shifted(cells, 1))
	return cells.Union(shifted(cells, stride))
}

// shifted moves every cell n bits higher.
func shifted(s engine.CellSet, n int) (moved engine.CellSet) {
	words, by := n/64, uint(n%64)
	var carry uint64
	for i := words; i < len(s); i++ {
		moved[i] = s[i-words]<<by | carry
		carry = s[i-words] >> (64 - by)
	}
	return moved
}

func overlap(a, b *engine.CellSet) bool { return a[0]&b[0]|a[1]&b[1]|a[2]&b[2]|a[3]&b[3] != 0 }

func firstBit(s engine.CellSet) int {
	for i, word := range s {
		if word != 0 {
			return i*64 + bits.TrailingZeros64(word)
		}
	}
	return stride * stride
}

// A budget counts work in steps of a few nanoseconds, not in time, so that a
// seed gives the same result on any machine.
type budget struct {
	pacer game.Pacer
	steps int
}

func (b *budget) spent() bool { return b.steps <= 0 || b.pacer.Checkpoint() != nil }
