package layouts

import "periscope/engine/submarine"

// Counts is the exact posterior of a position. The empty board's 2,844,849,784
// layouts fit in 32 bits.
type Counts struct {
	// Layouts is the number of layouts that fit.
	Layouts uint32
	// BySinglesHit splits Layouts by how many of the 1x1 ships have been hit.
	BySinglesHit [3]uint32
	// Covering is the number of layouts with a ship on each slot.
	Covering [Slots]uint32
}

// Chance is the probability of a ship on a slot.
func (c *Counts) Chance(slot int) float64 { return float64(c.Covering[slot]) / float64(c.Layouts) }

// Best returns the cells, among those given, that the most layouts cover.
func (c *Counts) Best(among Bits) Bits {
	var best Bits
	var most uint32
	for slot := range among.All() {
		if n := c.Covering[slot]; n > most {
			best, most = 1<<slot, n
		} else if n == most {
			best |= 1 << slot
		}
	}
	return best
}

// smallCells is the most hits that the 2x1 and 1x1 ships can account for.
const smallCells = 6

// Count returns the posterior of p. It visits each pair of a square and a line,
// and counts the four small ships around that pair in closed form.
func Count(p Position) Counts {
	var c counter
	if !c.start(p) {
		return Counts{}
	}
	c.visitPairs()
	c.coverByDominoes()
	return c.finish()
}

// A counter counts placements of the four larger ships only. To get each open cell's count, it
// finds the layouts that leave the cell empty: the larger ships miss it, and the 1x1 ships do
// too. So each placement has a weight, the ways to add the 1x1 ships while avoiding one open cell.
type counter struct {
	Position
	// room is the number of cells that are neither a ship nor a miss.
	room int
	// byLeft is indexed by the number of hits that the square and the line leave uncovered.
	byLeft [smallCells + 1]hitClass
	// covered is the weight of the placements that cover each open slot.
	covered [Slots]int
	pairs   pairTable
}

// A hitClass is indexed by the number of hits that the 2x1 ships cover. Its weight is
// zero if that would leave more than two hits to the 1x1 ships.
type hitClass struct{ weight, placements [5]int }

func (c *counter) start(p Position) bool {
	c.Position = p
	c.room = (Board &^ p.Misses).Len() - submarine.ShipCells
	if c.room < 0 || p.Hits&p.Misses != 0 {
		return false
	}
	for singlesHit := range 3 {
		weight := singlesWays(c.room-1, singlesHit)
		for k := range 5 {
			c.byLeft[singlesHit+k].weight[k] = weight
			c.pairs.overlapWeights[1+singlesHit+k] |= uint64(weight) << (overlapBits * k)
		}
	}
	return true
}

// singlesWays counts the placements of the two 1x1 ships, if hit of them lie on
// given hits and empty open cells remain empty.
func singlesWays(empty, hit int) int {
	return [3]int{(empty + 2) * (empty + 1) / 2, empty + 1, 1}[hit]
}

func (c *counter) visitPairs() {
	var (
		lineWeight [lineCount]int
		buffer     [lineCount]uint8
		lines      = buffer[:0]
	)
	for l, line := range Lines {
		if line&c.Misses == 0 {
			lines = append(lines, uint8(l))
		}
	}
	for s, square := range Squares {
		hits, open := c.Hits&^square, c.Open()&^square
		if square&c.Misses != 0 || hits.Len() > smallCells+3 {
			continue
		}
		squareWeight := 0
		for _, l := range lines {
			line := Lines[l]
			if left := (hits &^ line).Len(); line&square == 0 && left <= smallCells {
				weight := c.visit(uint(s), uint(l), left, hits&^line, open&^line)
				squareWeight += weight
				lineWeight[l] += weight
			}
		}
		c.cover(square, squareWeight)
	}
	for _, l := range lines {
		c.cover(Lines[l], lineWeight[l])
	}
	c.pairs.sumRows()
}

// visit counts the placements that include square s and line l, and returns their weight.
// hits and open are the cells that those two leave, and left is the number of those hits.
func (c *counter) visit(s, l uint, left int, hits, open Bits) int {
	// oneK counts the 2x1 placements that cover K hits, and twoK the disjoint pairs that cover K
	// in all. Cases that would leave more than two hits to the 1x1 ships are skipped.
	var one1, one2, two0, two1, two2, two3, two4 int
	one0 := dominoesWithin(open)
	openEnds := overlapsEndingIn(open)
	if left <= 2 {
		two0 = choose2(one0) - openEnds.at(open)
	}
	if left >= 1 {
		// Overlaps are named by their middle, then their ends: o for open, h for
		// hit.
		var ohh, hhh int
		anyEnds := overlapsEndingIn(hits | open)
		if left >= 2 {
			one2 = dominoesWithin(hits)
			if left > 4+min(one2, 2) {
				return 0
			}
			hitEnds := overlapsEndingIn(hits)
			ohh, hhh = hitEnds.at(open), hitEnds.at(hits)
		}
		one1 = dominoesWithin(hits|open) - one0 - one2
		hoo := openEnds.at(hits)
		two2 = choose2(one1) + one0*one2 - ohh - hoo
		if left <= 3 {
			two1 = one0*one1 - (anyEnds.at(open) - openEnds.at(open) - ohh)
		}
		if one2 > 0 {
			two3 = one1*one2 - (anyEnds.at(hits) - hoo - hhh)
			two4 = choose2(one2) - hhh
		}
	}
	class := &c.byLeft[left]
	n, w := &class.placements, &class.weight
	n[0] += two0
	n[1] += two1
	n[2] += two2
	n[3] += two3
	n[4] += two4
	weight := two0*w[0] + two1*w[1] + two2*w[2] + two3*w[3] + two4*w[4]
	if weight > 0 {
		// Subtract one, as a placement cannot pair with itself. The result is
		// negative only if there is no such placement.
		onOpen := max(0, (one0-1)*w[0]+one1*w[1]+one2*w[2])
		onHit := max(0, one0*w[1]+(one1-1)*w[2]+one2*w[3])
		t := &c.pairs
		t.domino[s][l][0], t.domino[s][l][1] = uint16(onOpen), uint16(onHit)
		t.overlap[s][l] = uint8(1 + left)
		t.bySquare[s].add(onOpen, onHit, t.overlapWeights[1+left])
		t.byLine[l].add(onOpen, onHit, t.overlapWeights[1+left])
	}
	return weight
}

func choose2(n int) int { return n * (n - 1) >> 1 }

func (c *counter) cover(cells Bits, weight int) {
	for slot := range cells.All() {
		c.covered[slot] += weight
	}
}

func (c *counter) finish() Counts {
	var counts Counts
	var weight uint32
	for singlesHit := range counts.BySinglesHit {
		var n uint32
		for k := range 5 {
			n += uint32(c.byLeft[singlesHit+k].placements[k])
		}
		counts.BySinglesHit[singlesHit] = n * uint32(singlesWays(c.room, singlesHit))
		counts.Layouts += counts.BySinglesHit[singlesHit]
		weight += n * uint32(singlesWays(c.room-1, singlesHit))
	}
	for slot := range c.Hits.All() {
		counts.Covering[slot] = counts.Layouts
	}
	for slot := range c.Open().All() {
		empty := weight - uint32(c.covered[slot])
		counts.Covering[slot] = counts.Layouts - empty
	}
	return counts
}
