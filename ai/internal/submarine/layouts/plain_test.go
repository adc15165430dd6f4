package layouts

// The plain counters that Count must agree with, slowest first.

// listAll lists every layout, 1x1 ships included.
func listAll(p Position) Counts {
	var counts Counts
	eachLargerPlacement(p, func(larger Bits) {
		for first := range (Board &^ p.Misses &^ larger).All() {
			for second := range (Board &^ p.Misses &^ larger & (1<<first - 1)).All() {
				singles := Bits(1<<first | 1<<second)
				if p.Hits&^(larger|singles) == 0 {
					counts.Layouts++
					counts.BySinglesHit[(singles&p.Hits).Len()]++
					addTo(&counts.Covering, larger|singles, 1)
				}
			}
		}
	})
	return counts
}

func eachLargerPlacement(p Position, visit func(Bits)) {
	dominoes := avoiding(Dominoes, p.Misses)
	eachPair(p, func(square, line Bits) {
		for i, first := range dominoes {
			if first&(square|line) != 0 {
				continue
			}
			for _, second := range dominoes[:i] {
				if second&(square|line|first) == 0 {
					visit(square | line | first | second)
				}
			}
		}
	})
}

func eachPair(p Position, visit func(square, line Bits)) {
	lines := avoiding(Lines, p.Misses)
	for _, square := range avoiding(Squares, p.Misses) {
		for _, line := range lines {
			if square&line == 0 {
				visit(square, line)
			}
		}
	}
}

func avoiding(placements []Bits, misses Bits) []Bits {
	var kept []Bits
	for _, placement := range placements {
		if placement&misses == 0 {
			kept = append(kept, placement)
		}
	}
	return kept
}

func addTo(sums *[Slots]uint32, cells Bits, n uint32) {
	for slot := range cells.All() {
		sums[slot] += n
	}
}

// singlesTally finishes placements of the larger ships with the 1x1 ships.
type singlesTally struct {
	// placements and covering are indexed by the hits left to the 1x1 ships.
	placements [3]uint32
	covering   [3][Slots]uint32
}

func (s *singlesTally) counts(p Position) Counts {
	var counts Counts
	for u, n := range s.placements {
		free := uint32((Board &^ p.Misses).Len() - 11 - u)
		ways := [3]uint32{free * (free - 1) / 2, free, 1}[u]
		waysThroughCell := [3]uint32{free - 1, 1, 0}[u]
		counts.BySinglesHit[u] = n * ways
		counts.Layouts += n * ways
		addTo(&counts.Covering, p.Hits, n*ways)
		for slot := range p.Open().All() {
			counts.Covering[slot] += s.covering[u][slot]*ways + (n-s.covering[u][slot])*waysThroughCell
		}
	}
	return counts
}

// listLargerShips lists the placements of the four larger ships.
func listLargerShips(p Position) Counts {
	var tally singlesTally
	eachLargerPlacement(p, func(larger Bits) {
		if u := (p.Hits &^ larger).Len(); u <= 2 {
			tally.placements[u]++
			addTo(&tally.covering[u], larger, 1)
		}
	})
	return tally.counts(p)
}

// loopOverThreeShips lists the square, the line and the first 2x1, and counts
// the second 2x1 with shifts. That meets each placement twice, once with each
// 2x1 first.
func loopOverThreeShips(p Position) Counts {
	var tally singlesTally
	dominoes := avoiding(Dominoes, p.Misses)
	byFirst := make([][3]uint32, len(dominoes))
	eachPair(p, func(square, line Bits) {
		var found [3]uint32
		for i, first := range dominoes {
			taken := square | line | first
			hits, open := p.Hits&^taken, p.Open()&^taken
			if first&(square|line) != 0 || hits.Len() > 4 {
				continue
			}
			none, both := dominoesWithin(open), dominoesWithin(hits)
			for k, n := range [...]int{none, dominoesWithin(hits|open) - none - both, both} {
				if u := hits.Len() - k; u >= 0 && u <= 2 {
					found[u] += uint32(n)
					byFirst[i][u] += uint32(n)
				}
			}
		}
		for u, n := range found {
			if n > 0 {
				tally.placements[u] += n / 2
				addTo(&tally.covering[u], square|line, n/2)
			}
		}
	})
	for i, first := range dominoes {
		for u, n := range byFirst[i] {
			addTo(&tally.covering[u], first, n)
		}
	}
	return tally.counts(p)
}
