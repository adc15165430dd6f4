package deduce

import (
	"math/bits"
	"slices"
)

// A node is a board with some of its ships placed. Every legal board is
// reached from the root by exactly one series of moves.
type node struct {
	domains []domain
	ships   mask
	// clusters has a bit for each cluster of hits that no ship covers yet.
	clusters uint64
	choice   choice
	// left is the number of ships still to place.
	left int
	// The node's moves are the placements that cover branchCluster or, if that is
	// zero, those of the first copy of branchGroup. width is roughly their number.
	branchCluster      uint64
	branchGroup, width int
}

// A domain is the placements still open to a group's remaining copies, in the
// table's order. Those of one shape are consecutive, and are called a run.
type domain struct {
	list []int32
	left int
	// chosen says that the group's shape has been decided.
	chosen bool
}

// A move places a ship at one index of a group's domain.
type move struct{ group, at int32 }

// nodeSteps is the fixed cost of a node, apart from filtering its lists.
const nodeSteps = 40

// waitsForTwin reports whether a group must let its twin choose a shape first.
func (t *table) waitsForTwin(n *node, group int) bool {
	return t.groups[group].twin && !n.domains[group-1].chosen
}

func (t *table) kindOf(placement int32) *kind { return &t.kinds[t.placements[placement].kind] }

// runEnd returns the end of the run of one shape that includes list[at].
func (t *table) runEnd(list []int32, at int) int {
	kind := t.placements[list[at]].kind
	for at < len(list) && t.placements[list[at]].kind == kind {
		at++
	}
	return at
}

func (t *table) appendMoves(moves []move, n *node) []move {
	if n.branchCluster == 0 {
		d := n.domains[n.branchGroup]
		for at := range len(d.list) - d.left + 1 {
			if t.placements[d.list[at]].kind == t.placements[d.list[at+d.left-1]].kind {
				moves = append(moves, move{int32(n.branchGroup), int32(at)})
			}
		}
		return moves
	}
	found := len(moves)
	moves = slices.Grow(moves, n.width+1)[:found+n.width+1]
	for g, d := range n.domains {
		if t.waitsForTwin(n, g) {
			continue
		}
		for at, index := range d.list {
			moves[found] = move{int32(g), int32(at)}
			if t.placements[index].clusters&n.branchCluster != 0 {
				found++
			}
		}
	}
	return moves[:found]
}

// play makes child the node after a move. It returns the steps taken, and false
// if it finds that the board cannot be finished.
func (t *table) play(child, n *node, m move, a *arena) (steps int, alive bool) {
	own := &n.domains[m.group]
	index := own.list[m.at]
	ship := &t.placements[index]
	halo := ship.cells.halo()
	ordered := n.branchCluster == 0
	child.domains = a.takeDomains(len(n.domains))
	child.ships = n.ships.or(ship.cells)
	child.clusters = n.clusters &^ ship.clusters
	child.choice = n.choice
	child.left = n.left - 1
	if !own.chosen {
		child.choice = n.choice.with(t.kinds[ship.kind].choice)
	}
	steps = nodeSteps
	// The moved group's domain is the likeliest to become empty, so it is filtered
	// first.
	for i := range n.domains {
		g := int(m.group) + i
		if g >= len(n.domains) {
			g -= len(n.domains)
		}
		d := n.domains[g]
		mustDiffer := i > 0 && !own.chosen && !d.chosen && t.groups[g].shapeSet == t.groups[m.group].shapeSet
		switch {
		case i == 0:
			d = domain{t.placementsForCopies(own, int(m.at), ordered), d.left - 1, true}
		case mustDiffer && ordered && t.groups[g].copies == t.groups[m.group].copies:
			from, _ := slices.BinarySearch(d.list, index)
			d.list = d.list[from:]
		}
		if d.left == 0 {
			child.domains[g] = domain{chosen: true}
			continue
		}
		steps += len(d.list)
		d.list = t.clearOf(halo, d.list, a)
		if mustDiffer {
			taken := t.kinds[ship.kind].shape
			d.list = slices.DeleteFunc(d.list, func(i int32) bool { return t.kindOf(i).shape == taken })
		}
		if len(d.list) < d.left {
			return steps, false
		}
		child.domains[g] = d
	}
	if child.left > 1 {
		steps += 3 * child.size()
	}
	return steps, t.propagate(child)
}

// placementsForCopies returns the placements open to the other copies of the ship
// at one index. With ordered, that ship is the first copy, so they come after it.
func (t *table) placementsForCopies(d *domain, at int, ordered bool) []int32 {
	if d.left == 1 {
		return nil
	}
	from, to := 0, len(d.list)
	if !d.chosen {
		from, to = at, t.runEnd(d.list, at)
		kind := t.placements[d.list[at]].kind
		for !ordered && from > 0 && t.placements[d.list[from-1]].kind == kind {
			from--
		}
	}
	if ordered {
		from = at + 1
	}
	return d.list[from:to]
}

// clearOf returns the placements in list that avoid halo. It is the innermost loop,
// written so that it compiles without a branch.
func (t *table) clearOf(halo mask, list []int32, a *arena) []int32 {
	kept := a.take(len(list))
	n, placements := 0, t.placements
	for _, index := range list {
		kept[n] = index
		if placements[index].cells.overlap(halo) == 0 {
			n++
		}
	}
	a.release(len(list) - n)
	return kept[:n]
}

func (n *node) size() (placements int) {
	for i := range n.domains {
		placements += len(n.domains[i].list)
	}
	return placements
}

func lowest(set uint64) int { return bits.TrailingZeros64(set) & 63 }
