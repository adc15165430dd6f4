package layouts

import "periscope/engine"

// wideSums hold a series for each run that has occurred.
type wideSums struct {
	// place is one more than a run's index in runs, or zero if it is not there.
	place  [runIndices]uint16
	runs   []int
	series []int64
}

// add adds a series to a run's sum, or with a sign of -1 subtracts it.
func (w *wideSums) add(index int, s series, sign int64) {
	if w.place[index] == 0 {
		w.runs = append(w.runs, index)
		w.series = append(w.series, make(series, len(s))...)
		w.place[index] = uint16(len(w.runs))
	}
	addTo(w.series[int(w.place[index]-1)*len(s):], s, sign)
}

func addTo(sum, s series, sign int64) {
	sum = sum[:len(s)]
	for i, n := range s {
		sum[i] += sign * n
	}
}

// slideWide is slidePacked for a group of any size.
func (t *tally) slideWide(m *meter, g *grid, length, from int) int64 {
	var buffers [4][1 << maxParallel]int64
	base, k := buffers[0][:t.subsets], buffers[1][:t.subsets]
	layouts, total := buffers[2][:t.subsets], buffers[3][:t.subsets]
	for _, line := range &g.along {
		for line != 0 {
			var start, end int
			start, end, line = nextRun(line)
			addTo(base, t.cumulants[end-start], 1)
		}
	}
	if length == 0 {
		exponential(total, base)
	}
	for x := from / stride; x < engine.MaxSide && length > 0; x++ {
		for line := g.crossLine(x, from); line != 0; {
			var first, last int
			first, last, line = nextRun(line)
			for top := first; top+length <= last; top++ {
				copy(k, base)
				for y := top; y < top+length; y++ {
					start, end := runAround(g.along[y], x)
					left, right := t.cumulants[x-start][:len(k)], t.cumulants[end-x-1][:len(k)]
					whole := t.cumulants[end-start][:len(k)]
					for i := range k {
						k[i] += left[i] + right[i] - whole[i]
					}
				}
				exponential(layouts, k)
				addTo(total, layouts, 1)
				for y := top; y < top+length; y++ {
					start, end := runAround(g.along[y], x)
					t.wide.add(runIndex(y, start, x), layouts, 1)
					t.wide.add(runIndex(y, x+1, end), layouts, 1)
					t.wide.add(runIndex(y, start, end), layouts, -1)
					t.covering[y*stride+x] += layouts[t.subsets-1]
				}
			}
		}
	}
	for y, line := range &g.along {
		for line != 0 {
			var start, end int
			start, end, line = nextRun(line)
			t.wide.add(runIndex(y, start, end), total, 1)
		}
	}
	m.spend(int(total[0]+1) * stepsPerPlace(t.subsets))
	return total[t.subsets-1]
}

// stepsPerPlace is the cost of one placement of the crossing ships, for a group
// with this many subsets.
func stepsPerPlace(subsets int) int {
	if subsets <= 1<<maxPacked {
		return 1
	}
	return 3 * subsets
}

func (t *tally) distributeWide() {
	w := t.wide
	for i, index := range w.runs {
		t.distribute(index, w.series[i*t.subsets:])
		w.place[index] = 0
	}
	w.runs, w.series = w.runs[:0], w.series[:0]
}
