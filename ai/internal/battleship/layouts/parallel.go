package layouts

import (
	"math/bits"

	"periscope/engine"
)

// A grid is the free cells, as the lines along which the counted ships lie and
// as the lines that cross those. Below, y numbers the first and x the second.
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

// runIndex numbers the runs of a board. Empty ones are included, to spare a test.
func runIndex(y, start, end int) int { return (y&15)<<8 | (start&15)<<4 | end&15 }

const runIndices = engine.MaxSide << 8

// A tally counts the layouts in which one group of ships lies in one direction
// and the others cross it. For each run it sums the series of layouts over the
// places of the crossing ships that leave that run, which is all that is needed
// to share the count among the cells at the end.
type tally struct {
	*group
	// covering counts numbered ships, by y*stride+x.
	covering [Slots]int64
	// A group has either narrow sums or wide ones.
	narrow *packedSums
	wide   *wideSums
}

// list sums the group's layouts over every place of the crossing ships. The
// first of those starts no earlier than from, which is x*stride+y, so that two
// of one length are listed once.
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

// share credits a run's cells, given the sum of the series of layouts in which
// the run stands.
func (t *tally) share(index int, sum series) {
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

// finish adds the tally to covering, and leaves it ready for another count.
func (t *tally) finish(covering *[Slots]int64, direction int, size engine.Size) {
	if direction == down {
		size = engine.Size{Width: size.Height, Height: size.Width}
	}
	if t.narrow != nil {
		t.sharePacked(size)
	} else {
		t.shareWide()
	}
	for y := range size.Height {
		for x := range size.Width {
			slot, n := y*stride+x, t.covering[y*stride+x]
			if t.covering[slot] = 0; t.orders > 1 {
				n /= t.orders
			}
			if direction == down {
				slot = x*stride + y
			}
			covering[slot] += n
		}
	}
}
