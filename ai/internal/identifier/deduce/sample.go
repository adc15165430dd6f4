package deduce

import (
	"context"
	"math"
	"math/rand/v2"
)

// A particle is a node that stands for others that were left out.
type particle struct {
	node
	standsFor float64
	// thrift is the guide's liking for the room that its ships leave.
	thrift float64
	// promise is its expected part of the posterior, up to a factor.
	promise float64
	// cost is the expected steps for each move, and quota the moves to try.
	cost, quota float64
}

// A sampler is one lane of a sample.
type sampler struct {
	tally
	rng      *rand.Rand
	next     []particle
	arenas   [2]arena
	moves    []move
	odds     []float64
	starts   []int
	spent    int
	skipped  bool
	forecast forecast
}

// sample places one ship after another on many boards at once. Where the steps
// do not reach to every move it takes a weighted draw of them, so its totals
// are unbiased estimates; if they always do, it is exact. A draw that ends with
// fewer than two different boards shows nothing to ask: then the tally has
// found none, and its weights are the guide's last guess.
func (t *table) sample(ctx context.Context, steps int, seed uint64) (total *tally, exact bool) {
	total, exact = new(tally), t.share == 1
	if !t.alive {
		return total, exact
	}
	for lane := range lanes {
		s := &t.samplers[lane]
		s.reset(t)
		s.rng, s.skipped = rand.New(rand.NewPCG(seed, uint64(lane))), false
	}
	var g *guide
	if t.ships == 1 {
		t.samplers[0].finish(t, &t.root, 1/t.share)
	} else {
		g = newGuide(t)
		g.descend(ctx, steps)
	}
	for lane := range lanes {
		total.absorb(t, &t.samplers[lane].tally)
		exact = exact && !t.samplers[lane].skipped
	}
	if !exact && g != nil && total.covered().Len() <= t.cells {
		total = &tally{boards: total.boards}
		total.absorb(t, t.samplers[0].guess(g))
	}
	return total, exact
}

// descend goes down level by level, and leaves the last that had any particles.
func (g *guide) descend(ctx context.Context, steps int) {
	// A level that overspends must not starve those after it.
	end, least := g.spent+int64(steps), steps/g.ships*7/8
	g.level = append(g.level[:0], particle{node: g.root, standsFor: 1 / g.share, thrift: 1, promise: 1, cost: g.moveCost(&g.root)})
	if g.samplers[0].drawShapes(g, steps/g.ships) {
		g.gather(g.samplers[:1])
	}
	for levels := g.ships - 1; ctx.Err() == nil; levels-- {
		planned := plan(g.level, max(int(end-g.spent), least*levels), levels)
		inLanes(ctx, planned > sideBySideSteps && len(g.level) > 1, func(lane int) { g.samplers[lane].advance(ctx, g, lane) })
		if !g.gather(g.samplers[:]) {
			return
		}
	}
}

// gather makes the samplers' new particles the level, if there are any.
func (t *table) gather(samplers []sampler) bool {
	level := t.level[:0]
	for i := range samplers {
		level = append(level, samplers[i].next...)
		t.spent += int64(samplers[i].spent)
	}
	if len(level) > 0 {
		t.level = level
	}
	return len(level) > 0
}

// advance places one more ship on this lane's particles.
func (s *sampler) advance(ctx context.Context, g *guide, lane int) {
	a := &s.arenas[g.level[0].left%2]
	a.reset()
	s.next, s.spent = s.next[:0], 0
	// One running draw spreads the particles that survive evenly.
	draw := s.rng.Float64()
	for i := lane; i < len(g.level) && (i%256 != lane || ctx.Err() == nil); i += lanes {
		p := &g.level[i]
		standsFor, quota := p.standsFor, p.quota
		if quota < 1 {
			s.skipped = true
			if draw += quota; draw < 1 {
				continue
			}
			draw, standsFor, quota = draw-1, standsFor/quota, 1
		}
		s.branch(g, p, standsFor, quota, a)
	}
}

// branch tries about quota of a particle's moves.
func (s *sampler) branch(g *guide, p *particle, standsFor, quota float64, a *arena) {
	s.moves = g.appendMoves(s.moves[:0], &p.node)
	weight := 0.0
	if quota >= float64(len(s.moves)) {
		for _, m := range s.moves {
			weight += s.try(g, p, m, standsFor, a)
		}
	} else {
		s.skipped = true
		scale, draw := quota/s.weigh(g, &p.node), s.rng.Float64()
		for _, m := range s.moves {
			chance := min(1, float64(scale*s.odds[s.starts[m.group]+int(m.at)]))
			if draw += chance; draw >= 1 {
				draw--
				weight += s.try(g, p, m, standsFor/chance, a)
			}
		}
	}
	if weight > 0 {
		s.credit(p.ships, weight)
	}
}

// weigh fills in the odds of a node's moves, and returns their sum.
func (s *sampler) weigh(g *guide, n *node) (sum float64) {
	s.odds, s.starts = s.odds[:0], s.starts[:0]
	for i := range n.pools {
		s.starts = append(s.starts, len(s.odds))
		if n.pivot != 0 || i == n.lead {
			s.odds = g.appendOdds(s.odds, &n.pools[i], n.pivot == 0)
		}
	}
	s.spent += 2 * len(s.odds)
	for _, m := range s.moves {
		sum += s.odds[s.starts[m.group]+int(m.at)]
	}
	return sum
}

// try plays a move, and returns the weight of the boards that it finishes.
func (s *sampler) try(g *guide, p *particle, m move, standsFor float64, a *arena) (weight float64) {
	before, index := *a, p.pools[m.group].list[m.at]
	child := particle{standsFor: standsFor}
	steps, alive := g.play(&child.node, &p.node, m, a)
	s.spent += steps
	switch {
	case alive && child.left > 1:
		child.thrift = p.thrift * math.Sqrt(g.thriftOf(g.placements[index].cells))
		s.keep(g, &child)
		return 0
	case alive:
		weight = s.finish(g.table, &child.node, standsFor)
		s.onPlacement[index] += weight
	}
	a.rewind(before)
	return weight
}

func (s *sampler) keep(g *guide, p *particle) {
	g.foresee(&p.node, &s.forecast)
	p.promise, p.cost = positive(p.standsFor*p.thrift*s.forecast.value), g.moveCost(&p.node)
	s.spent += 2 * p.size()
	s.next = append(s.next, *p)
}

// guess tallies the level's unfinished boards as the guide expects them to end.
func (s *sampler) guess(g *guide) *tally {
	s.reset(g.table)
	for i := range g.level {
		p := &g.level[i]
		s.weight += p.promise
		s.credit(p.ships, p.promise)
		for j := range p.pools {
			s.odds = g.appendOdds(s.odds[:0], &p.pools[j], false)
			for at, index := range p.pools[j].list {
				s.onPlacement[index] += float64(p.promise * s.odds[at])
			}
		}
	}
	return &s.tally
}
