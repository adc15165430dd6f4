package deduce

import (
	"math/bits"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/polyomino"
)

// A placement is one position of one ship. It lies on no miss, and touches no hit that it
// does not cover.
type placement struct {
	cells mask
	// clusters has a bit for each cluster of hits that it covers. A cluster is a set of hits
	// that touch, so one ship must cover all of it. A board has at most 64 clusters.
	clusters uint64
	// proposalWeight is its relative chance under the sampler's proposal.
	proposalWeight float64
	// kind indexes table.kinds.
	kind int32
}

// A kind is a shape that a group may have.
type kind struct {
	choice
	shape   int32
	corners int32
}

// A table is every placement that agrees with what has been seen.
type table struct {
	*fleet
	*workspace
	hits       mask
	clusterAt  [256]uint8
	clusters   uint64
	placements []placement
	kinds      []kind
	root       node
	// alive is false if the root already shows that no listed board fits.
	alive bool
	// share is the fraction of all choices of shapes that the table had room for.
	share float64
	// spent is the steps taken so far, to make the table and to search it.
	spent int64
	// For each offset within an orientation, free holds the anchors (top-left corners)
	// that put that cell on no miss, and hit holds those that put it on a hit.
	free, hit [256]mask
}

// newTable builds the table, with about limit placements per group at most. It is
// stored in w, and is valid until the next call.
func (w *workspace) newTable(pacer game.Pacer, f *fleet, seen engine.Seen, limit int) *table {
	t := &w.table
	*t = table{placements: t.placements[:0], kinds: t.kinds[:0]}
	t.fleet, t.workspace = f, w
	t.hits, t.share = maskOf(seen.Hits), 1
	t.findClusters()
	board, free := maskOf(f.size.Cells()), maskOf(f.size.Cells().Minus(seen.Misses))
	for offset := range (polyomino.MaxCells + 2) * stride {
		if offset < margin {
			t.hit[offset] = t.hits.forward(margin - offset)
		} else {
			t.free[offset] = free.back(offset - margin).and(board)
			t.hit[offset] = t.hits.back(offset - margin)
		}
	}

	w.rootArena.reset()
	t.root = node{clusters: t.clusters, left: f.ships, choice: choice{weight: 1}}
	t.root.domains = w.rootArena.takeDomains(len(f.groups))
	unreached := t.clusters
	for i, g := range f.groups {
		if g.twin {
			t.root.domains[i] = t.root.domains[i-1]
			continue
		}
		var needed uint64
		if i == len(f.groups)-1 && t.share == 1 {
			needed = unreached
		}
		first := len(t.placements)
		unreached &^= t.listGroup(pacer, g, needed, first+limit, int(hashOf(seen)>>33))
		list := w.rootArena.take(len(t.placements) - first)
		for j := range list {
			list[j] = int32(first + j)
		}
		t.root.domains[i] = domain{list: list, left: g.copies, chosen: f.known}
	}
	t.spent += int64(8 * len(t.placements))
	for i := range t.root.domains {
		if p := &t.root.domains[i]; f.groups[i].twin {
			p.list = append(w.rootArena.take(len(p.list))[:0], p.list...)
		}
	}
	t.alive = t.hits.len() <= f.cells && t.propagate(&t.root)
	return t
}

func (t *table) findClusters() {
	for rest, n := t.hits, 0; !rest.empty(); n++ {
		cluster := maskOf(engine.SetOf(rest.set().Nth(0)))
		for last := (mask{}); last != cluster; {
			last, cluster = cluster, cluster.halo().and(rest)
		}
		for bit := range cluster.all {
			t.clusterAt[bit] = uint8(n)
		}
		t.clusters |= 1 << n
		rest = rest.minus(cluster)
	}
}

