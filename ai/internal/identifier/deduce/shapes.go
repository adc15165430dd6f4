package deduce

import (
	"math"
	"slices"
)

// fewMoves is the moves through a pool that a level must be able to afford.
const fewMoves = 300

// A menu is the shapes in a pool, to be drawn by their worth to the guide.
type menu struct {
	// Shape i is the run from starts[i] to starts[i+1].
	starts []int
	// upTo[i] is the total worth of the shapes up to and including i.
	upTo []float64
	// draw goes round the unit interval by an irrational stride, which spreads
	// the picks more evenly than independent draws would.
	draw, stride float64
}

func (m *menu) fill(g *guide, p *pool) {
	m.starts, m.upTo = append(m.starts[:0], 0), m.upTo[:0]
	for from, total := 0, 0.0; from < len(p.list); {
		to, _, worth := g.run(p, from)
		from, total = to, total+positive(worth)
		m.starts, m.upTo = append(m.starts, to), append(m.upTo, total)
	}
}

// pick returns the run of the next shape drawn, and the odds against it.
func (m *menu) pick() (from, to int, oneIn float64) {
	total := m.upTo[len(m.upTo)-1]
	_, m.draw = math.Modf(m.draw + m.stride)
	i, _ := slices.BinarySearch(m.upTo, m.draw*total)
	worth := m.upTo[i]
	if i > 0 {
		worth -= m.upTo[i-1]
	}
	return m.starts[i], m.starts[i+1], total / worth
}

// drawShapes begins a sample whose pools are so long that the steps would carry
// few moves through them. It settles those pools' shapes before any ship is
// placed, and reports false if there are none.
func (s *sampler) drawShapes(g *guide, steps int) bool {
	root := &g.root
	menus, long := make([]*menu, len(root.pools)), false
	for i := range root.pools {
		// Groups of one size go together, since their shapes must differ.
		for j, p := range root.pools {
			if g.groups[j].catalogue == g.groups[i].catalogue && !p.chosen && len(p.list)*fewMoves > steps && menus[i] == nil {
				menus[i], long = &menu{draw: s.rng.Float64(), stride: math.Sqrt(float64(2 + i*(i+2)))}, true
				menus[i].fill(g, &root.pools[i])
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
		s.drawOnce(g, menus, a)
	}
	for i := range s.next {
		s.next[i].standsFor /= float64(draws)
	}
	return true
}

func (s *sampler) drawOnce(g *guide, menus []*menu, a *arena) {
	child := particle{node: g.root, standsFor: 1 / g.share, thrift: 1}
	child.pools = a.takePools(len(menus))
	s.spent += nodeSteps
	twins := 0
	for i, p := range g.root.pools {
		if menus[i] != nil {
			from, to, oneIn := menus[i].pick()
			p.list, p.chosen = p.list[from:to], true
			k := g.kindOf(p.list[0])
			for j := i - 1; j >= 0 && g.groups[j].catalogue == g.groups[i].catalogue; j-- {
				if g.kindOf(child.pools[j].list[0]).shape == k.shape {
					return
				}
			}
			// Twins could have drawn the same shapes in any order.
			if twins++; !g.groups[i].twin {
				twins = 1
			}
			child.choice, child.standsFor = child.choice.with(k.choice), child.standsFor*oneIn/float64(twins)
		}
		p.list = append(a.take(len(p.list))[:0], p.list...)
		child.pools[i] = p
	}
	s.spent += 4 * child.size()
	if g.survey(&child.node) {
		s.keep(g, &child)
	}
}
