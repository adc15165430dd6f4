package layouts

import "math/bits"

// overlapBits is the width of a field in a word of overlap weights. The word has
// one field for each number of hits covered, so that one addition sums them all. A
// field holds the sum over one square's or one line's pairs, at most 70 * C(37,2).
const overlapBits = 16

// A pairTable holds the weight of a 2x1 placement and of an overlap, for each pair
// of a square and a line. It sums over the pairs that avoid a few cells by
// inclusion and exclusion: the total, less the rows and columns that touch those
// cells, plus their crossings. Entries are narrow, to fit the L1 cache.
type pairTable struct {
	used placementSet
	// domino is indexed last by the hits that the placement covers.
	domino [squareCount][lineCount][2]uint16
	// overlap indexes overlapWeights, whose first word is zero.
	overlap        [squareCount][lineCount]uint8
	overlapWeights [smallCells + 2]uint64
	bySquare       [squareCount]pairSums
	byLine         [lineCount]pairSums
	dominoTotal    [2]int
	overlapTotal   [4]int
}

type pairSums struct {
	domino  [2]int
	overlap uint64
}

func (s *pairSums) add(onOpen, onHit int, overlap uint64) {
	s.domino[0] += onOpen
	s.domino[1] += onHit
	s.overlap += overlap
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
		for hits := range t.overlapTotal {
			t.overlapTotal[hits] += field(row.overlap, uint(hits))
		}
	}
	for l := range t.byLine {
		if t.byLine[l] != (pairSums{}) {
			t.used.lines.add(l)
		}
	}
}

func field(word uint64, hits uint) int { return int(uint16(word >> (overlapBits * hits % 64))) }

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

func (t *pairTable) overlapWeight(a, b, c int, hits uint) int {
	sum := t.overlapTotal[hits]
	if sum == 0 {
		return 0
	}
	var buffer lineBuffer
	squares, lines := t.touching(a, b, c, &buffer)
	for _, l := range lines {
		sum -= field(t.byLine[l].overlap, hits)
	}
	for ; squares != 0; squares &= squares - 1 {
		s := bits.TrailingZeros64(squares)
		apart, row := t.bySquare[s].overlap, &t.overlap[s]
		for _, l := range lines {
			apart -= t.overlapWeights[row[l]%uint8(len(t.overlapWeights))]
		}
		sum -= field(apart, hits)
	}
	return sum
}
