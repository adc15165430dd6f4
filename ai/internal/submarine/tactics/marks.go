package tactics

import "periscope/ai/internal/submarine/layouts"

// The ways in which a cell can lie among hits. A hull is two or more adjoining
// hits, and a lone hit is likely a 1x1 ship. A hull that looks like no one ship
// is a mass; any other is a block of 2x2, a run of three or a pair.
const (
	besideHull = iota
	betweenHulls
	inLineWithHull
	diagonalToHull
	twoFromHull
	besideLoneHit
	nearLoneHit
	diagonalToLoneHit
	besideBlock
	besideRun
	endOfRun
	endOfPair
	besideMass
	completesBlock
	bridgesHits
	walledIn
	markCount
)

// Marks holds the cells that lie in each of those ways.
type Marks [markCount]layouts.Bits

// sides holds the cells that have a cell of some set on each side of them.
type sides struct{ left, right, above, below layouts.Bits }

const down = layouts.Stride

func sidesOf(b layouts.Bits) sides { return sides{b << 1, b >> 1, b << down, b >> down} }

func (s sides) opposite() layouts.Bits { return s.left&s.right | s.above&s.below }

func (s sides) cornered() layouts.Bits { return (s.left | s.right) & (s.above | s.below) }

func (s sides) twoInLine() layouts.Bits {
	return s.left&(s.left<<1) | s.right&(s.right>>1) | s.above&(s.above<<down) | s.below&(s.below>>down)
}

func (s sides) threeOfBlock() layouts.Bits {
	return s.left&(s.above&(s.left<<down)|s.below&(s.left>>down)) | s.right&(s.above&(s.right<<down)|s.below&(s.right>>down))
}

// shapes sorts hits by what they look like.
type shapes struct{ lone, pair, run, block, mass layouts.Bits }

func shapesOf(hits layouts.Bits) shapes {
	hull, byHits := hits&hits.Neighbours(), sidesOf(hits)
	block, middles := hits&byHits.threeOfBlock(), hits&byHits.opposite()
	mass := hits&byHits.cornered()&^block | middles&(block|middles.Neighbours())
	for range 3 {
		mass |= mass.Neighbours() & hits
	}
	run := (middles | middles.Neighbours()&hits) &^ mass
	return shapes{lone: hits &^ hull, pair: hull &^ (mass | block | run), run: run, block: block, mass: mass}
}

// MarkAround returns the marks that cells owe to the hits near them.
func MarkAround(hits layouts.Bits) Marks { return shapesOf(hits).marks() }

func (s shapes) marks() Marks {
	hull := s.pair | s.run | s.block | s.mass
	beside, byHits, byHull := hull.Neighbours(), sidesOf(hull|s.lone), sidesOf(hull)
	return Marks{
		besideHull:        beside,
		betweenHulls:      byHull.opposite() | byHull.cornered(),
		inLineWithHull:    byHull.twoInLine(),
		diagonalToHull:    hull.Diagonals() &^ beside,
		twoFromHull:       beside.Neighbours() &^ beside &^ hull.Diagonals(),
		besideLoneHit:     s.lone.Neighbours(),
		nearLoneHit:       s.lone.Neighbours().Neighbours(),
		diagonalToLoneHit: s.lone.Diagonals(),
		besideBlock:       s.block.Neighbours(),
		besideRun:         s.run.Neighbours(),
		endOfRun:          sidesOf(s.run).twoInLine(),
		endOfPair:         sidesOf(s.pair).twoInLine(),
		besideMass:        s.mass.Neighbours(),
		completesBlock:    byHits.threeOfBlock(),
		bridgesHits:       byHits.opposite(),
		walledIn:          byHits.opposite() & byHits.cornered(),
	}
}
