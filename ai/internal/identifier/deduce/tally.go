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
	// weight is their total under the prior. The part of it with a ship on a
	// cell is in onCell, or still in onPlacement.
	weight      float64
	onCell      [256]float64
	onPlacement []float64
	// boardsByShapes is filled in only under limits.byShapes.
	boardsByShapes map[uint64]float64
}

func (y *tally) reset(t *table) {
	*y = tally{onPlacement: slices.Grow(y.onPlacement[:0], len(t.placements))[:len(t.placements)]}
	clear(y.onPlacement)
}

// add counts boards that have the same shapes and multiplicity, and returns the
// weight of one. The caller adds their cells.
func (y *tally) add(t *table, shapes choice, boards int, multiplicity float64) (each float64) {
	each = float64(multiplicity * t.prior(shapes))
	y.found += boards
	y.boards += float64(multiplicity * float64(boards))
	y.weight += float64(each * float64(boards))
	if y.boardsByShapes != nil {
		y.boardsByShapes[shapes.key] += float64(boards)
	}
	return each
}

// finish adds the boards of a node with one ship left, and returns their weight.
// The caller adds the cells of the earlier ships.
func (y *tally) finish(t *table, n *node, multiplicity float64) (weight float64) {
	p := &n.domains[n.branchGroup]
	for from, to := 0, len(p.list); from < len(p.list); from = to {
		shapes := n.choice
		if !p.chosen {
			to, shapes = t.runEnd(p.list, from), shapes.with(t.kindOf(p.list[from]).choice)
		}
		each := y.add(t, shapes, to-from, multiplicity)
		for _, index := range p.list[from:to] {
			y.onPlacement[index] += each
		}
		weight += float64(each * float64(to-from))
	}
	return weight
}

func (y *tally) addCells(cells mask, weight float64) {
	for bit := range cells.all {
		y.onCell[uint8(bit)] += weight
	}
}

// merge adds a shard's tally to y, with all its weight in onCell.
func (y *tally) merge(t *table, shard *tally) {
	y.found, y.boards, y.weight = y.found+shard.found, y.boards+shard.boards, y.weight+shard.weight
	for index, weight := range shard.onPlacement {
		if weight > 0 {
			y.addCells(t.placements[index].cells, weight)
		}
	}
	for bit, weight := range &shard.onCell {
		y.onCell[bit] += weight
	}
	if y.boardsByShapes == nil {
		y.boardsByShapes = shard.boardsByShapes
		return
	}
	for key, boards := range shard.boardsByShapes {
		y.boardsByShapes[key] += boards
	}
}

// covered returns the cells on which any board has a ship.
func (y *tally) covered() (cells engine.CellSet) {
	for bit, weight := range &y.onCell {
		if weight > 0 {
			cells = cells.With(cellAt(bit))
		}
	}
	return cells
}
