package layouts

import (
	"math/bits"
	"slices"

	"periscope/engine"
)

// The baselines count classic's board in 128 bits, with rows 11 bits apart.
const baselineStride = 11

type bits128 struct{ low, high uint64 }

func bits128Of(cells engine.CellSet) (b bits128) {
	for c := range cells.All() {
		if i := c.Y*baselineStride + c.X; i < 64 {
			b.low |= 1 << i
		} else {
			b.high |= 1 << (i - 64)
		}
	}
	return b
}

func (b bits128) and(c bits128) bits128   { return bits128{b.low & c.low, b.high & c.high} }
func (b bits128) minus(c bits128) bits128 { return bits128{b.low &^ c.low, b.high &^ c.high} }
func (b bits128) empty() bool             { return b.low|b.high == 0 }
func (b bits128) len() int                { return bits.OnesCount64(b.low) + bits.OnesCount64(b.high) }
func (b bits128) back(n int) bits128 {
	return bits128{b.low>>uint(n) | b.high<<uint(64-n), b.high >> uint(n)}
}

func (b bits128) starts(length, step int) bits128 {
	starts := b
	for i := 1; i < length; i++ {
		starts = starts.and(b.back(i * step))
	}
	return starts
}

// meeting counts the pairs of a ship in s and one in t that start shift apart.
func meeting(s, t bits128, shift int) int {
	if shift < 0 {
		s, t, shift = t, s, -shift
	}
	return s.and(t.back(shift)).len()
}

type baselinePlace struct {
	bits  bits128
	cells engine.CellSet
}

// A baseline is a slower exact counter for ships of two cells or more that may touch.
type baseline struct {
	places [MaxLength + 1][]baselinePlace
	hits   bits128
	counts Counts
}

func newBaseline(p Position) *baseline {
	b := &baseline{hits: bits128Of(p.Hits), counts: Counts{Exact: true}}
	for length := range p.Afloat.Kinds {
		for _, s := range p.Size.Ships(engine.Size{Width: length, Height: 1}) {
			if cells := s.Cells(); cells.Minus(p.Free).Empty() && !cells.Minus(p.Hits).Empty() {
				b.places[length] = append(b.places[length], baselinePlace{bits128Of(cells), cells})
			}
		}
	}
	return b
}

func (b *baseline) credit(place baselinePlace, n int) {
	for c := range place.cells.All() {
		b.counts.Covering[SlotOf(c)] += float64(n)
	}
}

// listFourShips counts a position with no hits by listing all ships but the last,
// and counting that one's places. A second pass gives the last ship its share.
// The longest and the shortest ship must each be the only one of its length.
func listFourShips(p Position) Counts {
	b, lengths := newBaseline(p), p.Afloat.Lengths()
	var shares [MaxLength + 1][2 * Slots]int
	var list func(free bits128, lengths []int, from int) int
	list = func(free bits128, lengths []int, from int) (layouts int) {
		length, rest := lengths[0], lengths[1:]
		for i := from; i < len(b.places[length]); i++ {
			place, n := b.places[length][i].bits, 0
			switch left := free.minus(place); {
			case !place.minus(free).empty():
				continue
			case len(rest) == 1:
				n = left.starts(rest[0], 1).len() + left.starts(rest[0], baselineStride).len()
			case rest[0] == length:
				n = list(left, rest, i+1)
			default:
				n = list(left, rest, 0)
			}
			shares[length][i] += n
			layouts += n
		}
		return layouts
	}
	last := lengths[len(lengths)-1]
	b.counts.Layouts = float64(list(bits128Of(p.Free), lengths, 0))
	firstPass := shares
	slices.Reverse(lengths)
	list(bits128Of(p.Free), lengths, 0)
	firstPass[last] = shares[last]
	for length, places := range b.places {
		for i, place := range places {
			b.credit(place, firstPass[length][i])
		}
	}
	return b.counts
}

// countLastPair branches on the ships that can cover a hit, lists all but two of
// the others, and counts those two in closed form. Each ship has a turn at being
// listed first, for its share. Ships of one length are counted in every order.
func countLastPair(p Position) Counts {
	b := newBaseline(p)
	b.counts.Layouts = float64(b.coverHits(bits128Of(p.Free), p.Afloat.Lengths()))
	orders := float64(p.Afloat.orders())
	b.counts.Layouts /= orders
	for slot := range b.counts.Covering {
		b.counts.Covering[slot] /= orders
	}
	return b.counts
}

func (b *baseline) coverHits(free bits128, lengths []int) (layouts int) {
	uncovered := free.and(b.hits)
	if len(lengths) == 0 && uncovered.empty() {
		return 1
	}
	hit := bits128{low: uncovered.low & -uncovered.low}
	if hit.empty() {
		hit.high = uncovered.high & -uncovered.high
	}
	for i, length := range lengths {
		rest := slices.Delete(slices.Clone(lengths), i, i+1)
		for _, place := range b.places[length] {
			n := 0
			switch {
			case !place.bits.minus(free).empty() || !hit.minus(place.bits).empty():
				continue
			case hit.empty():
				n = b.list(free.minus(place.bits), rest)
			default:
				n = b.coverHits(free.minus(place.bits), rest)
			}
			b.credit(place, n)
			if i == 0 || !hit.empty() {
				layouts += n
			}
		}
	}
	return layouts
}

func (b *baseline) list(free bits128, lengths []int) (layouts int) {
	switch len(lengths) {
	case 0:
		return 1
	case 1:
		return free.starts(lengths[0], 1).len() + free.starts(lengths[0], baselineStride).len()
	case 2:
		return pairs(free, lengths[0], lengths[1])
	}
	for _, place := range b.places[lengths[0]] {
		if place.bits.minus(free).empty() {
			layouts += b.list(free.minus(place.bits), lengths[1:])
		}
	}
	return layouts
}

// pairs is every pair of places, less those that cross or lie along each other.
func pairs(free bits128, a, b int) int {
	acrossA, downA := free.starts(a, 1), free.starts(a, baselineStride)
	acrossB, downB := free.starts(b, 1), free.starts(b, baselineStride)
	n := (acrossA.len() + downA.len()) * (acrossB.len() + downB.len())
	for i := range a {
		for j := range b {
			n -= meeting(acrossA, downB, i-j*baselineStride) + meeting(downA, acrossB, i*baselineStride-j)
		}
	}
	for shift := 1 - b; shift < a; shift++ {
		n -= meeting(acrossA, acrossB, shift) + meeting(downA, downB, shift*baselineStride)
	}
	return n
}
