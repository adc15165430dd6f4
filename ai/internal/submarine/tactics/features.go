package tactics

import (
	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// A cell's features are its zone, the patterns that it matches, each hit's offset from it,
// and counts of the hits that are the same for every cell. These constants are their indexes.
const (
	middle = submarine.Side / 2
	// span counts the offsets along one axis from a cell in the top-left quadrant.
	span = middle + submarine.Side

	firstPattern   = zoneCount
	firstOffset    = firstPattern + patternCount
	firstTotal     = firstOffset + span*span
	firstLone      = firstTotal + submarine.ShipCells
	firstPair      = firstLone + 4
	firstRun       = firstPair + 4
	firstIrregular = firstRun + 3
	blockSeen      = firstIrregular + 4
	edgeHits       = blockSeen + 1
	borderCells    = edgeHits + 1
	featureCount   = borderCells + 1
)

// An encoder computes the network's inputs for each cell, given the hits.
type encoder struct {
	images   images
	patterns patternCells
	global   [8]input
}

// newEncoder returns the encoder for a set of hits.
func newEncoder(hits layouts.Bits) encoder {
	s := shapesOf(hits)
	// Counts are one-hot, and the last feature also stands for all higher values.
	oneOf := func(first, next, n int) input { return input{int32(min(first+n, next-1)), 1} }
	return encoder{imagesOf(hits), s.patterns(), [...]input{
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

// appendFeatures appends a cell's nonzero features.
func (e *encoder) appendFeatures(features []input, slot int) []input {
	features = append(features, e.global[:]...)
	features = append(features, input{int32(zoneOf(slot)), 1})
	for pattern, cells := range &e.patterns {
		if cells.Has(slot) {
			features = append(features, input{int32(firstPattern + pattern), 1})
		}
	}
	least, hits := e.images.canonical(slot)
	from := layouts.CellAt(least)
	for hit := range hits.All() {
		to := layouts.CellAt(hit)
		offset := (middle+to.Y-from.Y)*span + middle + to.X - from.X
		features = append(features, input{int32(firstOffset + offset), 1})
	}
	return features
}
