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

// A proposal, q, is the sampler's proposal distribution. It treats ships as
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
	// value is proportional to the weight of the boards below the node.
	value float64
	// cover is the expected number of ships on each cluster. partial is scratch space for it.
	cover, partial [64]float64
}

func newProposal(t *table) *proposal {
	q := &proposal{table: t}
	for i := range t.placements {
		q.usable = q.usable.or(t.placements[i].cells)
	}
	for n := range q.exclusionWeight {
		q.exclusionWeight[n] = power(1-float64(exclusionPenalty*t.density), n)
		q.clusterWeight[n] = 1
	}
	for i := range t.placements {
		t.placements[i].proposalWeight = q.exclusionWeightOf(t.placements[i].cells)
	}
	for round := 0; round < fitRounds && t.clusters != 0; round++ {
		q.fitClusterWeights()
	}
	return q
}

func (q *proposal) exclusionWeightOf(ship mask) float64 {
	return q.exclusionWeight[ship.halo().and(q.usable).len()&63]
}

// fitClusterWeights moves each cluster's weight towards the value at which one
// ship is expected on it.
func (q *proposal) fitClusterWeights() {
	var e estimate
	var change [64]float64
	q.evaluate(&q.root, &e)
	for rest := q.clusters; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		change[c] = damped(min(max(1/clampPositive(e.cover[c]), 0.2), 20))
		q.clusterWeight[c] *= change[c]
	}
	for i := range q.placements {
		p := &q.placements[i]
		for rest := p.clusters; rest != 0; rest &= rest - 1 {
			p.proposalWeight *= change[lowest(rest)]
		}
	}
}

// run returns the end of the run that starts at from, the sum of its weights, and
// the mass of all ways to place the domain's copies in it.
func (q *proposal) run(d *domain, from int) (to int, proposalWeight, mass float64) {
	placements, list := q.placements, d.list
	kind := placements[list[from]].kind
	for to = from; to < len(list) && placements[list[to]].kind == kind; to++ {
		proposalWeight += placements[list[to]].proposalWeight
	}
	mass = 1
	if !d.chosen {
		mass = q.kinds[kind].weight
	}
	for copies := range d.left {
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

func (q *proposal) evaluate(n *node, e *estimate) {
	e.value = n.choice.weight
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		e.cover[lowest(rest)] = 0
	}
	var twins uint8
	for i := range n.domains {
		twins++
		if !q.waitsForTwin(n, i) {
			twins = 0
		}
		if d := &n.domains[i]; d.left > 0 {
			e.value *= q.evaluateDomain(d, n.clusters, e) * inverse[twins]
		}
	}
	// Multiply by the chance that each cluster has exactly one ship, roughly by a Poisson law.
	for rest := n.clusters; rest != 0; rest &= rest - 1 {
		ships := e.cover[lowest(rest)]
		e.value *= ships / (q.clusterWeight[lowest(rest)] * (1 + float64(ships*(1+float64(ships*0.7)))))
	}
}

// evaluateDomain adds one domain's ships to e.cover, and returns the domain's mass.
func (q *proposal) evaluateDomain(d *domain, clusters uint64, e *estimate) (total float64) {
	for from := 0; from < len(d.list); {
		to, proposalWeight, mass := q.run(d, from)
		if clusters != 0 {
			scale := mass / proposalWeight
			for _, index := range d.list[from:to] {
				ship := &q.placements[index]
				if ship.clusters == 0 {
					break // a run lists the placements on hits first
				}
				for rest := ship.clusters; rest != 0; rest &= rest - 1 {
					e.partial[lowest(rest)] += float64(ship.proposalWeight * scale)
				}
			}
		}
		from = to
		total += mass
	}
	scale := float64(d.left) / total
	for rest := clusters; rest != 0; rest &= rest - 1 {
		c := lowest(rest)
		e.cover[c] += float64(e.partial[c] * scale)
		e.partial[c] = 0
	}
	return total
}

// appendOdds appends the number of ships expected on each placement of a domain.
// With first, it is the chance that the placement is the domain's first copy.
func (q *proposal) appendOdds(odds []float64, d *domain, first bool) []float64 {
	start, total := len(odds), 0.0
	odds = slices.Grow(odds, len(d.list))[:start+len(d.list)]
	own := odds[start:]
	for from := 0; from < len(d.list); {
		to, proposalWeight, mass := q.run(d, from)
		scale, later := float64(d.left)*mass/proposalWeight, 0.0
		for at := to - 1; at >= from; at-- {
			ship := q.placements[d.list[at]].proposalWeight
			own[at] = ship * scale
			if first {
				own[at] *= power(later/proposalWeight, d.left-1)
				later += ship
			}
		}
		from = to
		total += mass
	}
	scale := 1 / total
	for at := range own {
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
