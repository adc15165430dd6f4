package tactics

import (
	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// A cell's traits are its zone, its marks, where each hit lies as seen from it,
// and a census of the hits that is the same for every cell.
const (
	middle = submarine.Side / 2
	// span counts the offsets along one axis from a cell that faces its corner.
	span = middle + submarine.Side

	firstMark   = Zones
	firstOffset = firstMark + markCount
	firstTotal  = firstOffset + span*span
	firstLone   = firstTotal + submarine.ShipCells
	firstPair   = firstLone + 4
	firstRun    = firstPair + 4
	firstMass   = firstRun + 3
	blockSeen   = firstMass + 4
	edgeHits    = blockSeen + 1
	shoreCells  = edgeHits + 1
	// Traits is their number.
	Traits = shoreCells + 1
)

// A Chart is a set of hits, made ready to describe each cell among them.
type Chart struct {
	frames frames
	marks  Marks
	census [8]Signal
}

// ChartOf charts some hits.
func ChartOf(hits layouts.Bits) Chart {
	s := shapesOf(hits)
	// A count has a trait for each value, and the last stands for all higher ones.
	oneOf := func(first, next, n int) Signal { return Signal{int32(min(first+n, next-1)), 1} }
	return Chart{framesOf(hits), s.marks(), [...]Signal{
		oneOf(firstTotal, firstLone, hits.Len()),
		oneOf(firstLone, firstPair, s.lone.Len()),
		oneOf(firstPair, firstRun, s.pair.Len()/2),
		oneOf(firstRun, firstMass, s.run.Len()/3),
		oneOf(firstMass, blockSeen, (s.mass.Len()+1)/3),
		{blockSeen, float32(min(1, s.block.Len()))},
		{edgeHits, float32(2*(hits&Edge).Len()-hits.Len()) / 6},
		{shoreCells, float32((hits.Neighbours()&^hits).Len()-3*hits.Len()/2) / 4},
	}}
}

// Describe appends a cell's traits.
func (c *Chart) Describe(traits []Signal, slot int) []Signal {
	traits = append(append(traits, c.census[:]...), Signal{int32(Zone(slot)), 1})
	for mark, cells := range &c.marks {
		if cells.Has(slot) {
			traits = append(traits, Signal{int32(firstMark + mark), 1})
		}
	}
	home, hits := c.frames.facing(slot)
	from := layouts.CellAt(home)
	for hit := range hits.All() {
		to := layouts.CellAt(hit)
		traits = append(traits, Signal{int32(firstOffset + (middle+to.Y-from.Y)*span + middle + to.X - from.X), 1})
	}
	return traits
}
