package deduce

import "sync"

// A workspace is the memory of one analysis. Workspaces are pooled, so that
// searches rarely allocate.
type workspace struct {
	table     table
	rootArena arena
	searchers [shards]searcher
	samplers  [shards]sampler
	level     []particle
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// An arena allocates the lists of nodes that are freed together.
type arena struct {
	indices []int32
	domains []domain
}

func (a *arena) reset() { a.indices, a.domains = a.indices[:0], a.domains[:0] }

func (a *arena) take(n int) []int32         { return allocate(&a.indices, n) }
func (a *arena) takeDomains(n int) []domain { return allocate(&a.domains, n) }

// release frees the last n indices taken.
func (a *arena) release(n int) { a.indices = a.indices[:len(a.indices)-n] }

// allocate takes n items from a block, and starts a larger block when it is full.
// Earlier slices keep the old block alive, so nothing is copied.
func allocate[T any](block *[]T, n int) []T {
	used := len(*block)
	if used+n > cap(*block) {
		*block, used = make([]T, 0, max(2*cap(*block), n, 256)), 0
	}
	*block = (*block)[:used+n]
	return (*block)[used : used+n : used+n]
}

// rewind frees everything taken since the snapshot earlier.
func (a *arena) rewind(earlier arena) {
	if cap(a.indices) == cap(earlier.indices) {
		a.indices = earlier.indices
	}
	if cap(a.domains) == cap(earlier.domains) {
		a.domains = earlier.domains
	}
}
