package layouts

import (
	"math/bits"
	"sync"

	"periscope/engine/submarine"
)

const (
	// bookShots bounds the positions worth keeping: later ones seldom recur,
	// and are quick to count.
	bookShots = 14
	// bookBits sizes the book: 16,384 pages, a little over 4 MB when full.
	bookBits = 14
)

// A book remembers the counts of early positions, each of which stands for its
// turns and flips too. A position has one page, and takes it from any other.
type book [1 << bookBits]struct {
	sync.Mutex
	position Position
	counts   Counts
}

var sharedBook book

// Recall returns what Count does, from a bounded book where it can.
func Recall(p Position) Counts { return sharedBook.recall(p) }

func (b *book) recall(p Position) Counts {
	if p.Shots() > bookShots {
		return Count(p)
	}
	key, symmetry := p.canonical()
	const golden = 0x9e3779b97f4a7c15
	page := &b[(bits.RotateLeft64(uint64(key.Hits)*golden, 29)^uint64(key.Misses))*golden>>(64-bookBits)]
	page.Lock()
	known, found := page.counts, page.position == key
	page.Unlock()
	if !found || known.Layouts == 0 {
		known = Count(key)
		page.Lock()
		page.position, page.counts = key, known
		page.Unlock()
	}
	counts := known
	for slot, image := range &images[symmetry] {
		counts.Covering[slot] = known.Covering[image]
	}
	return counts
}

// Symmetries counts the turns and flips of the board.
const Symmetries = 8

// images maps each slot through each of the board's eight symmetries. The spare
// column stays where it is.
var images = func() (all [Symmetries][Slots]uint8) {
	for symmetry := range all {
		for slot := range Slots {
			c := CellAt(slot)
			if Board.Has(slot) {
				if symmetry&1 != 0 {
					c.X = submarine.Side - 1 - c.X
				}
				if symmetry&2 != 0 {
					c.Y = submarine.Side - 1 - c.Y
				}
				if symmetry&4 != 0 {
					c.X, c.Y = c.Y, c.X
				}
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
