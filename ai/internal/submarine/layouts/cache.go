package layouts

import (
	"math/bits"
	"sync"

	"periscope/engine"
	"periscope/engine/submarine"
)

const (
	// maxCachedShots bounds the positions worth caching: later ones seldom recur,
	// and are quick to count.
	maxCachedShots = 14
	// cacheBits sizes the cache: 16,384 entries, a little over 4 MB when full.
	cacheBits = 14
)

// A cache holds the counts of early positions, one entry for all of a position's
// symmetric images. It is direct-mapped: a new position evicts the old one.
type cache []struct {
	sync.Mutex
	position Position
	counts   Counts
}

func newCache() cache { return make(cache, 1<<cacheBits) }

// sharedCache is on the heap, so that its size makes the garbage collector run less often.
var sharedCache = newCache()

// CachedCount is Count with a cache. The result is the same whether or not it was cached.
func CachedCount(p Position) Counts { return sharedCache.count(p) }

func (b cache) count(p Position) Counts {
	if p.Shots() > maxCachedShots {
		return Count(p)
	}
	key, symmetry := p.canonical()
	const golden = 0x9e3779b97f4a7c15
	hash := (bits.RotateLeft64(uint64(key.Hits)*golden, 29) ^ uint64(key.Misses)) * golden
	entry := &b[hash>>(64-cacheBits)]
	entry.Lock()
	known, found := entry.counts, entry.position == key
	entry.Unlock()
	if !found || known.Layouts == 0 {
		known = Count(key)
		entry.Lock()
		entry.position, entry.counts = key, known
		entry.Unlock()
	}
	counts := known
	for slot, image := range &images[symmetry] {
		counts.Covering[slot] = known.Covering[image]
	}
	return counts
}

// Symmetries is the number of rotations and reflections of the board.
const Symmetries = int(engine.Transforms)

// images maps each slot through each of the board's eight symmetries. The spare
// column stays where it is.
var images = func() (all [Symmetries][Slots]uint8) {
	for symmetry := range all {
		for slot := range Slots {
			c := CellAt(slot)
			if Board.Has(slot) {
				c = engine.Transform(symmetry).Cell(c, submarine.Rules{}.Size())
			}
			all[symmetry][slot] = uint8(SlotOf(c))
		}
	}
	return all
}()

// Image returns where a symmetry takes a slot.
func Image(slot, symmetry int) int { return int(images[symmetry][slot]) }

// Image returns where a symmetry takes a set of cells.
func (b Bits) Image(symmetry int) Bits {
	var image Bits
	for slot := range b.All() {
		image |= 1 << images[symmetry][slot]
	}
	return image
}

// canonical returns the least of p's images, and the symmetry that gives it.
func (p Position) canonical() (least Position, symmetry int) {
	least = p
	for s := 1; s < len(images); s++ {
		q := Position{p.Hits.Image(s), p.Misses.Image(s)}
		if q.Hits < least.Hits || q.Hits == least.Hits && q.Misses < least.Misses {
			least, symmetry = q, s
		}
	}
	return least, symmetry
}
