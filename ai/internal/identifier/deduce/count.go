package deduce

import (
	"sync/atomic"

	"periscope/ai/game"
)

// limits says when an exhaustive search stops, and whether it counts boards by their shapes.
type limits struct {
	// steps is divided equally among the shards.
	steps int64
	// boards, unless zero, is the number of boards at which to stop.
	boards   int
	byShapes bool
}

// A searcher runs one shard of an exhaustive depth-first search.
type searcher struct {
	tally
	table   *table
	limits  limits
	shard   int
	frames  []frame
	cliques cliques
	// spent is the steps taken, and nextCheck when next to check the context.
	spent, nextCheck int64
	stopped          bool
	// aborted is set once the first shard has stopped early.
	aborted *atomic.Bool
}

// A frame is the scratch memory for one depth of the search.
type frame struct {
	child node
	moves []move
	arena arena
}

const (
	checkInterval = 1 << 16
	// A search runs in parallel when its placements times its ships exceed this.
	parallelPlacements = 2000
)

// count visits every board. It reports false if it met a limit first, and then the
// tally is invalid. A shard is aborted by an earlier shard but not by a later one,
// so the outcome and the steps charged are as if they had run in order.
func (t *table) count(pacer game.Pacer, limit limits) (total *tally, done bool) {
	total = new(tally)
	if t.share < 1 || !t.alive {
		return total, t.share == 1
	}
	aborted := new(atomic.Bool)
	runShards(pacer, t.root.size()*t.ships > parallelPlacements, func(shard int) {
		s := &t.searchers[shard]
		s.start(t, limit, shard, aborted)
		s.spend(pacer, 1)
		s.walk(pacer, &t.root, true)
		s.spend(pacer, 1)
		if s.stopped && shard == 0 {
			aborted.Store(true)
		}
	})
	for shard := range shards {
		s := &t.searchers[shard]
		t.spent += s.spent
		if s.stopped {
			return total, false
		}
		total.merge(t, &s.tally)
	}
	return total, true
}

func (s *searcher) start(t *table, limit limits, shard int, aborted *atomic.Bool) {
	*s = searcher{tally: s.tally, frames: s.frames, table: t, limits: limit, shard: shard, aborted: aborted}
	s.reset(t)
	if limit.byShapes {
		s.boardsByShapes = map[uint64]float64{}
	}
	for len(s.frames) < t.ships {
		s.frames = append(s.frames, frame{})
	}
}

// walk returns the weight of the boards below a node. Every shard follows forced
// moves from the root; the first node with several moves divides them among the
// shards.
func (s *searcher) walk(pacer game.Pacer, n *node, shared bool) (weight float64) {
	switch {
	case n.left == 1 && shared && s.shard > 0:
		return 0
	case n.left == 1:
		return s.finish(s.table, n, 1)
	case !shared && endsInCliques(n):
		return s.walkRuns(pacer, n)
	}
	f := &s.frames[n.left-1]
	f.moves = s.table.appendMoves(f.moves[:0], n)
	first, step := 0, 1
	if shared && len(f.moves) > 1 {
		first, step = s.shard, shards
		shared = false
	}
	for i := first; i < len(f.moves) && !s.stopped; i += step {
		weight += s.follow(pacer, n, f.moves[i], shared)
	}
	return weight
}

// walkRuns makes ordinary moves until the rest of each run has at most 64 placements, and counts those as cliques.
func (s *searcher) walkRuns(pacer game.Pacer, n *node) (weight float64) {
	list := n.domains[n.branchGroup].list
	for at, end := 0, 0; at < len(list) && !s.stopped; {
		if at == end {
			end = s.table.runEnd(list, at)
		}
		if end-at > len(s.cliques.cells) {
			weight += s.follow(pacer, n, move{int32(n.branchGroup), int32(at)}, false)
			at++
			continue
		}
		weight += s.cliques.finish(s.table, n, list[at:end], &s.tally)
		s.spend(pacer, s.cliques.steps)
		at = end
	}
	return weight
}

func (s *searcher) follow(pacer game.Pacer, n *node, m move, shared bool) (weight float64) {
	f := &s.frames[n.left-1]
	f.arena.reset()
	steps, alive := s.table.play(&f.child, n, m, &f.arena)
	if alive {
		weight = s.walk(pacer, &f.child, shared)
		s.onPlacement[n.domains[m.group].list[m.at]] += weight
	}
	s.spend(pacer, steps)
	return weight
}

func (s *searcher) spend(pacer game.Pacer, steps int) {
	s.spent += int64(steps)
	if s.spent > s.limits.steps/shards || s.limits.boards > 0 && s.found >= s.limits.boards {
		s.stopped = true
	}
	if s.spent > s.nextCheck {
		s.nextCheck = s.spent + checkInterval
		s.stopped = s.stopped || s.aborted.Load() || pacer.Checkpoint() != nil
	}
}
