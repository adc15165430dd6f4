package layouts

import (
	"math/rand/v2"
	"slices"
	"sync"

	"periscope/ai/game"
)

// A sweep is dynamic programming over the cells in reading order: the first free cell either
// stays empty or starts a ship. Partial layouts that leave the same cells free share a node
// of a graph, so it suits many short ships on a crowded board.
type sweep struct {
	hits  mask
	nodes []node
	edges []edge
	// order lists the nodes so that every edge leads forwards.
	order []int32
	// parts lists the subsets of the fleet. For each node and subset, ways holds the
	// number of partial layouts that reach the node with those ships placed.
	parts []Fleet
	ways  []float64
	// growth is indexed by a ship's length, or by 0 for an empty cell.
	growth [MaxLength + 1]growth
}

type node struct {
	free mask
	// Its edges are edges[from:to].
	from, to int32
}

// An edge places a ship, or leaves a cell empty if ship is nil.
type edge struct {
	to   int32
	ship *ship
}

// A growth says how placing a ship of one length changes an index into parts. In each block of
// indexes, the first span still lack such a ship, and placing it adds shift to the index.
type growth struct{ block, span, shift int }

// wordsPerNode is a node's overhead, in memory and in time, as a number of entries of ways.
const wordsPerNode = 24

// sweeps reuses memory from one count to the next.
var sweeps = sync.Pool{New: func() any { return new(sweep) }}

// advance is the forward pass, which builds the nodes and their ways. It gives up once it
// would need more than limit 8-byte words.
func (s *sweep) advance(pacer game.Pacer, p Position, limit int) error {
	b := p.board()
	*s = sweep{nodes: s.nodes[:0], edges: s.edges[:0], order: s.order[:0], ways: s.ways[:0]}
	s.hits, s.parts = b.hits, p.Afloat.subfleets()
	size, shift := len(s.parts), 1
	s.growth[0] = growth{size, size, 0}
	for length := range p.Afloat.Kinds {
		span := shift * p.Afloat.Count(length)
		s.growth[length] = growth{span + shift, span, shift}
		shift += span
	}
	maxNodes := limit / (size + wordsPerNode)
	m := meter{pacer: pacer, limit: unlimited}
	var waiting [Slots + 1][]int32
	numbers := map[mask]int32{}
	reach := func(free mask) int32 {
		n, known := numbers[free]
		if !known {
			n = int32(len(s.nodes))
			numbers[free] = n
			waiting[free.first()] = append(waiting[free.first()], n)
			s.nodes = append(s.nodes, node{free: free})
			s.ways = append(s.ways, make([]float64, size)...)
		}
		return n
	}
	reach(mask{})
	s.ways[int(reach(b.free))*size] = 1
	cellsLeft := b.free.len()
	for slot := range b.free.all {
		// Give up early if each remaining cell, at half this one's nodes, would pass the limit.
		cellsLeft--
		if len(s.nodes)+len(waiting[slot])*cellsLeft/2 > maxNodes {
			return errOverBudget
		}
		choices := b.starting(p.Afloat, slot)
		for _, n := range waiting[slot] {
			free := s.nodes[n].free
			delete(numbers, free)
			s.nodes[n].from = int32(len(s.edges))
			for _, ship := range choices {
				switch {
				case ship == nil:
					s.follow(n, edge{to: reach(free.minus(ships[1][across][slot].cells))})
				case ship.cells.within(free) && s.lacks(n, ship.length):
					s.follow(n, edge{reach(b.after(free, ship)), ship})
				}
			}
			s.nodes[n].to = int32(len(s.edges))
			if len(s.nodes) > maxNodes {
				return errOverBudget
			}
			if !m.spend(size/2 + wordsPerNode) {
				return m.err
			}
		}
		s.order = append(s.order, waiting[slot]...)
	}
	return nil
}

