package deduce

import (
	"math/bits"
	"slices"
)

// A node is a board with some of its ships placed. Every legal board is
// reached from the root by exactly one series of moves.
type node struct {
	pools []pool
	ships mask
	// clusters are those that no ship covers yet.
	clusters uint64
	choice   choice
	left     int
	// The node's moves are the placements that cover the cluster pivot or, if
	// that is zero, the first copy of the group lead. There are about width.
	pivot       uint64
	lead, width int
}

// A pool is where the copies that are left of one group may still go, in the
// table's order, so that placements of one shape stand together in a run.
type pool struct {
	list []int32
	left int
	// chosen says that the group's shape is settled.
	chosen bool
}

// A move places the ship at one position in a group's pool.
type move struct{ group, at int32 }

// nodeSteps is the cost of a node beside its lists.
const nodeSteps = 40

// waits reports whether a group must let its twin choose a shape first.
func (t *table) waits(n *node, group int) bool {
	return t.groups[group].twin && !n.pools[group-1].chosen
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
	if n.pivot == 0 {
		p := n.pools[n.lead]
		for at := range len(p.list) - p.left + 1 {
			if t.placements[p.list[at]].kind == t.placements[p.list[at+p.left-1]].kind {
				moves = append(moves, move{int32(n.lead), int32(at)})
			}
		}
		return moves
	}
	found := len(moves)
	moves = slices.Grow(moves, n.width+1)[:found+n.width+1]
	for g, p := range n.pools {
		if t.waits(n, g) {
			continue
		}
		for at, index := range p.list {
			moves[found] = move{int32(g), int32(at)}
			if t.placements[index].clusters&n.pivot != 0 {
				found++
			}
		}
	}
	return moves[:found]
}

// play makes child the node after a move. It returns the steps taken, and false
// if it finds that the board cannot be finished.
func (t *table) play(child, n *node, m move, a *arena) (steps int, alive bool) {
	own := &n.pools[m.group]
	index := own.list[m.at]
	ship := &t.placements[index]
	halo, ordered := ship.cells.halo(), n.pivot == 0
	child.pools, child.ships = a.takePools(len(n.pools)), n.ships.or(ship.cells)
	child.clusters, child.choice, child.left = n.clusters&^ship.clusters, n.choice, n.left-1
	if !own.chosen {
		child.choice = n.choice.with(t.kinds[ship.kind].choice)
	}
	steps = nodeSteps
	// The mover's pool is the likeliest to run dry, so it goes first.
	for i := range n.pools {
		g := int(m.group) + i
		if g >= len(n.pools) {
			g -= len(n.pools)
		}
		p := n.pools[g]
		rival := i > 0 && !own.chosen && !p.chosen && t.groups[g].catalogue == t.groups[m.group].catalogue
		switch {
		case i == 0:
			p = pool{t.fellows(own, int(m.at), ordered), p.left - 1, true}
		case rival && ordered && t.groups[g].copies == t.groups[m.group].copies:
			from, _ := slices.BinarySearch(p.list, index)
			p.list = p.list[from:]
		}
		if p.left == 0 {
			child.pools[g] = pool{chosen: true}
			continue
		}
		steps += len(p.list)
		p.list = t.clearOf(halo, p.list, a)
		if rival {
			taken := t.kinds[ship.kind].shape
			p.list = slices.DeleteFunc(p.list, func(i int32) bool { return t.kinds[t.placements[i].kind].shape == taken })
		}
		if len(p.list) < p.left {
			return steps, false
		}
		child.pools[g] = p
	}
	if child.left > 1 {
		steps += 3 * child.size()
	}
	return steps, t.survey(child)
}

// fellows returns the placements open to the other copies of the ship at one
// position. If that ship is by agreement the first copy, they come after it.
func (t *table) fellows(p *pool, at int, ordered bool) []int32 {
	if p.left == 1 {
		return nil
	}
	from, to := 0, len(p.list)
	if !p.chosen {
		from, to = at, t.runEnd(p.list, at)
		for kind := t.placements[p.list[at]].kind; !ordered && from > 0 && t.placements[p.list[from-1]].kind == kind; {
			from--
		}
	}
	if ordered {
		from = at + 1
	}
	return p.list[from:to]
}

// clearOf is the innermost loop, written so as to compile without a branch.
func (t *table) clearOf(halo mask, list []int32, a *arena) []int32 {
	kept, n, placements := a.take(len(list)), 0, t.placements
	for _, index := range list {
		kept[n] = index
		if placements[index].cells.overlap(halo) == 0 {
			n++
		}
	}
	a.giveBack(len(list) - n)
	return kept[:n]
}

func (n *node) size() (placements int) {
	for i := range n.pools {
		placements += len(n.pools[i].list)
	}
	return placements
}

func lowest(set uint64) int { return bits.TrailingZeros64(set) & 63 }
