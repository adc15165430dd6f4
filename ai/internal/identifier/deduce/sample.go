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
	var q *proposal
	if t.ships == 1 {
		t.samplers[0].finish(t, &t.root, 1/t.share)
	} else {
		q = newProposal(t)
		q.descend(pacer, steps)
	}
	for shard := range shards {
		total.merge(t, &t.samplers[shard].tally)
		exact = exact && !t.samplers[shard].skipped
	}
	if !exact && q != nil && total.covered().Len() <= t.cells {
		total = &tally{boards: total.boards}
		total.merge(t, t.samplers[0].approximate(q))
	}
	return total, exact
}

// descend expands one level at a time. q.level ends as the last level that had
// particles.
func (q *proposal) descend(pacer game.Pacer, steps int) {
	// Each level gets a minimum, so that one that overspends does not starve the rest.
	least := steps / q.ships * 7 / 8
	end := q.spent + int64(steps)
	root := particle{node: q.root, multiplicity: 1 / q.share, exclusionWeight: 1, priority: 1}
	root.cost = q.moveCost(&q.root)
	q.level = append(q.level[:0], root)
	if q.samplers[0].drawShapes(q, steps/q.ships) {
		q.gather(q.samplers[:1])
	}
	for levels := q.ships - 1; pacer.Checkpoint() == nil; levels-- {
		planned := allocateSteps(q.level, max(int(end-q.spent), least*levels), levels)
		worthwhile := planned > parallelSteps && len(q.level) > 1
		runShards(pacer, worthwhile, func(shard int) { q.samplers[shard].advance(pacer, q, shard) })
		if !q.gather(q.samplers[:]) {
			return
		}
	}
}

// gather replaces the level with the samplers' new particles, and reports whether there are any.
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
func (s *sampler) advance(pacer game.Pacer, q *proposal, shard int) {
	a := &s.arenas[q.level[0].left%2]
	a.reset()
	s.next, s.spent = s.next[:0], 0
	// Systematic resampling: one random offset serves every particle.
	draw := s.rng.Float64()
	for i := shard; i < len(q.level) && (i%256 != shard || pacer.Checkpoint() == nil); i += shards {
		p := &q.level[i]
		multiplicity, quota := p.multiplicity, p.quota
		if quota < 1 {
			s.skipped = true
			draw += quota
			if draw < 1 {
				continue
			}
			draw--
			multiplicity /= quota
			quota = 1
		}
		s.branch(q, p, multiplicity, quota, a)
	}
}

// branch tries about quota of a particle's moves.
func (s *sampler) branch(q *proposal, p *particle, multiplicity, quota float64, a *arena) {
	s.moves = q.appendMoves(s.moves[:0], &p.node)
	weight := 0.0
	if quota >= float64(len(s.moves)) {
		for _, m := range s.moves {
			weight += s.try(q, p, m, multiplicity, a)
		}
	} else {
		s.skipped = true
		scale := quota / s.weigh(q, &p.node)
		draw := s.rng.Float64()
		for _, m := range s.moves {
			chance := min(1, float64(scale*s.odds[s.starts[m.group]+int(m.at)]))
			draw += chance
			if draw >= 1 {
				draw--
				weight += s.try(q, p, m, multiplicity/chance, a)
			}
		}
	}
	if weight > 0 {
		s.addCells(p.ships, weight)
	}
}

// weigh fills in the odds of a node's moves, and returns their sum.
func (s *sampler) weigh(q *proposal, n *node) (sum float64) {
	s.odds, s.starts = s.odds[:0], s.starts[:0]
	for i := range n.domains {
		s.starts = append(s.starts, len(s.odds))
		if n.branchCluster != 0 || i == n.branchGroup {
			s.odds = q.appendOdds(s.odds, &n.domains[i], n.branchCluster == 0)
		}
	}
	s.spent += 2 * len(s.odds)
	for _, m := range s.moves {
		sum += s.odds[s.starts[m.group]+int(m.at)]
	}
	return sum
}

// try plays a move, and returns the weight of the boards that it finishes.
func (s *sampler) try(q *proposal, p *particle, m move, multiplicity float64, a *arena) (weight float64) {
	before, index := *a, p.domains[m.group].list[m.at]
	child := particle{multiplicity: multiplicity}
	steps, alive := q.play(&child.node, &p.node, m, a)
	s.spent += steps
	switch {
	case alive && child.left > 1:
		child.exclusionWeight = p.exclusionWeight * math.Sqrt(q.exclusionWeightOf(q.placements[index].cells))
		s.keep(q, &child)
		return 0
	case alive:
		weight = s.finish(q.table, &child.node, multiplicity)
		s.onPlacement[index] += weight
	}
	a.rewind(before)
	return weight
}

// keep adds a particle to the next level.
func (s *sampler) keep(q *proposal, p *particle) {
	q.evaluate(&p.node, &s.estimate)
	p.priority = clampPositive(p.multiplicity * p.exclusionWeight * s.estimate.value)
	p.cost = q.moveCost(&p.node)
	s.spent += 2 * p.size()
	s.next = append(s.next, *p)
}

// approximate tallies the level's unfinished boards, completed by the proposal's
// expectations.
func (s *sampler) approximate(q *proposal) *tally {
	s.reset(q.table)
	for i := range q.level {
		p := &q.level[i]
		s.weight += p.priority
		s.addCells(p.ships, p.priority)
		for j := range p.domains {
			s.odds = q.appendOdds(s.odds[:0], &p.domains[j], false)
			for at, index := range p.domains[j].list {
				s.onPlacement[index] += float64(p.priority * s.odds[at])
			}
		}
	}
	return &s.tally
}
