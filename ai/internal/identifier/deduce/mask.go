package deduce

import (
	"math/bits"

	"periscope/engine"
)

const stride = 16

// A mask is an engine.CellSet as a struct, which the compiler keeps in
// registers where it would leave an array in memory. Column 15 is never on a
// board, so what a sideways shift spills there does no harm.
type mask struct{ a, b, c, d uint64 }

func maskOf(s engine.CellSet) mask { return mask{s[0], s[1], s[2], s[3]} }

func (m mask) set() engine.CellSet { return engine.CellSet{m.a, m.b, m.c, m.d} }

func (m mask) or(n mask) mask    { return mask{m.a | n.a, m.b | n.b, m.c | n.c, m.d | n.d} }
func (m mask) and(n mask) mask   { return mask{m.a & n.a, m.b & n.b, m.c & n.c, m.d & n.d} }
func (m mask) minus(n mask) mask { return mask{m.a &^ n.a, m.b &^ n.b, m.c &^ n.c, m.d &^ n.d} }
func (m mask) empty() bool       { return m.a|m.b|m.c|m.d == 0 }

// overlap is zero if the masks share no cell.
func (m mask) overlap(n mask) uint64 { return m.a&n.a | m.b&n.b | m.c&n.c | m.d&n.d }

func (m mask) len() int {
	return bits.OnesCount64(m.a) + bits.OnesCount64(m.b) + bits.OnesCount64(m.c) + bits.OnesCount64(m.d)
}

// all yields the number of each bit that is set.
func (m mask) all(yield func(int) bool) {
	for w, word := range [4]uint64{m.a, m.b, m.c, m.d} {
		for ; word != 0; word &= word - 1 {
			if !yield(w*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// forward shifts every cell n bits higher.
func (m mask) forward(n int) mask {
	for ; n >= 64; n -= 64 {
		m = mask{0, m.a, m.b, m.c}
	}
	s, r := uint(n)&63, ^uint(n)&63
	return mask{m.a << s, m.b<<s | m.a>>1>>r, m.c<<s | m.b>>1>>r, m.d<<s | m.c>>1>>r}
}

// back shifts every cell n bits lower.
func (m mask) back(n int) mask {
	for ; n >= 64; n -= 64 {
		m = mask{m.b, m.c, m.d, 0}
	}
	s, r := uint(n)&63, ^uint(n)&63
	return mask{m.a>>s | m.b<<1<<r, m.b>>s | m.c<<1<<r, m.c>>s | m.d<<1<<r, m.d >> s}
}

// halo returns the cells and all their neighbours.
func (m mask) halo() mask {
	a, b, c, d := m.a|m.a<<1|m.a>>1, m.b|m.b<<1|m.b>>1, m.c|m.c<<1|m.c>>1, m.d|m.d<<1|m.d>>1
	return mask{
		a | a<<16 | a>>16 | b<<48,
		b | b<<16 | b>>16 | c<<48 | a>>48,
		c | c<<16 | c>>16 | d<<48 | b>>48,
		d | d<<16 | d>>16 | c>>48,
	}
}

// corners returns the grid points at the cells' corners. Two ships touch exactly when they
// share one, so a fleet needs at least as many free points as its ships have in total.
func (m mask) corners() mask {
	a, b, c, d := m.a|m.a<<1, m.b|m.b<<1, m.c|m.c<<1, m.d|m.d<<1
	return mask{a | a<<16, b | b<<16 | a>>48, c | c<<16 | b>>48, d | d<<16 | c>>48}
}

func cellAt(bit int) engine.Cell { return engine.Cell{X: bit % stride, Y: bit / stride} }
