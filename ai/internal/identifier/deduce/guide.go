package deduce

import (
	"math"
	"slices"
)

const (
	// crowding, times the fleet's density, is the appeal lost for each cell denied.
	crowding   = 0.4
	pullRounds = 3
)

// A guide steers the sampler. It pretends that ships fall independently, each
// in proportion to its placement's appeal: lower for each cell that it denies
// to others, and higher by the pull of each cluster that it covers. A poor
// guide makes a sample noisy, but never biased.
type guide struct {
	*table
	pull [64]float64
	// usable is the cells that some placement covers, and thrift the appeal of
	// denying so many of them.
	usable mask
	thrift [64]float64
}

// A forecast is what the guide expects of a node.
type forecast struct {
	// value is in proportion to the weight of the boards below the node.
	value float64
	// cover is the number of ships expected on each cluster.
	cover, partial [64]float64
}

func newGuide(t *table) *guide {
	g := &guide{table: t}
	for i := range t.placements {
		g.usable = g.usable.or(t.placements[i].cells)
	}
	for n := range g.thrift {
		g.thrift[n], g.pull[n] = power(1-float64(crowding*t.density), n), 1
	}
	for i := range t.placements {
		t.placements[i].appeal = g.thriftOf(t.placements[i].cells)
	}
	for round := 0; round < pullRounds && t.clusters != 0; round++ {
		g.fitPulls()
	}
	return g
}

func (g *guide) thriftOf(ship mask) float64 { return g.thrift[ship.halo().and(g.usable).len()&63] }

// fitPulls moves each cluster's pull towards that at which it expects one ship.
func (g *guide) fitPulls() {
	var (
		f      forecast
		change [64]float64
	)
	g.foresee(&g.root, &f)
	for rest := g.clusters; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		change[c] = softened(min(max(1/positive(f.cover[c]), 0.2), 20))
		g.pull[c] *= change[c]
	}
	for i := range g.placements {
		p := &g.placements[i]
		for rest := p.clusters; rest != 0; rest &= rest - 1 {
			p.appeal *= change[lowest(rest)]
		}
	}
}

// run returns the end of the run that starts at from, the sum of its appeals,
// and the worth of all ways to place the pool's copies in it.
func (g *guide) run(p *pool, from int) (to int, appeal, worth float64) {
	placements, list := g.placements, p.list
	kind := placements[list[from]].kind
	for to = from; to < len(list) && placements[list[to]].kind == kind; to++ {
		appeal += placements[list[to]].appeal
	}
	worth = 1
	if !p.chosen {
		worth = g.kinds[kind].weight
	}
	for copies := range p.left {
		worth = float64(worth * (appeal * inverse[uint8(copies)]))
	}
	return to, appeal, worth
}

// inverse[n] is 1/(n+1).
var inverse = func() (table [256]float64) {
	for n := range table {
		table[n] = 1 / float64(n+1)
	}
	return table
}()

func (g *guide) foresee(n *node, f *forecast) {
	f.value = n.choice.weight
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		f.cover[lowest(rest)] = 0
	}
	var twins uint8
	for i := range n.pools {
		if twins++; !g.waits(n, i) {
			twins = 0
		}
		if p := &n.pools[i]; p.left > 0 {
			f.value *= g.foreseePool(p, n.clusters, f) * inverse[twins]
		}
	}
	// Each cluster needs one ship, no more and no less: roughly a Poisson chance.
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		ships := f.cover[lowest(rest)]
		f.value *= ships / (g.pull[lowest(rest)] * (1 + float64(ships*(1+float64(ships*0.7)))))
	}
}

// foreseePool adds one pool's ships to the cover, and returns the pool's worth.
func (g *guide) foreseePool(p *pool, clusters uint64, f *forecast) (total float64) {
	for from := 0; from < len(p.list); {
		to, appeal, worth := g.run(p, from)
		if clusters != 0 {
			scale := worth / appeal
			for _, index := range p.list[from:to] {
				ship := &g.placements[index]
				if ship.clusters == 0 {
					break // a run lists the placements on hits first
				}
				for rest := ship.clusters; rest != 0; rest &= rest - 1 {
					f.partial[lowest(rest)] += float64(ship.appeal * scale)
				}
			}
		}
		from, total = to, total+worth
	}
	for rest, scale := clusters, float64(p.left)/total; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		f.cover[c], f.partial[c] = f.cover[c]+float64(f.partial[c]*scale), 0
	}
	return total
}

// appendOdds appends the number of ships expected on each placement of a pool.
// With first, it is the chance that the placement is the pool's first copy.
func (g *guide) appendOdds(odds []float64, p *pool, first bool) []float64 {
	start, total := len(odds), 0.0
	odds = slices.Grow(odds, len(p.list))[:start+len(p.list)]
	own := odds[start:]
	for from := 0; from < len(p.list); {
		to, appeal, worth := g.run(p, from)
		scale, later := float64(p.left)*worth/appeal, 0.0
		for at := to - 1; at >= from; at-- {
			ship := g.placements[p.list[at]].appeal
			own[at] = ship * scale
			if first {
				own[at] *= power(later/appeal, p.left-1)
				later += ship
			}
		}
		from, total = to, total+worth
	}
	for at, scale := 0, 1/total; at < len(own); at++ {
		own[at] = positive(own[at] * scale)
	}
	return odds
}

// positive keeps a guess within bounds, whatever overflowed on the way to it.
func positive(x float64) float64 {
	const bound = 1e200
	switch {
	case x > bound:
		return bound
	case x > 1/bound:
		return x
	}
	return 1 / bound
}

// softened is x to the power 3/4, for guesses that are not to be trusted fully.
func softened(x float64) float64 { return math.Sqrt(x) * math.Sqrt(math.Sqrt(x)) }