// listGroup lists shapes from index start, wrapping round, until all are listed or
// the table is full. It returns the clusters that they cover.
func (t *table) listGroup(pacer game.Pacer, g group, needed uint64, full, start int) (reached uint64) {
	for n := range g.shapes {
		if len(t.placements) >= full || n%1024 == 1023 && pacer.Checkpoint() != nil {
			t.share *= float64(n) / float64(len(g.shapes))
			break
		}
		reached |= t.listShape(g, (start+n)%len(g.shapes), needed)
	}
	return reached
}

// listShape lists a shape's placements, unless they are too few for its copies
// or cannot reach the needed clusters. Those on hits come first. It returns the
// clusters they reach.
func (t *table) listShape(g group, index int, needed uint64) (reached uint64) {
	s, first := g.shapes[index], len(t.placements)
	orientations := g.orientations[s.first:s.end]
	t.spent += int64(8 * len(orientations))
	var onHits, apart [8]mask
	places := 0
	for i, o := range orientations {
		onHits[i], apart[i] = t.anchors(g.outline(s, o))
		if either := onHits[i].or(apart[i]); !either.empty() {
			places += either.len()
		}
	}
	if places < g.copies {
		return 0
	}
	leastHits := t.hits.len() - (t.cells - g.cells)
	for i, o := range orientations {
		if !onHits[i].empty() {
			cells, _ := g.outline(s, o)
			reached |= t.addAt(onHits[i], cells, leastHits)
		}
	}
	if needed&^reached != 0 {
		t.spent += int64(8 * (len(t.placements) - first))
		t.placements = t.placements[:first]
		return 0
	}
	for i, o := range orientations {
		if leastHits <= 0 && !apart[i].empty() {
			cells, _ := g.outline(s, o)
			t.addAt(apart[i], cells, 0)
		}
	}
	if len(t.placements) > first {
		k := kind{choice{weight: 1}, int32(index), int32(s.corners)}
		if !t.known && !t.uniform {
			k.choice = t.choose(g, index)
		}
		t.kinds = append(t.kinds, k)
	}
	return reached
}

// anchors finds every legal position of an orientation at once, as the top-left corner of
// its bounding box. It returns those that cover a hit, and those that do not.
func (t *table) anchors(cells, border []uint8) (onHits, apart mask) {
	fits := t.free[cells[0]]
	for _, offset := range cells[1:] {
		fits = fits.and(t.free[offset])
	}
	if t.clusters == 0 || fits.empty() {
		return mask{}, fits
	}
	for _, offset := range border {
		fits = fits.minus(t.hit[offset])
	}
	if fits.empty() {
		return mask{}, mask{}
	}
	for _, offset := range cells {
		onHits = onHits.or(t.hit[offset])
	}
	return fits.and(onHits), fits.minus(onHits)
}

// addAt adds a placement at each anchor, unless it covers fewer than leastHits hits.
// It returns the clusters that they cover.
func (t *table) addAt(anchors mask, offsets []uint8, leastHits int) (reached uint64) {
	var orientation engine.CellSet
	for _, offset := range offsets {
		orientation[(offset-margin)/64] |= 1 << ((offset - margin) % 64)
	}
	for w, word := range anchors.set() {
		for ; word != 0; word &= word - 1 {
			anchor := w*64 + bits.TrailingZeros64(word)
			p := placement{cells: maskOf(orientation).forward(anchor), kind: int32(len(t.kinds))}
			if covered := p.cells.and(t.hits); !covered.empty() {
				if leastHits > 1 && covered.len() < leastHits {
					t.spent += 4
					continue
				}
				for bit := range covered.all {
					p.clusters |= 1 << t.clusterAt[uint8(bit)]
				}
			}
			reached |= p.clusters
			t.placements = append(t.placements, p)
		}
	}
	return reached
}

func hashOf(seen engine.Seen) uint64 {
	var h uint64
	for i := range seen.Hits {
		h = mix(mix(h+1+seen.Hits[i]) + seen.Misses[i])
	}
	return h
}
