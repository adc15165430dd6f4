package deduce

import (
	"math"
	"slices"
)

// A domain is too long for a level's budget if that cannot scan it minMoves times.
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

func (d *shapeDistribution) fill(q *proposal, dom *domain) {
	d.starts, d.upTo = append(d.starts[:0], 0), d.upTo[:0]
	for from, total := 0, 0.0; from < len(dom.list); {
		to, _, mass := q.run(dom, from)
		from = to
		total += clampPositive(mass)
		d.starts = append(d.starts, to)
		d.upTo = append(d.upTo, total)
	}
}

// pick returns the run of the next shape drawn, and the inverse of its chance.
func (d *shapeDistribution) pick() (from, to int, inverseChance float64) {
	total := d.upTo[len(d.upTo)-1]
	_, d.draw = math.Modf(d.draw + d.stride)
	i, _ := slices.BinarySearch(d.upTo, d.draw*total)
	mass := d.upTo[i]
	if i > 0 {
		mass -= d.upTo[i-1]
	}
	return d.starts[i], d.starts[i+1], total / mass
}

// drawShapes starts a sample whose domains are too long for the budget, by drawing
// their shapes before any ship is placed. It reports false if no domain is that
// long.
func (s *sampler) drawShapes(q *proposal, steps int) bool {
	root := &q.root
	distributions := make([]*shapeDistribution, len(root.domains))
	long := false
	for i := range root.domains {
		// Groups of one size go together, since their shapes must differ.
		for j, d := range root.domains {
			tooLong := !d.chosen && len(d.list)*minMoves > steps
			if tooLong && q.groups[j].shapeSet == q.groups[i].shapeSet && distributions[i] == nil {
				long = true
				distributions[i] = &shapeDistribution{draw: s.rng.Float64(), stride: math.Sqrt(float64(2 + i*(i+2)))}
				distributions[i].fill(q, &root.domains[i])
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
		s.drawOnce(q, distributions, a)
	}
	for i := range s.next {
		s.next[i].multiplicity /= float64(draws)
	}
	return true
}

func (s *sampler) drawOnce(q *proposal, distributions []*shapeDistribution, a *arena) {
	child := particle{node: q.root, multiplicity: 1 / q.share, exclusionWeight: 1}
	child.domains = a.takeDomains(len(distributions))
	s.spent += nodeSteps
	twins := 0
	for i, d := range q.root.domains {
		if distributions[i] != nil {
			from, to, inverseChance := distributions[i].pick()
			d.list, d.chosen = d.list[from:to], true
			k := q.kindOf(d.list[0])
			for j := i - 1; j >= 0 && q.groups[j].shapeSet == q.groups[i].shapeSet; j-- {
				if q.kindOf(child.domains[j].list[0]).shape == k.shape {
					return
				}
			}
			// Twins could have drawn the same shapes in any order.
			twins++
			if !q.groups[i].twin {
				twins = 1
			}
			child.choice = child.choice.with(k.choice)
			child.multiplicity = child.multiplicity * inverseChance / float64(twins)
		}
		d.list = append(a.take(len(d.list))[:0], d.list...)
		child.domains[i] = d
	}
	s.spent += 4 * child.size()
	if q.propagate(&child.node) {
		s.keep(q, &child)
	}
}
