package deduce

import (
	"math"
	"slices"
)

// minMoves is the number of moves through a domain that a level's budget must
// cover.
const minMoves = 300

// A shapeDistribution draws the shapes of a domain in proportion to their mass
// under the proposal.
type shapeDistribution struct {
	// Shape i is the run from starts[i] to starts[i+1].
	starts []int
	// upTo[i] is the total mass of the shapes up to and including i.
	upTo []float64
	// draw is a low-discrepancy sequence with an irrational stride, which spreads
	// the picks more evenly than independent draws would.
	draw, stride float64
}

func (m *shapeDistribution) fill(g *proposal, p *domain) {
	m.starts, m.upTo = append(m.starts[:0], 0), m.upTo[:0]
	for from, total := 0, 0.0; from < len(p.list); {
		to, _, mass := g.run(p, from)
		from, total = to, total+clampPositive(mass)
		m.starts, m.upTo = append(m.starts, to), append(m.upTo, total)
	}
}

// pick returns the run of the next shape drawn, and the inverse of its chance.
func (m *shapeDistribution) pick() (from, to int, inverseChance float64) {
	total := m.upTo[len(m.upTo)-1]
	_, m.draw = math.Modf(m.draw + m.stride)
	i, _ := slices.BinarySearch(m.upTo, m.draw*total)
	mass := m.upTo[i]
	if i > 0 {
		mass -= m.upTo[i-1]
	}
	return m.starts[i], m.starts[i+1], total / mass
}

// drawShapes starts a sample whose domains are too long for the budget, by drawing
// their shapes before any ship is placed. It reports false if no domain is that
// long.
func (s *sampler) drawShapes(g *proposal, steps int) bool {
	root := &g.root
	distributions, long := make([]*shapeDistribution, len(root.domains)), false
	for i := range root.domains {
		// Groups of one size go together, since their shapes must differ.
		for j, p := range root.domains {
			if g.groups[j].shapeSet == g.groups[i].shapeSet && !p.chosen && len(p.list)*minMoves > steps && distributions[i] == nil {
				distributions[i], long = &shapeDistribution{draw: s.rng.Float64(), stride: math.Sqrt(float64(2 + i*(i+2)))}, true
				distributions[i].fill(g, &root.domains[i])
			}
		}
	}
	if !long {
		return false
	}
	a := &s.arenas[root.left%2^1]
	a.reset()
	s.next, s.spent, s.skipped = s.next[:0], 0, true
	draws := 0
	for ; s.spent < steps; draws++ {
		s.drawOnce(g, distributions, a)
	}
	for i := range s.next {
		s.next[i].multiplicity /= float64(draws)
	}
	return true
}

func (s *sampler) drawOnce(g *proposal, distributions []*shapeDistribution, a *arena) {
	child := particle{node: g.root, multiplicity: 1 / g.share, exclusionWeight: 1}
	child.domains = a.takeDomains(len(distributions))
	s.spent += nodeSteps
	twins := 0
	for i, p := range g.root.domains {
		if distributions[i] != nil {
			from, to, inverseChance := distributions[i].pick()
			p.list, p.chosen = p.list[from:to], true
			k := g.kindOf(p.list[0])
			for j := i - 1; j >= 0 && g.groups[j].shapeSet == g.groups[i].shapeSet; j-- {
				if g.kindOf(child.domains[j].list[0]).shape == k.shape {
					return
				}
			}
			// Twins could have drawn the same shapes in any order.
			if twins++; !g.groups[i].twin {
				twins = 1
			}
			child.choice, child.multiplicity = child.choice.with(k.choice), child.multiplicity*inverseChance/float64(twins)
		}
		p.list = append(a.take(len(p.list))[:0], p.list...)
		child.domains[i] = p
	}
	s.spent += 4 * child.size()
	if g.propagate(&child.node) {
		s.keep(g, &child)
	}
}
