package tactics

import "periscope/ai/internal/submarine/layouts"

// The patterns that a cell can form with the hits near it. A cluster is two or
// more adjacent hits: a 2x2 block, a run of three, a pair, or else irregular. A
// lone hit is likely a 1x1 ship.
const (
	besideCluster = iota
	betweenClusters
	inLineWithCluster
	diagonalToCluster
	twoFromCluster
	besideLoneHit
	nearLoneHit
	diagonalToLoneHit
	besideBlock
	besideRun
	endOfRun
	endOfPair
	besideIrregular
	completesBlock
	bridgesHits
	enclosed
	patternCount
)

// patternCells holds the cells that match each pattern.
type patternCells [patternCount]layouts.Bits

// sides holds, for each direction, the cells whose neighbour in that direction is in some set.
type sides struct{ left, right, above, below layouts.Bits }

const down = layouts.Stride

func sidesOf(b layouts.Bits) sides { return sides{b << 1, b >> 1, b << down, b >> down} }

func (s sides) opposite() layouts.Bits { return s.left&s.right | s.above&s.below }

func (s sides) cornered() layouts.Bits { return (s.left | s.right) & (s.above | s.below) }

func (s sides) twoInLine() layouts.Bits {
	return s.left&(s.left<<1) | s.right&(s.right>>1) | s.above&(s.above<<down) | s.below&(s.below>>down)
}

func (s sides) threeOfBlock() layouts.Bits {
	byLeft := s.left & (s.above&(s.left<<down) | s.below&(s.left>>down))
	byRight := s.right & (s.above&(s.right<<down) | s.below&(s.right>>down))
	return byLeft | byRight
}

// shapes classifies hits by the cluster that they are in.
type shapes struct{ lone, pair, run, block, irregular layouts.Bits }

func shapesOf(hits layouts.Bits) shapes {
	cluster, byHits := hits&hits.Neighbours(), sidesOf(hits)
	block, middles := hits&byHits.threeOfBlock(), hits&byHits.opposite()
	irregular := hits&byHits.cornered()&^block | middles&(block|middles.Neighbours())
	for range 3 {
		irregular |= irregular.Neighbours() & hits
	}
	run := (middles | middles.Neighbours()&hits) &^ irregular
	pair := cluster &^ (irregular | block | run)
	return shapes{lone: hits &^ cluster, pair: pair, run: run, block: block, irregular: irregular}
}

func (s shapes) patterns() patternCells {
	cluster := s.pair | s.run | s.block | s.irregular
	beside := cluster.Neighbours()
	byHits, byCluster := sidesOf(cluster|s.lone), sidesOf(cluster)
	return patternCells{
		besideCluster:     beside,
		betweenClusters:   byCluster.opposite() | byCluster.cornered(),
		inLineWithCluster: byCluster.twoInLine(),
		diagonalToCluster: cluster.Diagonals() &^ beside,
		twoFromCluster:    beside.Neighbours() &^ beside &^ cluster.Diagonals(),
		besideLoneHit:     s.lone.Neighbours(),
		nearLoneHit:       s.lone.Neighbours().Neighbours(),
		diagonalToLoneHit: s.lone.Diagonals(),
		besideBlock:       s.block.Neighbours(),
		besideRun:         s.run.Neighbours(),
		endOfRun:          sidesOf(s.run).twoInLine(),
		endOfPair:         sidesOf(s.pair).twoInLine(),
		besideIrregular:   s.irregular.Neighbours(),
		completesBlock:    byHits.threeOfBlock(),
		bridgesHits:       byHits.opposite(),
		enclosed:          byHits.opposite() & byHits.cornered(),
	}
}
