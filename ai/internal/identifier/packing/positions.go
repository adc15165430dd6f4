package packing

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/polyomino"
)

const (
	// maxDraws bounds the placements that rejection sampling draws for one board.
	maxDraws = 1_000_000
	// Rejection sampling is skipped when less than a fifth of the grid is spare.
	leastSlackShare = 5
	shufflesPerShip = 50
)

// randomPositions draws positions for f, given one way in which it fits. They are
// exactly uniform if rejection sampling succeeds, and otherwise come from a
// randomised search and a shuffle.
func (f fleet) randomPositions(pacer game.Pacer, ships []ship, rng *rand.Rand) engine.CellSet {
	if f.slack()*leastSlackShare >= paddedGrid(f.size).Area() {
		if board, ok := f.rejectionSample(rng); ok {
			return board
		}
	}
	if found := f.searchFromRandomCorner(&budget{pacer, stepsPerChoice}, rng); found != nil {
		ships = found
	}
	f.shuffle(ships, rng)
	return boardOf(ships)
}

// rejectionSample starts again whenever two ships touch, since moving only the
// last one would favour some boards.
func (f fleet) rejectionSample(rng *rand.Rand) (engine.CellSet, bool) {
	var drawn []*placement
again:
	for draws := 0; draws < maxDraws; {
		var covered engine.CellSet
		drawn = drawn[:0]
		for _, g := range f.groups {
			for range g.copies {
				draws++
				s := &g.placements[rng.IntN(len(g.placements))]
				if overlap(&s.footprint, &covered) {
					continue again
				}
				covered = covered.Union(s.footprint)
				drawn = append(drawn, s)
			}
		}
		var board engine.CellSet
		for _, s := range drawn {
			board = board.Union(s.cells)
		}
		return board, true
	}
	return engine.CellSet{}, false
}

// searchFromRandomCorner packs a mirror image of the fleet and flips the result
// back, because a search crowds the corner that it starts in.
func (f fleet) searchFromRandomCorner(b *budget, rng *rand.Rand) []ship {
	var flip engine.Transform
	if rng.IntN(2) == 0 {
		flip |= engine.FlipX
	}
	if rng.IntN(2) == 0 {
		flip |= engine.FlipY
	}
	image := fleet{size: f.size}
	for _, g := range f.groups {
		var orientations []polyomino.Shape
		for _, orientation := range g.orientations {
			if box := orientation.Size(); box.Width <= f.size.Width && box.Height <= f.size.Height {
				orientations = append(orientations, polyomino.Of(flip.Cells(orientation.Cells(), f.size)))
			}
		}
		image.groups = append(image.groups, newGroup(f.size, g.copies, orientations))
	}
	for _, width := range beamWidths {
		if ships, result := image.beamSearch(width, rng.Uint64(), b); result == fits {
			for i := range ships {
				cells := flip.Cells(ships[i].cells, f.size)
				ships[i].placement = placement{footprint(cells), cells}
			}
			return ships
		}
	}
	return nil
}

// shuffle is a Gibbs sampler: it repeatedly redraws up to three ships uniformly,
// which moves any distribution of boards towards the uniform one.
func (f fleet) shuffle(ships []ship, rng *rand.Rand) {
	var open [3][]*placement
	for range shufflesPerShip * len(ships) {
		moved := min(len(ships), 1+rng.IntN(len(open)))
		for i := range moved {
			j := i + rng.IntN(len(ships)-i)
			ships[i], ships[j] = ships[j], ships[i]
		}
		var covered engine.CellSet
		for _, s := range ships[moved:] {
			covered = covered.Union(s.footprint)
		}
		for i, s := range ships[:moved] {
			open[i] = open[i][:0]
			placements := f.groups[s.group].placements
			for j := range placements {
				if !overlap(&placements[j].footprint, &covered) {
					open[i] = append(open[i], &placements[j])
				}
			}
		}
		resample(ships[:moved], open[:moved], rng)
	}
}

// resample moves each ship to one of its open placements, or else moves none.
func resample(ships []ship, open [][]*placement, rng *rand.Rand) {
	const tries = 100
	drawn := make([]*placement, 0, 3)
again:
	for range tries {
		var covered engine.CellSet
		drawn = drawn[:0]
		for _, placements := range open {
			s := placements[rng.IntN(len(placements))]
			if overlap(&s.footprint, &covered) {
				continue again
			}
			covered = covered.Union(s.footprint)
			drawn = append(drawn, s)
		}
		for i, s := range drawn {
			ships[i].placement = *s
		}
		return
	}
}
