package deduce

import (
	"math"
	"slices"
)

const (
	// exclusionPenalty, times the fleet's density, is the weight lost for each
	// cell denied to other ships.
	exclusionPenalty = 0.4
	fitRounds        = 3
)

// A proposal is the sampler's proposal distribution. It treats ships as
// independent, each placed in proportion to its proposalWeight: lower for each
// cell that it denies to others, and multiplied by the weight of each cluster that
// it covers. A poor proposal makes a sample noisy, but never biased.
type proposal struct {
	*table
	clusterWeight [64]float64
	// usable is the cells that some placement covers, and exclusionWeight[n] the
	// factor for denying n of them.
	usable          mask
	exclusionWeight [64]float64
}

// An estimate is what the proposal expects of a node.
type estimate struct {
	// value is in proportion to the weight of the boards below the node.
	value float64
	// cover is the number of ships expected on each cluster.
	cover, partial [64]float64
}

func newProposal(t *table) *proposal {
	g := &proposal{table: t}
	for i := range t.placements {
		g.usable = g.usable.or(t.placements[i].cells)
	}
	for n := range g.exclusionWeight {
		g.exclusionWeight[n], g.clusterWeight[n] = power(1-float64(exclusionPenalty*t.density), n), 1
	}
	for i := range t.placements {
		t.placements[i].proposalWeight = g.exclusionWeightOf(t.placements[i].cells)
	}
	for round := 0; round < fitRounds && t.clusters != 0; round++ {
		g.fitClusterWeights()
	}
	return g
}

func (g *proposal) exclusionWeightOf(ship mask) float64 {
	return g.exclusionWeight[ship.halo().and(g.usable).len()&63]
}

// fitClusterWeights moves each cluster's weight towards the value at which one
// ship is expected on it.
func (g *proposal) fitClusterWeights() {
	var (
		f      estimate
		change [64]float64
	)
	g.evaluate(&g.root, &f)
	for rest := g.clusters; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		change[c] = damped(min(max(1/clampPositive(f.cover[c]), 0.2), 20))
		g.clusterWeight[c] *= change[c]
	}
	for i := range g.placements {
		p := &g.placements[i]
		for rest := p.clusters; rest != 0; rest &= rest - 1 {
			p.proposalWeight *= change[lowest(rest)]
		}
	}
}

// run returns the end of the run that starts at from, the sum of its weights, and
// the mass of all ways to place the domain's copies in it.
func (g *proposal) run(p *domain, from int) (to int, proposalWeight, mass float64) {
	placements, list := g.placements, p.list
	kind := placements[list[from]].kind
	for to = from; to < len(list) && placements[list[to]].kind == kind; to++ {
		proposalWeight += placements[list[to]].proposalWeight
	}
	mass = 1
	if !p.chosen {
		mass = g.kinds[kind].weight
	}
	for copies := range p.left {
		mass = float64(mass * (proposalWeight * inverse[uint8(copies)]))
	}
	return to, proposalWeight, mass
}

// inverse[n] is 1/(n+1).
var inverse = func() (table [256]float64) {
	for n := range table {
		table[n] = 1 / float64(n+1)
	}
	return table
}()

func (g *proposal) evaluate(n *node, f *estimate) {
	f.value = n.choice.weight
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		f.cover[lowest(rest)] = 0
	}
	var twins uint8
	for i := range n.domains {
		if twins++; !g.waitsForTwin(n, i) {
			twins = 0
		}
		if p := &n.domains[i]; p.left > 0 {
			f.value *= g.evaluateDomain(p, n.clusters, f) * inverse[twins]
		}
	}
	// Each cluster needs one ship, no more and no less: roughly a Poisson chance.
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		ships := f.cover[lowest(rest)]
		f.value *= ships / (g.clusterWeight[lowest(rest)] * (1 + float64(ships*(1+float64(ships*0.7)))))
	}
}

// evaluateDomain adds one domain's ships to f.cover, and returns the domain's mass.
func (g *proposal) evaluateDomain(p *domain, clusters uint64, f *estimate) (total float64) {
	for from := 0; from < len(p.list); {
		to, proposalWeight, mass := g.run(p, from)
		if clusters != 0 {
			scale := mass / proposalWeight
			for _, index := range p.list[from:to] {
				ship := &g.placements[index]
				if ship.clusters == 0 {
					break // a run lists the placements on hits first
				}
				for rest := ship.clusters; rest != 0; rest &= rest - 1 {
					f.partial[lowest(rest)] += float64(ship.proposalWeight * scale)
				}
			}
		}
		from, total = to, total+mass
	}
	for rest, scale := clusters, float64(p.left)/total; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		f.cover[c], f.partial[c] = f.cover[c]+float64(f.partial[c]*scale), 0
	}
	return total
}

// appendOdds appends the number of ships expected on each placement of a domain.
// With first, it is the chance that the placement is the domain's first copy.
func (g *proposal) appendOdds(odds []float64, p *domain, first bool) []float64 {
	start, total := len(odds), 0.0
	odds = slices.Grow(odds, len(p.list))[:start+len(p.list)]
	own := odds[start:]
	for from := 0; from < len(p.list); {
		to, proposalWeight, mass := g.run(p, from)
		scale, later := float64(p.left)*mass/proposalWeight, 0.0
		for at := to - 1; at >= from; at-- {
			ship := g.placements[p.list[at]].proposalWeight
			own[at] = ship * scale
			if first {
				own[at] *= power(later/proposalWeight, p.left-1)
				later += ship
			}
		}
		from, total = to, total+mass
	}
	for at, scale := 0, 1/total; at < len(own); at++ {
		own[at] = clampPositive(own[at] * scale)
	}
	return odds
}

// clampPositive keeps an estimate finite and above zero, even if it is NaN.
func clampPositive(x float64) float64 {
	const bound = 1e200
	switch {
	case x > bound:
		return bound
	case x > 1/bound:
		return x
	}
	return 1 / bound
}

// damped is x to the power 3/4, which limits the effect of a poor estimate.
func damped(x float64) float64 { return math.Sqrt(x) * math.Sqrt(math.Sqrt(x)) }
