package deduce

import "math"

// propagate drops the shapes whose copies no longer fit, reports whether the node
// may still be finished, and picks its most constrained cluster or group to branch
// on. With one ship left, its domain becomes exactly the ways to finish.
func (t *table) propagate(n *node) bool {
	if n.left == 1 {
		return t.propagateLast(n)
	}
	var room mask
	needed := 0
	for g := range n.domains {
		p := &n.domains[g]
		if p.left == 0 {
			continue
		}
		reach, corners := t.dropUnfitShapes(p)
		if len(p.list) == 0 {
			return false
		}
		room, needed = room.or(reach), needed+corners*p.left
	}
	if room.corners().len() < needed {
		return false
	}
	// A larger ship constrains the rest more, so it is preferred even with a
	// longer list.
	best := math.MaxFloat64
	for g := range n.domains {
		if p := &n.domains[g]; p.left > 0 && !t.waitsForTwin(n, g) {
			if score := float64(len(p.list)) / float64(int(1)<<(2*t.groups[g].cells)); score < best {
				best, n.branchCluster, n.branchGroup, n.width = score, 0, g, len(p.list)
			}
		}
	}
	return n.clusters == 0 || t.propagateClusters(n)
}

func (t *table) propagateLast(n *node) bool {
	n.branchGroup = 0
	for n.domains[n.branchGroup].left == 0 {
		n.branchGroup++
	}
	p := &n.domains[n.branchGroup]
	if n.clusters != 0 {
		kept := 0
		for _, index := range p.list {
			p.list[kept] = index
			if t.placements[index].clusters == n.clusters {
				kept++
			}
		}
		p.list = p.list[:kept]
	}
	return len(p.list) > 0
}

// dropUnfitShapes keeps the shapes that have room for the copies left. It returns
// the cells that they cover, and the fewest corners that one of them has.
func (t *table) dropUnfitShapes(p *domain) (reach mask, fewest int) {
	list, kept, placements := p.list, 0, t.placements
	fewest = math.MaxInt
	for from, to := 0, 0; from < len(list); from = to {
		kind := placements[list[from]].kind
		var cells mask
		for ; to < len(list) && placements[list[to]].kind == kind; to++ {
			cells = cells.or(placements[list[to]].cells)
		}
		corners := int(t.kinds[kind].corners)
		if p.left > 1 && (to-from < p.left || cells.corners().len() < corners*p.left) {
			continue
		}
		if kept != from {
			copy(list[kept:], list[from:to])
		}
		kept, reach, fewest = kept+to-from, reach.or(cells), min(fewest, corners)
	}
	p.list = list[:kept]
	return reach, fewest
}

func (t *table) propagateClusters(n *node) bool {
	var (
		covers   [64]int32
		together [64]uint64
	)
	for g := range n.domains {
		for _, index := range n.domains[g].list {
			clusters := t.placements[index].clusters
			for rest := clusters; rest != 0; rest &= rest - 1 {
				covers[lowest(rest)]++
				together[lowest(rest)] |= clusters
			}
		}
	}
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		if width := int(covers[lowest(rest)]); width <= n.width {
			n.branchCluster, n.width = rest&-rest, width
		}
	}
	// Clusters that no placement covers together need a ship each.
	ships := 0
	for rest := n.clusters; rest != 0 && n.width > 0; rest &^= together[lowest(rest)] {
		ships++
	}
	return n.width > 0 && ships <= n.left
}
