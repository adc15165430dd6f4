package layouts

import "periscope/engine/submarine"

// Every placement of each ship: the 2x2, the 3x1, a 2x1 and a 1x1.
var (
	Squares  = placementsOf(0b11 | 0b11<<Stride)
	Lines    = placementsOf(0b111, 1|1<<Stride|1<<(2*Stride))
	Dominoes = placementsOf(0b11, 1|1<<Stride)
	Singles  = placementsOf(1)
)

const (
	squareCount = (submarine.Side - 1) * (submarine.Side - 1)
	lineCount   = 2 * submarine.Side * (submarine.Side - 2)
)

func placementsOf(shapes ...Bits) []Bits {
	var all []Bits
	for slot := range Board.All() {
		for _, shape := range shapes {
			if cells := shape << slot; cells&^Board == 0 && cells.Len() == shape.Len() {
				all = append(all, cells)
			}
		}
	}
	return all
}

// A lineSet is a set of indexes into Lines. There are 70, so it needs two words.
type lineSet [2]uint64

func (s *lineSet) add(line int) { s[line/64] |= 1 << (line % 64) }

// A placementSet holds indexes of Squares and of Lines.
type placementSet struct {
	squares uint64
	lines   lineSet
}

// through lists the placements that cover each slot.
var through = func() (sets [Slots]placementSet) {
	for i, square := range Squares {
		for slot := range square.All() {
			sets[slot].squares |= 1 << i
		}
	}
	for i, line := range Lines {
		for slot := range line.All() {
			sets[slot].lines.add(i)
		}
	}
	return sets
}()
