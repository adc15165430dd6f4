package layouts

import (
	"math/bits"

	"periscope/engine"
)

const (
	// stride is the distance between rows. No board has a column 15, so a horizontal
	// shift never carries a cell into the next row.
	stride = 16
	// Slots is the length of an array that is indexed by cell.
	Slots = stride * stride
)

// SlotOf returns the index of a cell in such an array.
func SlotOf(c engine.Cell) int { return c.Y*stride + c.X }

func cellAt(slot int) engine.Cell { return engine.Cell{X: slot % stride, Y: slot / stride} }

// A mask is an engine.CellSet as a struct, which Go keeps in registers.
type mask struct{ a, b, c, d uint64 }

func maskOf(s engine.CellSet) mask { return mask{s[0], s[1], s[2], s[3]} }

func (m mask) cells() engine.CellSet { return engine.CellSet{m.a, m.b, m.c, m.d} }
func (m mask) or(n mask) mask        { return mask{m.a | n.a, m.b | n.b, m.c | n.c, m.d | n.d} }
func (m mask) and(n mask) mask       { return mask{m.a & n.a, m.b & n.b, m.c & n.c, m.d & n.d} }
func (m mask) minus(n mask) mask     { return mask{m.a &^ n.a, m.b &^ n.b, m.c &^ n.c, m.d &^ n.d} }
func (m mask) empty() bool           { return m.a|m.b|m.c|m.d == 0 }
func (m mask) within(n mask) bool    { return m.a&^n.a|m.b&^n.b|m.c&^n.c|m.d&^n.d == 0 }
func (m mask) meets(n mask) bool     { return m.a&n.a|m.b&n.b|m.c&n.c|m.d&n.d != 0 }

// right, left, below and above each shift every cell by one.
func (m mask) right() mask { return mask{m.a << 1, m.b << 1, m.c << 1, m.d << 1} }
func (m mask) left() mask  { return mask{m.a >> 1, m.b >> 1, m.c >> 1, m.d >> 1} }

func (m mask) below() mask {
	return mask{m.a << 16, m.b<<16 | m.a>>48, m.c<<16 | m.b>>48, m.d<<16 | m.c>>48}
}

func (m mask) above() mask {
	return mask{m.a>>16 | m.b<<48, m.b>>16 | m.c<<48, m.c>>16 | m.d<<48, m.d >> 16}
}

func (m mask) len() int {
	return bits.OnesCount64(m.a) + bits.OnesCount64(m.b) + bits.OnesCount64(m.c) + bits.OnesCount64(m.d)
}

// first returns the lowest slot, or Slots if there is none.
func (m mask) first() int {
	switch {
	case m.a != 0:
		return bits.TrailingZeros64(m.a)
	case m.b != 0:
		return 64 + bits.TrailingZeros64(m.b)
	case m.c != 0:
		return 128 + bits.TrailingZeros64(m.c)
	}
	return 192 + bits.TrailingZeros64(m.d)
}

// nth returns the nth slot, counting from 0. It is branch-free, because samples pass
// a random n, which defeats branch prediction.
func (m mask) nth(n int) int {
	words := m.cells()
	var before [4]int
	before[1] = bits.OnesCount64(m.a)
	before[2] = before[1] + bits.OnesCount64(m.b)
	before[3] = before[2] + bits.OnesCount64(m.c)
	i := (3 + (n-before[1])>>63 + (n-before[2])>>63 + (n-before[3])>>63) & 3
	word, slot := words[i], 64*i
	n -= before[i]
	for half := 32; half > 0; half >>= 1 {
		ones := bits.OnesCount64(word >> (slot & 63) & (1<<half - 1))
		beyond := (ones - 1 - n) >> 63
		n -= ones & beyond
		slot += half & beyond
	}
	return slot
}

func (m mask) all(yield func(slot int) bool) {
	for i, word := range m.cells() {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// starts returns the first cell of every placement of one length within m.
// A one-cell ship counts as horizontal.
func (m mask) starts(length int) (across, down mask) {
	if length == 1 {
		return m, mask{}
	}
	across, down = m, m
	for range length - 1 {
		across, down = across.and(across.left()), down.and(down.above())
	}
	return across, down
}

// places counts the placements of one length within m.
func (m mask) places(length int) int {
	across, down := m.starts(length)
	return across.len() + down.len()
}

// transposed exchanges rows and columns.
func (m mask) transposed() mask {
	// Exchange the two off-diagonal blocks of every square of side 2, 4, 8 and 16.
	inWord := func(w uint64) uint64 {
		t := (w ^ w>>15) & 0x0000aaaa0000aaaa
		w ^= t | t<<15
		t = (w ^ w>>30) & 0x00000000cccccccc
		return w ^ (t | t<<30)
	}
	between := func(upper, lower, blocks uint64, side uint) (uint64, uint64) {
		t := (upper>>side ^ lower) & blocks
		return upper ^ t<<side, lower ^ t
	}
	a, b := between(inWord(m.a), inWord(m.b), 0x0f0f0f0f0f0f0f0f, 4)
	c, d := between(inWord(m.c), inWord(m.d), 0x0f0f0f0f0f0f0f0f, 4)
	a, c = between(a, c, 0x00ff00ff00ff00ff, 8)
	b, d = between(b, d, 0x00ff00ff00ff00ff, 8)
	return mask{a, b, c, d}
}

// rows returns each row, with cell x as bit x.
func (m mask) rows() (rows [stride]uint16) {
	for i, word := range m.cells() {
		row := rows[4*i:]
		row[0], row[1], row[2], row[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
	}
	return rows
}

// Beside returns the cells that share an edge with any of these. Some may be off
// the board.
func Beside(cells engine.CellSet) engine.CellSet {
	m := maskOf(cells)
	return m.left().or(m.right()).or(m.above()).or(m.below()).cells()
}
