package packing

import (
	"math/bits"
	"slices"

	"periscope/engine"
)

// An outcome is what a search has shown.
type outcome uint8

const (
	undecided outcome = iota
	fits
	impossible
)

// beamWidths are tried in order, from the cheapest to the most thorough.
var beamWidths = []int{2, 16, 128, 1024, 8192}

// The cost of each kind of work, in steps. Trying a placement costs one.
const (
	stepsPerState  = 40
	stepsPerSearch = 1000
)

// A state is a packing of the grid up to its first free cell.
type state struct {
	free engine.CellSet
	// left holds each group's copies still to place, in its own bit field.
	left uint64
	// needed is the area of those copies, and difficulty how hard they are to fit.
	needed, difficulty int32
	last               *link
}

// A link is one ship of a packing, in a list that states share.
type link struct {
	group     int
	placement *placement
	previous  *link
}

// A beamSearch fills the grid in reading order: each free cell starts a footprint
// or is left empty. At each cell it keeps only the best states. If it never
// dropped one, it was exhaustive, and its failure is a proof.
type beamSearch struct {
	fleet
	width int
	// tieBreaker seeds the order of states that rank equally.
	tieBreaker uint64
	budget     *budget
	fields     []field
	queues     [stride * stride][]state
	spare      [][]state
	keys       []uint64
	dropped    bool
}

// A field is a group's bit field in state.left.
type field struct {
	one, mask  uint64
	difficulty int32
}

func (f fleet) beamSearch(width int, tieBreaker uint64, b *budget) ([]ship, outcome) {
	s := &beamSearch{fleet: f, width: width, tieBreaker: tieBreaker, budget: b}
	start := state{free: paddedGrid(f.size).Cells()}
	usedBits := 0
	for _, g := range f.groups {
		n := bits.Len(uint(g.copies))
		fd := field{1 << usedBits, (1<<n - 1) << usedBits, g.difficulty()}
		s.fields = append(s.fields, fd)
		usedBits += n
		start.left += uint64(g.copies) * fd.one
		start.needed += int32(g.copies * g.area)
		start.difficulty += int32(g.copies) * fd.difficulty
	}
	b.steps -= stepsPerSearch
	s.enqueue(start)
	for bit := range s.queues {
		if len(s.queues[bit]) == 0 {
			continue
		}
		if b.spent() {
			return nil, undecided
		}
		for _, i := range s.best(s.queues[bit]) {
			if last := s.extend(&s.queues[bit][i], bit); last != nil {
				return last.ships(), fits
			}
		}
		s.spare = append(s.spare, s.queues[bit][:0])
		s.queues[bit] = nil
	}
	if s.dropped {
		return nil, undecided
	}
	return nil, impossible
}

// spareCellValue is a spare cell's value in units of difficulty.
const spareCellValue = 16

// difficulty estimates the waste that placing a copy will cause. Without it, the
// search would use up the easy shapes first.
func (g *group) difficulty() int32 {
	gaps := paddedGrid(g.orientations[0].Size()).Area() - g.area
	return int32(gaps*4 + g.area*g.area/8)
}

// extend queues p's successors, or returns the link that completes the fleet.
func (s *beamSearch) extend(p *state, bit int) *link {
	for i, g := range s.groups {
		fd := s.fields[i]
		if p.left&fd.mask == 0 {
			continue
		}
		placements := g.placements[g.from[bit]:g.from[bit+1]]
		s.budget.steps -= 1 + len(placements)
		for j := range placements {
			if !placements[j].footprint.Minus(p.free).Empty() {
				continue
			}
			last := &link{i, &placements[j], p.last}
			if p.left == fd.one {
				return last
			}
			s.enqueue(state{
				free: p.free.Minus(placements[j].footprint), left: p.left - fd.one,
				needed: p.needed - int32(g.area), difficulty: p.difficulty - fd.difficulty, last: last,
			})
		}
	}
	wasted := *p
	wasted.free[bit/64] &^= 1 << (bit % 64)
	s.enqueue(wasted)
	return nil
}

// enqueue queues p at its first free cell, unless it has too little room left.
func (s *beamSearch) enqueue(p state) {
	s.budget.steps -= stepsPerState
	p.free = usable(p.free)
	if p.free.Len() < int(p.needed) {
		return
	}
	queue := &s.queues[firstBit(p.free)]
	if n := len(s.spare); *queue == nil && n > 0 {
		*queue, s.spare = s.spare[n-1], s.spare[:n-1]
	}
	*queue = append(*queue, p)
}

// usable drops the cells that lie in no free 2x2 block. No footprint can cover them.
func usable(free engine.CellSet) engine.CellSet {
	const lastColumn = 0x8000_8000_8000_8000
	var corners engine.CellSet
	var below uint64
	for i := len(free) - 1; i >= 0; i-- {
		pairs := free[i] & (free[i] >> 1) &^ lastColumn
		corners[i] = pairs & (pairs>>stride | below<<(64-stride))
		below = pairs
	}
	return footprint(corners)
}

// best returns the indexes of up to width distinct states, best first.
func (s *beamSearch) best(queue []state) []uint64 {
	// A key is a rank, a hash that sorts equal states together, and an index.
	const hashBits, indexBits = 22, 26
	keys := s.keys[:0]
	for i := range queue {
		p := &queue[i]
		rank := (stride*stride-p.free.Len()+int(p.needed))*spareCellValue + int(p.difficulty)
		hash := mix(s.tieBreaker, p.left)
		for _, word := range p.free {
			hash = mix(hash, word)
		}
		keys = append(keys, uint64(rank)<<(hashBits+indexBits)|hash>>(64-hashBits)<<indexBits|uint64(i))
	}
	slices.Sort(keys)
	s.keys = keys
	kept := keys[:0]
	var previous *state
	for _, key := range keys {
		i := key & (1<<indexBits - 1)
		if previous != nil && previous.left == queue[i].left && previous.free == queue[i].free {
			continue
		}
		if len(kept) == s.width {
			s.dropped = true
			break
		}
		kept = append(kept, i)
		previous = &queue[i]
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
		ships = append(ships, ship{l.group, *l.placement})
	}
	return ships
}
