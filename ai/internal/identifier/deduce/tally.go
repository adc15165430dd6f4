package deduce

import (
	"slices"

	"periscope/engine"
)

// A tally adds up the boards that a search finds.
type tally struct {
	// found is the boards met, and boards the number that they stand for.
	found  int
	boards float64
	// weight is their total under the prior. The part of it with a ship on a
	// cell is in onCell, or still in onPlacement.
	weight      float64
	onCell      [256]float64
	onPlacement []float64
	// boardsOf is filled in by a census.
	boardsOf map[uint64]float64
}

func (y *tally) reset(t *table) {
	*y = tally{onPlacement: slices.Grow(y.onPlacement[:0], len(t.placements))[:len(t.placements)]}
	clear(y.onPlacement)
}

// add counts boards that have the same shapes, each standing for several, and
// returns the weight of one. The caller credits their ships.
func (y *tally) add(t *table, shapes choice, boards int, standsFor float64) (each float64) {
	each = float64(standsFor * t.prior(shapes))
	y.found += boards
	y.boards += float64(standsFor * float64(boards))
	y.weight += float64(each * float64(boards))
	if y.boardsOf != nil {
		y.boardsOf[shapes.key] += float64(boards)
	}
	return each
}

// finish adds the boards of a node with one ship left, and returns their
// weight. The caller credits the ships before that one.
func (y *tally) finish(t *table, n *node, standsFor float64) (weight float64) {
	p := &n.pools[n.lead]
	for from, to := 0, len(p.list); from < len(p.list); from = to {
		shapes := n.choice
		if !p.chosen {
			to, shapes = t.runEnd(p.list, from), shapes.with(t.kindOf(p.list[from]).choice)
		}
		each := y.add(t, shapes, to-from, standsFor)
		for _, index := range p.list[from:to] {
			y.onPlacement[index] += each
		}
		weight += float64(each * float64(to-from))
	}
	return weight
}

func (y *tally) credit(cells mask, weight float64) {
	for bit := range cells.all {
		y.onCell[uint8(bit)] += weight
	}
}

// absorb adds a lane's tally to y, with all its weight in onCell.
func (y *tally) absorb(t *table, lane *tally) {
	y.found, y.boards, y.weight = y.found+lane.found, y.boards+lane.boards, y.weight+lane.weight
	for index, weight := range lane.onPlacement {
		if weight > 0 {
			y.credit(t.placements[index].cells, weight)
		}
	}
	for bit, weight := range &lane.onCell {
		y.onCell[bit] += weight
	}
	if y.boardsOf == nil {
		y.boardsOf = lane.boardsOf
		return
	}
	for key, boards := range lane.boardsOf {
		y.boardsOf[key] += boards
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
