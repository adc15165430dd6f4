package layouts

import "math/bits"

// elbowBits is the width of a lane in a word of elbow weights, which has one
// lane for each number of hits covered so that one addition sums them all. A
// lane holds the sum over one square's or one line's pairs: 70 of C(37,2).
const elbowBits = 16

// A pairTable holds what a 2x1 berth and an elbow weigh beside each pair of a
// square and a line. It sums over the pairs that avoid a few cells as the total,
// less the rows and columns that touch those cells, plus the entries that were
// taken off twice. Entries are narrow, to keep the table in the fastest cache.
type pairTable struct {
	used berthSet
	// domino is indexed last by the hits that the berth covers.
	domino [squareCount][lineCount][2]uint16
	// elbow indexes elbowWeights, whose first word is zero.
	elbow        [squareCount][lineCount]uint8
	elbowWeights [smallCells + 2]uint64
	bySquare     [squareCount]pairSums
	byLine       [lineCount]pairSums
	dominoTotal  [2]int
	elbowTotal   [4]int
}

type pairSums struct {
	domino [2]int
	elbow  uint64
}

func (s *pairSums) add(onOpen, onHit int, elbow uint64) {
	s.domino[0] += onOpen
	s.domino[1] += onHit
	s.elbow += elbow
}

func (t *pairTable) sumRows() {
	for s := range t.bySquare {
		row := &t.bySquare[s]
		if *row == (pairSums{}) {
			continue
		}
		t.used.squares |= 1 << s
		for hits, weight := range row.domino {
			t.dominoTotal[hits] += weight
		}
		for hits := range t.elbowTotal {
			t.elbowTotal[hits] += lane(row.elbow, uint(hits))
		}
	}
	for l := range t.byLine {
		if t.byLine[l] != (pairSums{}) {
			t.used.lines.add(l)
		}
	}
}

func lane(word uint64, hits uint) int { return int(uint16(word >> (elbowBits * hits % 64))) }

// lineBuffer has room for every line through three adjoining cells.
type lineBuffer [16]uint8

// touching returns the squares and lines in use that pass through any of three slots.
func (t *pairTable) touching(a, b, c int, buffer *lineBuffer) (squares uint64, lines []uint8) {
	x, y, z := &through[a], &through[b], &through[c]
	lines = buffer[:0]
	for w, used := range t.used.lines {
		for word := (x.lines[w] | y.lines[w] | z.lines[w]) & used; word != 0; word &= word - 1 {
			lines = append(lines, uint8(w*64+bits.TrailingZeros64(word)))
		}
	}
	return (x.squares | y.squares | z.squares) & t.used.squares, lines
}

func (t *pairTable) dominoWeight(a, b int, hits uint) int {
	var buffer lineBuffer
	squares, lines := t.touching(a, b, b, &buffer)
	sum := t.dominoTotal[hits]
	for _, l := range lines {
		sum -= t.byLine[l].domino[hits]
	}
	for ; squares != 0; squares &= squares - 1 {
		s := bits.TrailingZeros64(squares)
		sum -= t.bySquare[s].domino[hits]
		row := &t.domino[s]
		for _, l := range lines {
			sum += int(row[l][hits])
		}
	}
	return sum
}

func (t *pairTable) elbowWeight(a, b, c int, hits uint) int {
	sum := t.elbowTotal[hits]
	if sum == 0 {
		return 0
	}
	var buffer lineBuffer
	squares, lines := t.touching(a, b, c, &buffer)
	for _, l := range lines {
		sum -= lane(t.byLine[l].elbow, hits)
	}
	for ; squares != 0; squares &= squares - 1 {
		s := bits.TrailingZeros64(squares)
		apart, row := t.bySquare[s].elbow, &t.elbow[s]
		for _, l := range lines {
			apart -= t.elbowWeights[row[l]%uint8(len(t.elbowWeights))]
		}
		sum -= lane(apart, hits)
	}
	return sum
}
