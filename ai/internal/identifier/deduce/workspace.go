package deduce

import "sync"

// A workspace is the memory of one analysis. It is used again, so that the
// searches give the garbage collector next to nothing to do.
type workspace struct {
	table     table
	rootArena arena
	walkers   [lanes]walker
	samplers  [lanes]sampler
	level     []particle
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// An arena hands out the lists of nodes that are all given up together.
type arena struct {
	indices []int32
	pools   []pool
}

func (a *arena) reset() { a.indices, a.pools = a.indices[:0], a.pools[:0] }

func (a *arena) take(n int) []int32     { return carve(&a.indices, n) }
func (a *arena) takePools(n int) []pool { return carve(&a.pools, n) }

// giveBack returns the last n indices taken.
func (a *arena) giveBack(n int) { a.indices = a.indices[:len(a.indices)-n] }

// carve starts a larger block when one is full. It copies nothing: what was
// handed out keeps the old block alive for as long as it needs it.
func carve[T any](block *[]T, n int) []T {
	used := len(*block)
	if used+n > cap(*block) {
		*block, used = make([]T, 0, max(2*cap(*block), n, 256)), 0
	}
	*block = (*block)[:used+n]
	return (*block)[used : used+n : used+n]
}

// rewind gives back all that was taken since the arena was as in earlier.
func (a *arena) rewind(earlier arena) {
	if cap(a.indices) == cap(earlier.indices) {
		a.indices = earlier.indices
	}
	if cap(a.pools) == cap(earlier.pools) {
		a.pools = earlier.pools
	}
}
