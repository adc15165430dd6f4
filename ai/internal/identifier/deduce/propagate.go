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
		d := &n.domains[g]
		if d.left == 0 {
			continue
		}
		reach, corners := t.dropUnfitShapes(d)
		if len(d.list) == 0 {
			return false
		}
		room = room.or(reach)
		needed += corners * d.left
	}
	if room.corners().len() < needed {
		return false
	}
	// A larger ship constrains the rest more, so it is preferred even with a
	// longer list.
	best := math.MaxFloat64
	for g := range n.domains {
		if d := &n.domains[g]; d.left > 0 && !t.waitsForTwin(n, g) {
			if score := float64(len(d.list)) / float64(int(1)<<(2*t.groups[g].cells)); score < best {
				best = score
				n.branchCluster, n.branchGroup, n.width = 0, g, len(d.list)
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
	d := &n.domains[n.branchGroup]
	if n.clusters != 0 {
		kept := 0
		for _, index := range d.list {
			d.list[kept] = index
			if t.placements[index].clusters == n.clusters {
				kept++
			}
		}
		d.list = d.list[:kept]
	}
	return len(d.list) > 0
}

// dropUnfitShapes keeps the shapes that have room for the copies left. It returns
// the cells that they cover, and the fewest corners that one of them has.
func (t *table) dropUnfitShapes(d *domain) (reach mask, fewest int) {
	list, placements := d.list, t.placements
	kept := 0
	fewest = math.MaxInt
	for from, to := 0, 0; from < len(list); from = to {
		kind := placements[list[from]].kind
		var cells mask
		for ; to < len(list) && placements[list[to]].kind == kind; to++ {
			cells = cells.or(placements[list[to]].cells)
		}
		corners := int(t.kinds[kind].corners)
		if d.left > 1 && (to-from < d.left || cells.corners().len() < corners*d.left) {
			continue
		}
		if kept != from {
			copy(list[kept:], list[from:to])
		}
		kept += to - from
		reach = reach.or(cells)
		fewest = min(fewest, corners)
	}
	d.list = list[:kept]
	return reach, fewest
}

// propagateClusters branches on the cluster that the fewest placements cover, if that is narrower
// than the group chosen. It reports whether the remaining ships can cover all the clusters.
func (t *table) propagateClusters(n *node) bool {
	var covers [64]int32
	var together [64]uint64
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
