package deduce

import (
	"math"
	"math/rand/v2"

	"periscope/ai/game"
)

// A particle is a sampled node. Its multiplicity is the inverse of its chance of
// being sampled.
type particle struct {
	node
	multiplicity float64
	// exclusionWeight is lower the more cells its ships deny to other ships.
	exclusionWeight float64
	// priority is proportional to its expected share of the posterior.
	priority float64
	// cost is the expected steps for each move, and quota the moves to try.
	cost, quota float64
}

// A sampler runs one shard of a sample.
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
	estimate estimate
}

// sample is sequential importance sampling: it places one ship at a time on many
// boards at once. Where the budget does not cover every move it draws moves by
// weight, so its totals are unbiased; if it always does, they are exact. A sample
// with fewer than two distinct boards cannot rank the cells, so it is replaced by
// the proposal's approximation, with found set to zero.
func (t *table) sample(pacer game.Pacer, steps int, seed uint64) (total *tally, exact bool) {
	total, exact = new(tally), t.share == 1
	if !t.alive {
		return total, exact
	}
	for shard := range shards {
		s := &t.samplers[shard]
		s.reset(t)
		s.rng, s.skipped = rand.New(rand.NewPCG(seed, uint64(shard))), false
	}
	var g *proposal
	if t.ships == 1 {
		t.samplers[0].finish(t, &t.root, 1/t.share)
	} else {
		g = newProposal(t)
		g.descend(pacer, steps)
	}
	for shard := range shards {
		total.merge(t, &t.samplers[shard].tally)
		exact = exact && !t.samplers[shard].skipped
	}
	if !exact && g != nil && total.covered().Len() <= t.cells {
		total = &tally{boards: total.boards}
		total.merge(t, t.samplers[0].approximate(g))
	}
	return total, exact
}

// descend expands one level at a time. g.level ends as the last level that had
// particles.
func (g *proposal) descend(pacer game.Pacer, steps int) {
	// A level that overspends must not starve those after it.
	end, least := g.spent+int64(steps), steps/g.ships*7/8
	g.level = append(g.level[:0], particle{node: g.root, multiplicity: 1 / g.share, exclusionWeight: 1, priority: 1, cost: g.moveCost(&g.root)})
	if g.samplers[0].drawShapes(g, steps/g.ships) {
		g.gather(g.samplers[:1])
	}
	for levels := g.ships - 1; pacer.Checkpoint() == nil; levels-- {
		planned := allocateSteps(g.level, max(int(end-g.spent), least*levels), levels)
		runShards(pacer, planned > parallelSteps && len(g.level) > 1, func(shard int) { g.samplers[shard].advance(pacer, g, shard) })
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

// advance places one more ship on this shard's particles.
func (s *sampler) advance(pacer game.Pacer, g *proposal, shard int) {
	a := &s.arenas[g.level[0].left%2]
	a.reset()
	s.next, s.spent = s.next[:0], 0
	// Systematic resampling: one random offset serves every particle.
	draw := s.rng.Float64()
	for i := shard; i < len(g.level) && (i%256 != shard || pacer.Checkpoint() == nil); i += shards {
		p := &g.level[i]
		multiplicity, quota := p.multiplicity, p.quota
		if quota < 1 {
			s.skipped = true
			if draw += quota; draw < 1 {
				continue
			}
			draw, multiplicity, quota = draw-1, multiplicity/quota, 1
		}
		s.branch(g, p, multiplicity, quota, a)
	}
}

// branch tries about quota of a particle's moves.
func (s *sampler) branch(g *proposal, p *particle, multiplicity, quota float64, a *arena) {
	s.moves = g.appendMoves(s.moves[:0], &p.node)
	weight := 0.0
	if quota >= float64(len(s.moves)) {
		for _, m := range s.moves {
			weight += s.try(g, p, m, multiplicity, a)
		}
	} else {
		s.skipped = true
		scale, draw := quota/s.weigh(g, &p.node), s.rng.Float64()
		for _, m := range s.moves {
			chance := min(1, float64(scale*s.odds[s.starts[m.group]+int(m.at)]))
			if draw += chance; draw >= 1 {
				draw--
				weight += s.try(g, p, m, multiplicity/chance, a)
			}
		}
	}
	if weight > 0 {
		s.addCells(p.ships, weight)
	}
}

// weigh fills in the odds of a node's moves, and returns their sum.
func (s *sampler) weigh(g *proposal, n *node) (sum float64) {
	s.odds, s.starts = s.odds[:0], s.starts[:0]
	for i := range n.domains {
		s.starts = append(s.starts, len(s.odds))
		if n.branchCluster != 0 || i == n.branchGroup {
			s.odds = g.appendOdds(s.odds, &n.domains[i], n.branchCluster == 0)
		}
	}
	s.spent += 2 * len(s.odds)
	for _, m := range s.moves {
		sum += s.odds[s.starts[m.group]+int(m.at)]
	}
	return sum
}

// try plays a move, and returns the weight of the boards that it finishes.
func (s *sampler) try(g *proposal, p *particle, m move, multiplicity float64, a *arena) (weight float64) {
	before, index := *a, p.domains[m.group].list[m.at]
	child := particle{multiplicity: multiplicity}
	steps, alive := g.play(&child.node, &p.node, m, a)
	s.spent += steps
	switch {
	case alive && child.left > 1:
		child.exclusionWeight = p.exclusionWeight * math.Sqrt(g.exclusionWeightOf(g.placements[index].cells))
		s.keep(g, &child)
		return 0
	case alive:
		weight = s.finish(g.table, &child.node, multiplicity)
		s.onPlacement[index] += weight
	}
	a.rewind(before)
	return weight
}

func (s *sampler) keep(g *proposal, p *particle) {
	g.evaluate(&p.node, &s.estimate)
	p.priority, p.cost = clampPositive(p.multiplicity*p.exclusionWeight*s.estimate.value), g.moveCost(&p.node)
	s.spent += 2 * p.size()
	s.next = append(s.next, *p)
}

// approximate tallies the level's unfinished boards, completed by the proposal's
// expectations.
func (s *sampler) approximate(g *proposal) *tally {
	s.reset(g.table)
	for i := range g.level {
		p := &g.level[i]
		s.weight += p.priority
		s.addCells(p.ships, p.priority)
		for j := range p.domains {
			s.odds = g.appendOdds(s.odds[:0], &p.domains[j], false)
			for at, index := range p.domains[j].list {
				s.onPlacement[index] += float64(p.priority * s.odds[at])
			}
		}
	}
	return &s.tally
}
