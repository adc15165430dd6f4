package packing

import (
	"math/bits"
	"slices"

	"periscope/engine"
)

// A verdict is what a search has shown.
type verdict uint8

const (
	undecided verdict = iota
	fits
	impossible
)

// widths are the sweeps to try, from the cheapest to the most thorough.
var widths = []int{2, 16, 128, 1024, 8192}

// What each kind of work takes from a budget, beside one step for a spot tried.
const (
	stepsPerPartial = 40
	stepsPerSweep   = 1000
)

// A partial is a packing of the floor up to its first free cell.
type partial struct {
	free engine.CellSet
	// left holds each group's copies still to place, in its own bit field.
	left uint64
	// needed is the area of those copies, and trouble how hard they are to fit.
	needed, trouble int32
	last            *link
}

type link struct {
	group    int
	spot     *spot
	previous *link
}

// A sweep fills the floor in reading order: each free cell starts a footprint
// or is wasted. At each cell it keeps only the most promising partials. If it
// never had to drop one, it has tried everything, and its failure is a proof.
type sweep struct {
	fleet
	width int
	// salt breaks ties between partials.
	salt    uint64
	budget  *budget
	fields  []field
	waiting [stride * stride][]partial
	spare   [][]partial
	keys    []uint64
	dropped bool
}

// A field is a group's part of a partial.
type field struct {
	one, mask uint64
	trouble   int32
}

func (f fleet) sweep(width int, salt uint64, b *budget) ([]ship, verdict) {
	s := &sweep{fleet: f, width: width, salt: salt, budget: b}
	start, used := partial{free: floorOf(f.size).Cells()}, 0
	for _, g := range f.groups {
		n := bits.Len(uint(g.copies))
		fd := field{1 << used, (1<<n - 1) << used, g.trouble()}
		s.fields, used = append(s.fields, fd), used+n
		start.left += uint64(g.copies) * fd.one
		start.needed += int32(g.copies * g.area)
		start.trouble += int32(g.copies) * fd.trouble
	}
	b.steps -= stepsPerSweep
	s.offer(start)
	for bit := range s.waiting {
		if len(s.waiting[bit]) == 0 {
			continue
		}
		if b.spent() {
			return nil, undecided
		}
		for _, i := range s.best(s.waiting[bit]) {
			if last := s.extend(&s.waiting[bit][i], bit); last != nil {
				return last.ships(), fits
			}
		}
		s.spare, s.waiting[bit] = append(s.spare, s.waiting[bit][:0]), nil
	}
	if s.dropped {
		return nil, undecided
	}
	return nil, impossible
}

// cellWorth is a spare cell's value in the units of trouble.
const cellWorth = 16

// trouble estimates the waste that placing a copy will cause. Without it, a
// sweep would use up the easy shapes first.
func (g *group) trouble() int32 {
	gaps := floorOf(g.ways[0].Size()).Area() - g.area
	return int32(gaps*4 + g.area*g.area/8)
}

// extend offers p's successors, or returns the link that completes the fleet.
func (s *sweep) extend(p *partial, bit int) *link {
	for i, g := range s.groups {
		fd := s.fields[i]
		if p.left&fd.mask == 0 {
			continue
		}
		spots := g.spots[g.from[bit]:g.from[bit+1]]
		s.budget.steps -= 1 + len(spots)
		for j := range spots {
			if !spots[j].footprint.Minus(p.free).Empty() {
				continue
			}
			last := &link{i, &spots[j], p.last}
			if p.left == fd.one {
				return last
			}
			s.offer(partial{p.free.Minus(spots[j].footprint), p.left - fd.one, p.needed - int32(g.area), p.trouble - fd.trouble, last})
		}
	}
	wasted := *p
	wasted.free[bit/64] &^= 1 << (bit % 64)
	s.offer(wasted)
	return nil
}

// offer queues p at its first free cell, unless it has too little room left.
func (s *sweep) offer(p partial) {
	s.budget.steps -= stepsPerPartial
	p.free = usable(p.free)
	if p.free.Len() < int(p.needed) {
		return
	}
	queue := &s.waiting[firstBit(p.free)]
	if n := len(s.spare); *queue == nil && n > 0 {
		*queue, s.spare = s.spare[n-1], s.spare[:n-1]
	}
	*queue = append(*queue, p)
}

// usable drops the cells that lie in no free 2x2 block, as every cell of a
// footprint does.
func usable(free engine.CellSet) engine.CellSet {
	const lastColumn = 0x8000_8000_8000_8000
	var (
		corners engine.CellSet
		below   uint64
	)
	for i := len(free) - 1; i >= 0; i-- {
		pairs := free[i] & (free[i] >> 1) &^ lastColumn
		corners[i], below = pairs&(pairs>>stride|below<<(64-stride)), pairs
	}
	return footprint(corners)
}

// best returns the indexes of up to width distinct partials, best first.
func (s *sweep) best(queue []partial) []uint64 {
	// A key is a rank, a hash that brings equal partials together, and an index.
	const hashBits, indexBits = 22, 26
	keys := s.keys[:0]
	for i := range queue {
		p := &queue[i]
		rank := (stride*stride-p.free.Len()+int(p.needed))*cellWorth + int(p.trouble)
		hash := mix(s.salt, p.left)
		for _, word := range p.free {
			hash = mix(hash, word)
		}
		keys = append(keys, uint64(rank)<<(hashBits+indexBits)|hash>>(64-hashBits)<<indexBits|uint64(i))
	}
	slices.Sort(keys)
	s.keys = keys
	kept := keys[:0]
	var previous *partial
	for _, key := range keys {
		i := key & (1<<indexBits - 1)
		if previous != nil && previous.left == queue[i].left && previous.free == queue[i].free {
			continue
		}
		if len(kept) == s.width {
			s.dropped = true
			break
		}
		kept, previous = append(kept, i), &queue[i]
	}
	return kept
}

func mix(hash, word uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(hash^word^odd, odd)
	return high ^ low
}

func (l *link) ships() (ships []ship) {
	for ; l != nil; l = l.previous {
		ships = append(ships, ship{l.group, *l.spot})
	}
	return ships
}
