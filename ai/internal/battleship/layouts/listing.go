package layouts

import (
	"sync"

	"periscope/ai/game"
)

// A listing counts by trying each ship that can cover a hit, until all hits are covered,
// and then counting the other ships on the cells that remain.
type listing struct {
	meter
	board
	covering [Slots]int64
	unhit    [MaxLength + 1]int64
	// dryRun makes it estimate the steps that the count would take, without counting.
	dryRun bool
	// splits and tallies are filled on demand.
	splits  map[Fleet][]split
	tallies map[split]*tally
}

// A split chooses the ships that lie in one direction. They are at least half of the
// fleet, and are counted by runs. The ships that cross them are enumerated.
type split struct {
	parallel  Fleet
	direction int
	tally     *tally
}

// stepsPerBranch is the cost of preparing one split, or one state of a search.
const stepsPerBranch = 40

// stepsPerHit is the cost of finding the ships that can cover a hit.
func stepsPerHit(fleet Fleet) int { return 10 + 2*fleet.Cells() }

// countByListing gives up at once if the count would take more than limit steps.
func countByListing(pacer game.Pacer, p Position, limit int, counts *Counts) error {
	l := &listing{meter: meter{pacer: pacer, limit: limit}, board: p.board(), splits: map[Fleet][]split{}}
	fleet, singles := p.Afloat, 0
	if p.Touching {
		singles = fleet.Count(1)
		fleet -= Fleet(singles) * one(1)
	}
	if limit < unlimited {
		l.dryRun = true
		l.coverHits(l.free, fleet)
		if l.err != nil {
			return l.err
		}
		l = &listing{meter: meter{pacer: pacer, limit: unlimited}, board: l.board, splits: l.splits}
	}
	l.tallies = map[split]*tally{}
	layouts := l.coverHits(l.free, fleet)
	if l.err != nil {
		return l.err
	}
	for s, t := range l.tallies {
		t.finish(&l.covering, s.direction, p.Size)
		if t.narrow != nil {
			packedTallies.Put(t)
		} else {
			wideTallies.Put(t)
		}
	}
	// One-cell ships that may touch take any of the cells that the others leave.
	spare := l.free.len() - fleet.Cells()
	anywhere, onCell := choose(spare, singles), choose(spare-1, singles-1)
	*counts = Counts{Layouts: float64(layouts) * anywhere, Exact: true}
	l.unhit[1] += layouts * int64(singles)
	for length, n := range l.unhit {
		counts.Unhit[length] = float64(n) * anywhere
	}
	for slot := range l.free.all {
		// The conversions prevent a fused multiply-add, which would round differently on some machines.
		byLonger := float64(float64(l.covering[slot]) * anywhere)
		bySingle := float64(float64(layouts-l.covering[slot]) * onCell)
		counts.Covering[slot] = byLonger + bySingle
	}
	return nil
}

