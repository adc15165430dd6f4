package layouts

import (
	"math/bits"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A run is a maximal stretch of free cells in one line. Parallel ships in different runs
// cannot collide, so the generating function of their layouts is a product over the runs,
// and its logarithm is a sum. That sum has one term, a cumulant, for each subset of the ships.

// maxParallel is the most ships that are counted by runs.
const maxParallel = 7

// A series has a coefficient for each subset of a group's ships, indexed by bit mask.
// Ships of equal length are told apart here.
type series = []int64

// A group holds the lookup tables for a set of parallel ships.
type group struct {
	// subsets is the length of its series.
	subsets int
	// orders is the divisor that makes ships of equal length interchangeable again.
	orders int64
	// cumulants is indexed by a run's length.
	cumulants [stride]series
	// cover is indexed by a run's length and a cell of the run. Multiplying it by the
	// series of all layouts gives the series of those that cover the cell.
	cover [stride][]series
	// packed holds the cumulants of a group of at most three.
	packed [stride]packedCumulants
	// cuts is the change in packed when a cell is removed from a run, indexed by the
	// number of cells before and after it.
	cuts [stride][stride]packedCumulants
}

// groups caches the tables. Classic needs 23 (1 MB in all), and a full cache is under 10 MB.
var groups, _ = lru.New[Fleet, *group](64)

func groupOf(fleet Fleet) *group {
	g, found := groups.Get(fleet)
	if !found {
		g = newGroup(fleet)
		groups.Add(fleet, g)
	}
	return g
}

func newGroup(fleet Fleet) *group {
	lengths := fleet.Lengths()
	g := &group{subsets: 1 << len(lengths), orders: fleet.orders()}
	var inRun [stride]series
	for run := range stride {
		inRun[run] = layoutsInRun(lengths, run)
		g.cumulants[run] = logarithm(inRun[run])
		if len(lengths) <= maxPacked {
			g.packed[run] = pack(g.cumulants[run])
		}
		for cell := range run {
			g.cover[run] = append(g.cover[run], coverOf(inRun[run], inRun[cell], inRun[run-cell-1]))
			left, right, whole := g.packed[cell], g.packed[run-cell-1], g.packed[run]
			g.cuts[cell][run-cell-1] = packedCumulants{
				low:    left.low + right.low - whole.low,
				triple: left.triple + right.triple - whole.triple,
			}
		}
	}
	return g
}

// layoutsInRun counts the ways to put each subset of the ships in one run.
func layoutsInRun(lengths []int, run int) series {
	layouts := make(series, 1<<len(lengths))
	for subset := range layouts {
		gaps := run
		for i, length := range lengths {
			gaps -= length * (subset >> i & 1)
		}
		if gaps >= 0 {
			layouts[subset] = 1
			for i := range bits.OnesCount(uint(subset)) {
				layouts[subset] *= int64(gaps + i + 1)
			}
		}
	}
	return layouts
}

// withFirstShip sums a[part] * b[rest] over the ways to divide a subset into two
// non-empty pieces, of which part holds the first ship.
func withFirstShip(a, b series, subset int) (sum int64) {
	others := subset & (subset - 1)
	for rest := others; rest != 0; rest = (rest - 1) & others {
		sum += a[subset^rest] * b[rest]
	}
	return sum
}

func logarithm(layouts series) series {
	cumulants := make(series, len(layouts))
	for subset := 1; subset < len(layouts); subset++ {
		cumulants[subset] = layouts[subset] - withFirstShip(cumulants, layouts, subset)
	}
	return cumulants
}

// exponential undoes logarithm.
func exponential(layouts, cumulants series) {
	layouts[0] = 1
	for subset := 1; subset < len(layouts); subset++ {
		layouts[subset] = cumulants[subset] + withFirstShip(cumulants, layouts, subset)
	}
}

// coverOf returns (whole - left*right) / whole, for a run and its parts on each
// side of a cell.
func coverOf(whole, left, right series) series {
	cover := make(series, len(whole))
	for subset := 1; subset < len(cover); subset++ {
		cover[subset] = whole[subset] - left[subset]
		for rest := subset; rest != 0; rest = (rest - 1) & subset {
			cover[subset] -= left[subset^rest]*right[rest] + cover[subset^rest]*whole[rest]
		}
	}
	return cover
}
