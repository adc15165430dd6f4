package tactics

import (
	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// A cell's features are its zone, the patterns that it matches, each hit's offset
// from it, and global counts of the hits that are the same for every cell.
const (
	middle = submarine.Side / 2
	// span counts the offsets along one axis from a cell in the top-left quadrant.
	span = middle + submarine.Side

	firstPattern   = Zones
	firstOffset    = firstPattern + patternCount
	firstTotal     = firstOffset + span*span
	firstLone      = firstTotal + submarine.ShipCells
	firstPair      = firstLone + 4
	firstRun       = firstPair + 4
	firstIrregular = firstRun + 3
	blockSeen      = firstIrregular + 4
	edgeHits       = blockSeen + 1
	borderCells    = edgeHits + 1
	// FeatureCount is the number of features.
	FeatureCount = borderCells + 1
)

// An Encoder computes the network's inputs for each cell, given the hits.
type Encoder struct {
	images   images
	patterns Patterns
	global   [8]Input
}

// NewEncoder returns the encoder for a set of hits.
func NewEncoder(hits layouts.Bits) Encoder {
	s := shapesOf(hits)
	// Counts are one-hot, and the last feature also stands for all higher values.
	oneOf := func(first, next, n int) Input { return Input{int32(min(first+n, next-1)), 1} }
	return Encoder{imagesOf(hits), s.patterns(), [...]Input{
		oneOf(firstTotal, firstLone, hits.Len()),
		oneOf(firstLone, firstPair, s.lone.Len()),
		oneOf(firstPair, firstRun, s.pair.Len()/2),
		oneOf(firstRun, firstIrregular, s.run.Len()/3),
		oneOf(firstIrregular, blockSeen, (s.irregular.Len()+1)/3),
		{blockSeen, float32(min(1, s.block.Len()))},
		{edgeHits, float32(2*(hits&Edge).Len()-hits.Len()) / 6},
		{borderCells, float32((hits.Neighbours()&^hits).Len()-3*hits.Len()/2) / 4},
	}}
}

// AppendFeatures appends a cell's nonzero features.
func (c *Encoder) AppendFeatures(features []Input, slot int) []Input {
	features = append(append(features, c.global[:]...), Input{int32(Zone(slot)), 1})
	for pattern, cells := range &c.patterns {
		if cells.Has(slot) {
			features = append(features, Input{int32(firstPattern + pattern), 1})
		}
	}
	least, hits := c.images.canonical(slot)
	from := layouts.CellAt(least)
	for hit := range hits.All() {
		to := layouts.CellAt(hit)
		features = append(features, Input{int32(firstOffset + (middle+to.Y-from.Y)*span + middle + to.X - from.X), 1})
	}
	return features
}