// choose is the binomial coefficient.
func choose(n, k int) float64 {
	if k < 0 || k > n {
		return 0
	}
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

func (l *listing) coverHits(free mask, fleet Fleet) (layouts int64) {
	uncovered := free.and(l.hits)
	switch hits := uncovered.len(); {
	case hits == 0:
		layouts = l.place(free, fleet)
		for length := range fleet.Kinds {
			l.unhit[length] += layouts * int64(fleet.Count(length))
		}
		return layouts
	case hits > fleet.Cells()-fleet.Len() || !l.spend(stepsPerHit(fleet)):
		// Each ship afloat has a cell that is not hit.
		return 0
	}
	var buffer [maxOver]*ship
	for _, s := range l.over(buffer[:0], free, fleet, uncovered.first()) {
		n := l.coverHits(l.after(free, s), fleet.Without(s.length))
		addToCells(&l.covering, s, n)
		layouts += n
	}
	return layouts
}

// place counts a fleet's layouts on free cells that include no hit.
func (l *listing) place(free mask, fleet Fleet) int64 {
	switch {
	case fleet == 0:
		return 1
	case l.touching && fleet.Len() > 1:
		return l.placeTouching(free, fleet)
	case l.dryRun:
		steps := 1.0
		for length := range fleet.Kinds {
			steps *= choose(free.places(length), fleet.Count(length))
		}
		l.spend(int(min(steps, 1e15)) + stepsPerBranch)
		return 0
	}
	return l.placeEach(free, fleet, -1)
}

// placeEach enumerates every layout. The longest ship's placement must have a number above
// previous, so that two ships of one length are not counted in both orders.
func (l *listing) placeEach(free mask, fleet Fleet, previous int) (layouts int64) {
	length := fleet.Longest()
	rest := fleet.Without(length)
	first, second := free.starts(length)
	if !l.spend(2*first.len() + 2) {
		return 0
	}
	for direction, starts := range [...]mask{first, second} {
		for start := range starts.all {
			number := direction*Slots + start
			if number <= previous {
				continue
			}
			s := &ships[length][direction][start]
			n := int64(1)
			if rest != 0 {
				if rest.Count(length) == 0 {
					number = -1
				}
				n = l.placeEach(l.after(free, s), rest, number)
			}
			addToCells(&l.covering, s, n)
			layouts += n
		}
	}
	return layouts
}

// placeTouching is place for ships that may touch.
func (l *listing) placeTouching(free mask, fleet Fleet) (layouts int64) {
	if l.dryRun {
		l.spend(l.stepsToPlace(free, fleet))
		return 0
	}
	rows, columns := free.rows(), free.transposed().rows()
	grids := [...]grid{across: {rows, columns}, down: {columns, rows}}
	splits := l.splitsOf(fleet)
	for i := range splits {
		s := &splits[i]
		if s.tally == nil {
			s.tally = l.tallyFor(*s)
		}
		layouts += s.tally.list(&l.meter, &grids[s.direction], fleet-s.parallel, 0) / s.tally.orders
	}
	return layouts
}

func (l *listing) stepsToPlace(free mask, fleet Fleet) int {
	if fleet.Len() > maxParallel {
		return l.limit + 1
	}
	var places [MaxLength + 1][2]int
	for length := range fleet.Kinds {
		first, second := free.starts(length)
		// The ships that cross a split lie in the other direction.
		places[length] = [2]int{across: second.len(), down: first.len()}
	}
	total := 0.0
	for _, s := range l.splitsOf(fleet) {
		steps := float64(stepsPerPlace(1 << s.parallel.Len()))
		crossing := fleet - s.parallel
		for length := range crossing.Kinds {
			steps *= choose(places[length][s.direction], crossing.Count(length))
		}
		total += float64(2*steps) + stepsPerBranch
	}
	return int(total)
}

func (l *listing) splitsOf(fleet Fleet) []split {
	if splits, made := l.splits[fleet]; made {
		return splits
	}
	var splits []split
	for _, lyingAcross := range fleet.subfleets() {
		if 2*lyingAcross.Len() >= fleet.Len() {
			splits = append(splits, split{parallel: lyingAcross, direction: across})
		} else {
			splits = append(splits, split{parallel: fleet - lyingAcross, direction: down})
		}
	}
	l.splits[fleet] = splits
	return splits
}

var (
	packedTallies = sync.Pool{New: func() any { return &tally{narrow: new(packedSums)} }}
	wideTallies   = sync.Pool{New: func() any { return &tally{wide: new(wideSums)} }}
)

func (l *listing) tallyFor(s split) *tally {
	t := l.tallies[s]
	if t == nil {
		pool := &wideTallies
		if s.parallel.Len() <= maxPacked {
			pool = &packedTallies
		}
		t = pool.Get().(*tally)
		t.group = groupOf(s.parallel)
		l.tallies[s] = t
	}
	return t
}
