package deduce

import "math/bits"

// maxClique is the most ships counted as a clique. It bounds the work between two checks of the budget.
const maxClique = 4

// cliques counts the ways to choose a few of 64 placements so that none touch: the cliques of the
// graph apart. A large count spends most of its time here, so it works on bit sets and not on nodes.
type cliques struct {
	cells [64]mask
	apart [64]uint64
	// with counts the ways that include each placement.
	with  [64]int
	steps int
}

// endsInCliques reports whether a node lacks only a few ships of one group, and has no hit left to cover.
func endsInCliques(n *node) bool {
	return n.clusters == 0 && n.domains[n.branchGroup].left == n.left && n.left <= maxClique
}

// finish adds to a tally the boards that complete such a node with placements from list,
// which all have one shape. It returns their weight.
func (c *cliques) finish(t *table, n *node, list []int32, sum *tally) (weight float64) {
	for i, index := range list {
		c.cells[i], c.with[i] = t.placements[index].cells, 0
		halo, apart := c.cells[i].halo(), uint64(0)
		for j := range c.cells[:i] {
			var free uint64
			if c.cells[j].overlap(halo) == 0 {
				free = 1
			}
			apart |= free << (j & 63)
			c.apart[j] |= free << (i & 63)
		}
		c.apart[i] = apart
	}
	c.steps = len(list) * len(list) / 2
	boards := c.count(1<<len(list)-1, n.left)
	if boards == 0 {
		return 0
	}
	shapes := n.choice
	if !n.domains[n.branchGroup].chosen {
		shapes = shapes.with(t.kindOf(list[0]).choice)
	}
	each := sum.add(t, shapes, boards, 1)
	for i, index := range list {
		sum.onPlacement[index] += float64(each * float64(c.with[i]))
	}
	return float64(each * float64(boards))
}

func (c *cliques) count(among uint64, copies int) (ways int) {
	c.steps += bits.OnesCount64(among)
	for rest := among; rest != 0; rest &= rest - 1 {
		i := lowest(rest)
		var own int
		if copies == 2 {
			own = bits.OnesCount64(c.apart[i] & among)
		} else {
			own = c.count(c.apart[i]&rest, copies-1)
		}
		c.with[i] += own
		ways += own
	}
	if copies == 2 {
		return ways / 2
	}
	return ways
}