// starting lists the ships that may start at a slot, and nil if it may be empty.
func (b *board) starting(fleet Fleet, slot int) (choices []*ship) {
	if !ships[1][across][slot].cells.meets(b.hits) {
		choices = append(choices, nil)
	}
	for length := range fleet.Kinds {
		for direction := range ships[length] {
			if s := &ships[length][direction][slot]; b.allows(b.free, s) {
				choices = append(choices, s)
			}
		}
	}
	return choices
}

func (s *sweep) waysAt(n int32) []float64 { return s.ways[int(n)*len(s.parts):][:len(s.parts)] }

func (s *sweep) growthOf(e edge) growth {
	if e.ship == nil {
		return s.growth[0]
	}
	return s.growth[e.ship.length]
}

// lacks reports whether some partial layout at a node has yet to place a ship of this length.
func (s *sweep) lacks(n int32, length int) bool {
	g, ways := s.growth[length], s.waysAt(n)
	for block := 0; block < len(ways); block += g.block {
		for _, w := range ways[block : block+g.span] {
			if w != 0 {
				return true
			}
		}
	}
	return false
}

func (s *sweep) follow(n int32, e edge) {
	s.edges = append(s.edges, e)
	g := s.growthOf(e)
	before, after := s.waysAt(n), s.waysAt(e.to)
	for block := 0; block < len(before); block += g.block {
		to := after[block+g.shift:][:g.span]
		for i, w := range before[block:][:g.span] {
			to[i] += w
		}
	}
}

// complete is the backward pass. It replaces each node's ways with the number of ways to
// finish from there, and fills in counts.
func (s *sweep) complete(pacer game.Pacer, counts *Counts) error {
	end := s.waysAt(0)
	*counts = Counts{Layouts: end[len(end)-1], Exact: true}
	clear(end)
	end[len(end)-1] = 1
	m := meter{pacer: pacer, limit: unlimited}
	finishes := make([]float64, len(s.parts))
	for _, n := range slices.Backward(s.order) {
		clear(finishes)
		ways := s.waysAt(n)
		for _, e := range s.edges[s.nodes[n].from:s.nodes[n].to] {
			g, after := s.growthOf(e), s.waysAt(e.to)
			layouts := 0.0
			for block := 0; block < len(ways); block += g.block {
				before, sum := ways[block:][:g.span], finishes[block:][:g.span]
				for i, w := range after[block+g.shift:][:g.span] {
					sum[i] += w
					layouts += float64(before[i] * w)
				}
			}
			if e.ship != nil {
				counts.add(e.ship, s.hits, layouts)
			}
		}
		copy(ways, finishes)
		if !m.spend(len(ways)/2 + wordsPerNode) {
			return m.err
		}
	}
	return nil
}

// draw returns a uniformly random layout. The sweep must be complete, and have a layout.
func (s *sweep) draw(rng *rand.Rand) (layout []*ship) {
	for n, part := s.order[0], 0; n != 0; {
		rest := rng.Float64() * s.waysAt(n)[part]
		var chosen edge
		for _, e := range s.edges[s.nodes[n].from:s.nodes[n].to] {
			g := s.growthOf(e)
			if part%g.block >= g.span || s.waysAt(e.to)[part+g.shift] == 0 {
				continue
			}
			chosen = e
			rest -= s.waysAt(e.to)[part+g.shift]
			if rest < 0 {
				break
			}
		}
		n = chosen.to
		part += s.growthOf(chosen).shift
		if chosen.ship != nil {
			layout = append(layout, chosen.ship)
		}
	}
	return layout
}

func (s *sweep) count(pacer game.Pacer, p Position, limit int, counts *Counts) error {
	if err := s.advance(pacer, p, limit); err != nil {
		return err
	}
	return s.complete(pacer, counts)
}

func countBySweep(pacer game.Pacer, p Position, limit int, counts *Counts) error {
	s := sweeps.Get().(*sweep)
	defer sweeps.Put(s)
	return s.count(pacer, p, limit, counts)
}
