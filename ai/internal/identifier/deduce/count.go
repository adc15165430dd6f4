package deduce

import (
	"context"
	"sync/atomic"
)

// A search says when a complete search gives up, and what it keeps.
type search struct {
	// steps is shared equally among the lanes.
	steps int64
	// boards, unless zero, is the number of boards at which to stop.
	boards int
	census bool
}

// A walker is one lane of a complete search, depth first.
type walker struct {
	tally
	table   *table
	search  search
	lane    int
	frames  []frame
	cliques cliques
	// spent is the steps taken, and lookAt when next to look at the context.
	spent, lookAt int64
	givenUp       bool
	// moot is set once the first lane has given up.
	moot *atomic.Bool
}

type frame struct {
	child node
	moves []move
	arena arena
}

const (
	lookEvery = 1 << 16
	// sideBySidePlacements, times its ships, makes a table worth a second core.
	sideBySidePlacements = 2000
)

// count visits every board. It reports false if it met a limit first, and then
// the tally means nothing. A lane stops for one before it but not for one after
// it, so the outcome and the steps charged are as if they had run in order.
func (t *table) count(ctx context.Context, s search) (total *tally, done bool) {
	total = new(tally)
	if t.share < 1 || !t.alive {
		return total, t.share == 1
	}
	moot := new(atomic.Bool)
	inLanes(ctx, t.root.size()*t.ships > sideBySidePlacements, func(lane int) {
		w := &t.walkers[lane]
		w.start(t, s, lane, moot)
		w.spend(ctx, 1)
		w.walk(ctx, &t.root, true)
		if w.spend(ctx, 1); w.givenUp && lane == 0 {
			moot.Store(true)
		}
	})
	for lane := range lanes {
		w := &t.walkers[lane]
		if t.spent += w.spent; w.givenUp {
			return total, false
		}
		total.absorb(t, &w.tally)
	}
	return total, true
}

func (w *walker) start(t *table, s search, lane int, moot *atomic.Bool) {
	*w = walker{tally: w.tally, frames: w.frames, table: t, search: s, lane: lane, moot: moot}
	w.reset(t)
	if s.census {
		w.boardsOf = map[uint64]float64{}
	}
	for len(w.frames) < t.ships {
		w.frames = append(w.frames, frame{})
	}
}

// walk returns the weight of the boards below a node. Every lane follows forced
// moves from the root, and at the first real choice they deal out the moves.
func (w *walker) walk(ctx context.Context, n *node, shared bool) (weight float64) {
	switch {
	case n.left == 1 && shared && w.lane > 0:
		return 0
	case n.left == 1:
		return w.finish(w.table, n, 1)
	case !shared && endsInCliques(n):
		return w.walkRuns(ctx, n)
	}
	f := &w.frames[n.left-1]
	f.moves = w.table.appendMoves(f.moves[:0], n)
	first, step := 0, 1
	if shared && len(f.moves) > 1 {
		first, step, shared = w.lane, lanes, false
	}
	for i := first; i < len(f.moves) && !w.givenUp; i += step {
		weight += w.follow(ctx, n, f.moves[i], shared)
	}
	return weight
}

// walkRuns makes moves only until what is left of each run fits into cliques.
func (w *walker) walkRuns(ctx context.Context, n *node) (weight float64) {
	list := n.pools[n.lead].list
	for at, end := 0, 0; at < len(list) && !w.givenUp; {
		if at == end {
			end = w.table.runEnd(list, at)
		}
		if end-at > len(w.cliques.cells) {
			weight += w.follow(ctx, n, move{int32(n.lead), int32(at)}, false)
			at++
			continue
		}
		weight += w.cliques.finish(w.table, n, list[at:end], &w.tally)
		w.spend(ctx, w.cliques.steps)
		at = end
	}
	return weight
}

func (w *walker) follow(ctx context.Context, n *node, m move, shared bool) (weight float64) {
	f := &w.frames[n.left-1]
	f.arena.reset()
	steps, alive := w.table.play(&f.child, n, m, &f.arena)
	if alive {
		weight = w.walk(ctx, &f.child, shared)
		w.onPlacement[n.pools[m.group].list[m.at]] += weight
	}
	w.spend(ctx, steps)
	return weight
}

func (w *walker) spend(ctx context.Context, steps int) {
	w.spent += int64(steps)
	if w.spent > w.search.steps/lanes || w.search.boards > 0 && w.found >= w.search.boards {
		w.givenUp = true
	}
	if w.spent > w.lookAt {
		w.lookAt = w.spent + lookEvery
		w.givenUp = w.givenUp || w.moot.Load() || ctx.Err() != nil
	}
}
