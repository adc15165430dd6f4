package layouts

import (
	"math/bits"

	"periscope/engine"
)

// A grid holds the free cells twice: along[y] is a line in the direction of the parallel
// ships, and cross[x] is a line at right angles to it.
type grid struct{ along, cross [stride]uint16 }

// nextRun returns the bounds of a line's first run, and the line without it.
func nextRun(line uint16) (start, end int, rest uint16) {
	carried := line + line&-line
	return bits.TrailingZeros16(line), bits.TrailingZeros16(carried), line & carried
}

// runAround returns the bounds of the run that holds cell x.
func runAround(line uint16, x int) (start, end int) {
	bit := uint32(1) << (x & 15)
	return bits.Len32(^uint32(line)&(bit-1)<<1|1) - 1, bits.TrailingZeros32(^uint32(line) & -bit)
}

// runIndex numbers the runs of a board. Empty runs have numbers too, which saves a branch.
func runIndex(y, start, end int) int { return (y&15)<<8 | (start&15)<<4 | end&15 }

const runIndices = engine.MaxSide << 8

// A tally counts the layouts in which one group of ships lies in one direction and the others
// cross it. For each run it sums the series of layouts over the crossing placements that leave
// that run. Those sums are enough to work out each cell's count at the end.
type tally struct {
	*group
	// covering is indexed by y*stride+x, and is not yet divided by orders.
	covering [Slots]int64
	// narrow is set for a group of up to maxPacked ships, and wide for a larger one.
	narrow *packedSums
	wide   *wideSums
}

// list sums the group's layouts over every placement of the crossing ships. The first of them
// starts at or after from, which is x*stride+y, so that two ships of one length are not
// counted in both orders.
func (t *tally) list(m *meter, g *grid, crossing Fleet, from int) (layouts int64) {
	if crossing.Len() <= 1 {
		length := 0
		if crossing != 0 {
			length = crossing.Longest()
		}
		if t.narrow != nil {
			return t.slidePacked(m, g, length, from)
		}
		return t.slideWide(m, g, length, from)
	}
	length := crossing.Longest()
	rest := crossing.Without(length)
	for x := from / stride; x < engine.MaxSide && m.err == nil; x++ {
		for line := g.crossLine(x, from); line != 0; {
			var start, end int
			start, end, line = nextRun(line)
			for y := start; y+length <= end; y++ {
				next := 0
				if rest.Count(length) > 0 {
					next = x*stride + y + length
				}
				g.toggle(x, y, length)
				n := t.list(m, g, rest, next)
				g.toggle(x, y, length)
				layouts += n
				for i := range length {
					t.covering[(y+i)*stride+x] += n
				}
			}
		}
	}
	return layouts
}

// crossLine returns the free cells of a crossing line that are at or after from.
func (g *grid) crossLine(x, from int) uint16 {
	if x == from/stride {
		return g.cross[x&15] &^ (1<<(from&15) - 1)
	}
	return g.cross[x&15]
}

// toggle places or removes a crossing ship.
func (g *grid) toggle(x, y, length int) {
	g.cross[x] ^= (1<<length - 1) << y
	for i := range length {
		g.along[y+i] ^= 1 << x
	}
}

// distribute adds to the count of each cell in a run, given the summed series of the
// layouts in which the run occurs.
func (t *tally) distribute(index int, sum series) {
	y, start, end := index>>8, index>>4&15, index&15
	// Cover is symmetric about the middle of the run.
	for cell, cover := range t.cover[end-start][:(end-start+1)/2] {
		var n int64
		for subset, c := range cover {
			n += c * sum[len(cover)-1-subset]
		}
		t.covering[y*stride+start+cell] += n
		if mirror := end - 1 - cell; mirror != start+cell {
			t.covering[y*stride+mirror] += n
		}
	}
}

// finish adds the tally to covering, and clears it for reuse.
func (t *tally) finish(covering *[Slots]int64, direction int, size engine.Size) {
	if direction == down {
		size = engine.Size{Width: size.Height, Height: size.Width}
	}
	if t.narrow != nil {
		t.distributePacked(size)
	} else {
		t.distributeWide()
	}
	for y := range size.Height {
		for x := range size.Width {
			slot := y*stride + x
			n := t.covering[slot]
			t.covering[slot] = 0
			if t.orders > 1 {
				n /= t.orders
			}
			if direction == down {
				slot = x*stride + y
			}
			covering[slot] += n
		}
	}
}
