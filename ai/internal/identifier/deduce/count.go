package deduce

import (
	"sync/atomic"

	"periscope/ai/game"
)

// limits says when a complete search stops, and whether it counts boards by their
// shapes.
type limits struct {
	// steps is divided equally among the shards.
	steps int64
	// boards, unless zero, is the number of boards at which to stop.
	boards   int
	byShapes bool
}

// A searcher runs one shard of a complete depth-first search.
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

type frame struct {
	child node
	moves []move
	arena arena
}

const (
	checkInterval = 1 << 16
	// A table runs in parallel when its placements times its ships exceed this.
	parallelPlacements = 2000
)

// count visits every board. It reports false if it met a limit first, and then the
// tally is invalid. A shard is aborted by an earlier shard but not by a later one,
// so the outcome and the steps charged are as if they had run in order.
func (t *table) count(pacer game.Pacer, s limits) (total *tally, done bool) {
	total = new(tally)
	if t.share < 1 || !t.alive {
		return total, t.share == 1
	}
	aborted := new(atomic.Bool)
	runShards(pacer, t.root.size()*t.ships > parallelPlacements, func(shard int) {
		w := &t.searchers[shard]
		w.start(t, s, shard, aborted)
		w.spend(pacer, 1)
		w.walk(pacer, &t.root, true)
		if w.spend(pacer, 1); w.stopped && shard == 0 {
			aborted.Store(true)
		}
	})
	for shard := range shards {
		w := &t.searchers[shard]
		if t.spent += w.spent; w.stopped {
			return total, false
		}
		total.merge(t, &w.tally)
	}
	return total, true
}

func (w *searcher) start(t *table, s limits, shard int, aborted *atomic.Bool) {
	*w = searcher{tally: w.tally, frames: w.frames, table: t, limits: s, shard: shard, aborted: aborted}
	w.reset(t)
	if s.byShapes {
		w.boardsByShapes = map[uint64]float64{}
	}
	for len(w.frames) < t.ships {
		w.frames = append(w.frames, frame{})
	}
}

// walk returns the weight of the boards below a node. Every shard follows forced
// moves from the root; the first node with several moves divides them among the
// shards.
func (w *searcher) walk(pacer game.Pacer, n *node, shared bool) (weight float64) {
	switch {
	case n.left == 1 && shared && w.shard > 0:
		return 0
	case n.left == 1:
		return w.finish(w.table, n, 1)
	case !shared && endsInCliques(n):
		return w.walkRuns(pacer, n)
	}
	f := &w.frames[n.left-1]
	f.moves = w.table.appendMoves(f.moves[:0], n)
	first, step := 0, 1
	if shared && len(f.moves) > 1 {
		first, step, shared = w.shard, shards, false
	}
	for i := first; i < len(f.moves) && !w.stopped; i += step {
		weight += w.follow(pacer, n, f.moves[i], shared)
	}
	return weight
}

// walkRuns makes moves only until what is left of each run fits into cliques.
func (w *searcher) walkRuns(pacer game.Pacer, n *node) (weight float64) {
	list := n.domains[n.branchGroup].list
	for at, end := 0, 0; at < len(list) && !w.stopped; {
		if at == end {
			end = w.table.runEnd(list, at)
		}
		if end-at > len(w.cliques.cells) {
			weight += w.follow(pacer, n, move{int32(n.branchGroup), int32(at)}, false)
			at++
			continue
		}
		weight += w.cliques.finish(w.table, n, list[at:end], &w.tally)
		w.spend(pacer, w.cliques.steps)
		at = end
	}
	return weight
}

func (w *searcher) follow(pacer game.Pacer, n *node, m move, shared bool) (weight float64) {
	f := &w.frames[n.left-1]
	f.arena.reset()
	steps, alive := w.table.play(&f.child, n, m, &f.arena)
	if alive {
		weight = w.walk(pacer, &f.child, shared)
		w.onPlacement[n.domains[m.group].list[m.at]] += weight
	}
	w.spend(pacer, steps)
	return weight
}

func (w *searcher) spend(pacer game.Pacer, steps int) {
	w.spent += int64(steps)
	if w.spent > w.limits.steps/shards || w.limits.boards > 0 && w.found >= w.limits.boards {
		w.stopped = true
	}
	if w.spent > w.nextCheck {
		w.nextCheck = w.spent + checkInterval
		w.stopped = w.stopped || w.aborted.Load() || pacer.Checkpoint() != nil
	}
}
