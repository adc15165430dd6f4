package layouts

import "periscope/engine"

// maxPacked is the largest group whose series fit a few words. Nearly all of a
// count's time goes on such groups.
const maxPacked = 3

// packedCumulants are the cumulants of ships a, b and c. Bit fields may borrow from each
// other in a partial sum, but a total over a board is always in range.
type packedCumulants struct {
	// low has the placements of a, b and c in 8 bits each, then the overlapping placements
	// of ab, ac and bc in 12 bits each.
	low    uint64
	triple int64
}

func pack(cumulants series) packedCumulants {
	var k [1 << maxPacked]int64
	copy(k[:], cumulants)
	return packedCumulants{uint64(k[1] | k[2]<<8 | k[4]<<16 | -k[3]<<24 | -k[5]<<36 | -k[6]<<48), k[7]}
}

// A packedSeries is a sum of up to maxTerms series of layouts.
type packedSeries struct {
	// The fields are ab<<32 | ac, bc<<32 | a, and b<<40 | c<<16 | terms.
	first, second, third uint64
}

const maxTerms = 1<<16 - 1

func (s packedSeries) plus(t packedSeries) packedSeries {
	return packedSeries{s.first + t.first, s.second + t.second, s.third + t.third}
}

func (s packedSeries) minus(t packedSeries) packedSeries {
	return packedSeries{s.first - t.first, s.second - t.second, s.third - t.third}
}

// exponential returns the series of layouts, and its term for all three ships.
func (k packedCumulants) exponential() (packedSeries, int64) {
	a, b, c := k.low&0xff, k.low>>8&0xff, k.low>>16&0xff
	ac, bc := k.low>>36&0xfff, k.low>>48
	ab := a*b - k.low>>24&0xfff
	layouts := packedSeries{ab<<32 | (a*c - ac), (b*c-bc)<<32 | a, b<<40 | c<<16 | 1}
	return layouts, int64(ab*c-a*bc-b*ac) + k.triple
}

type packedSums struct {
	byRun [1 << 12]packedSeries
	terms int
}

// slidePacked does the work of list for one crossing ship, or for none if length is 0. It slides
// the ship along each line, and updates the cumulants as cells are covered and uncovered.
// Masks such as y&15 change no value: they let the compiler drop bounds checks.
func (t *tally) slidePacked(m *meter, g *grid, length, from int) (layouts int64) {
	table, cuts, sums := &t.packed, &t.cuts, &t.narrow.byRun
	if t.narrow.terms > maxTerms-Slots {
		t.distributePacked(engine.Size{Width: engine.MaxSide, Height: engine.MaxSide})
	}
	// Pad a smaller group to three ships with dummies, which have one placement and never collide.
	base := packedCumulants{low: [...]uint64{2: 1<<8 | 1<<16, 4: 1 << 16, 8: 0}[t.subsets]}
	var runs [Slots / 2]uint16
	found := 0
	for y, line := range &g.along {
		for line != 0 {
			var start, end int
			start, end, line = nextRun(line)
			base.low += table[(end-start)&15].low
			base.triple += table[(end-start)&15].triple
			runs[found&127] = uint16(runIndex(y, start, end))
			found++
		}
	}
	var total packedSeries
	if length == 0 {
		total, layouts = base.exponential()
	}
	var (
		changes [stride]packedCumulants
		bounds  [stride]struct{ start, end uint8 }
		// Prefix sums over the placements that end before each cell. The placements
		// that cover a cell are the difference of two entries.
		seriesBefore  [stride]packedSeries
		layoutsBefore [stride]int64
	)
	for x := from / stride; x < engine.MaxSide && length > 0; x++ {
		for line := g.crossLine(x, from); line != 0; {
			var first, last int
			first, last, line = nextRun(line)
			if last-first < length {
				continue
			}
			k := base
			for y := first; y < last; y++ {
				start, end := runAround(g.along[y&15], x)
				change := cuts[(x-start)&15][(end-x-1)&15]
				changes[y&15] = change
				bounds[y&15].start, bounds[y&15].end = uint8(start), uint8(end)
				k.low += change.low
				k.triple += change.triple
				seriesBefore[y&15], layoutsBefore[y&15] = total, layouts
				if tail := y + 1 - length; tail >= first {
					s, n := k.exponential()
					total = total.plus(s)
					layouts += n
					k.low -= changes[tail&15].low
					k.triple -= changes[tail&15].triple
				}
			}
			seriesBefore[last&15], layoutsBefore[last&15] = total, layouts
			for y := first; y < last; y++ {
				after := min(y+length, last) & 15
				t.covering[(y*stride+x)&255] += layoutsBefore[after] - layoutsBefore[y&15]
				// These layouts cut the run at x, so they count for its two parts and not for the whole.
				s := seriesBefore[after].minus(seriesBefore[y&15])
				start, end := int(bounds[y&15].start), int(bounds[y&15].end)
				left, right := &sums[runIndex(y, start, x)], &sums[runIndex(y, x+1, end)]
				whole := &sums[runIndex(y, start, end)]
				*left = left.plus(s)
				*right = right.plus(s)
				*whole = whole.minus(s)
			}
		}
	}
	for _, index := range runs[:found] {
		sums[index&4095] = sums[index&4095].plus(total)
	}
	terms := int(total.third & maxTerms)
	t.narrow.terms += terms
	m.spend(terms + found)
	return layouts
}

func (t *tally) distributePacked(size engine.Size) {
	t.narrow.terms = 0
	for y := range size.Height {
		for start := range size.Width + 1 {
			for end := start; end <= size.Width; end++ {
				index := runIndex(y, start, end)
				s := t.narrow.byRun[index]
				if s.third == 0 {
					continue
				}
				t.narrow.byRun[index] = packedSeries{}
				sum := [1 << maxPacked]int64{
					int64(s.third & maxTerms), int64(uint32(s.second)), int64(s.third >> 40), int64(s.first >> 32),
					int64(s.third >> 16 & 0xffffff), int64(uint32(s.first)), int64(s.second >> 32),
				}
				t.distribute(index, sum[:])
			}
		}
	}
}
