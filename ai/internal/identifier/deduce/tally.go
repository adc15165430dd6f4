package deduce

import (
	"slices"

	"periscope/engine"
)

// A tally adds up the boards that a search finds.
type tally struct {
	// found is the number of boards visited, and boards the estimate of all.
	found  int
	boards float64
	// weight is their total under the prior. A search adds each board's weight to onCell
	// or onPlacement, and merge moves it all to onCell.
	weight      float64
	onCell      [256]float64
	onPlacement []float64
	// boardsByShapes is filled in only under limits.byShapes.
	boardsByShapes map[uint64]float64
}

func (sum *tally) reset(t *table) {
	*sum = tally{onPlacement: slices.Grow(sum.onPlacement[:0], len(t.placements))[:len(t.placements)]}
	clear(sum.onPlacement)
}

// add counts boards that have the same shapes and multiplicity, and returns the
// weight of one. The caller adds their cells.
func (sum *tally) add(t *table, shapes choice, boards int, multiplicity float64) (each float64) {
	each = float64(multiplicity * t.prior(shapes))
	sum.found += boards
	sum.boards += float64(multiplicity * float64(boards))
	sum.weight += float64(each * float64(boards))
	if sum.boardsByShapes != nil {
		sum.boardsByShapes[shapes.key] += float64(boards)
	}
	return each
}

// finish adds the boards of a node with one ship left, and returns their weight.
// The caller adds the cells of the earlier ships.
func (sum *tally) finish(t *table, n *node, multiplicity float64) (weight float64) {
	d := &n.domains[n.branchGroup]
	for from, to := 0, len(d.list); from < len(d.list); from = to {
		shapes := n.choice
		if !d.chosen {
			to = t.runEnd(d.list, from)
			shapes = shapes.with(t.kindOf(d.list[from]).choice)
		}
		each := sum.add(t, shapes, to-from, multiplicity)
		for _, index := range d.list[from:to] {
			sum.onPlacement[index] += each
		}
		weight += float64(each * float64(to-from))
	}
	return weight
}

func (sum *tally) addCells(cells mask, weight float64) {
	for bit := range cells.all {
		sum.onCell[uint8(bit)] += weight
	}
}

// merge adds a shard's tally to sum, with all its weight in onCell.
func (sum *tally) merge(t *table, shard *tally) {
	sum.found += shard.found
	sum.boards += shard.boards
	sum.weight += shard.weight
	for index, weight := range shard.onPlacement {
		if weight > 0 {
			sum.addCells(t.placements[index].cells, weight)
		}
	}
	for bit, weight := range &shard.onCell {
		sum.onCell[bit] += weight
	}
	if sum.boardsByShapes == nil {
		sum.boardsByShapes = shard.boardsByShapes
		return
	}
	for key, boards := range shard.boardsByShapes {
		sum.boardsByShapes[key] += boards
	}
}

// covered returns the cells on which any board has a ship.
func (sum *tally) covered() (cells engine.CellSet) {
	for bit, weight := range &sum.onCell {
		if weight > 0 {
			cells = cells.With(cellAt(bit))
		}
	}
	return cells
}
