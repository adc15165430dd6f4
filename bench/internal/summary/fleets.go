package summary

import (
	"strings"

	"periscope/bench/internal/stats"
)

// rememberedFleets is the number of fleets checked for duplicates, which bounds the memory used.
const rememberedFleets = 1000

type fleetTally struct {
	placed, legal, legalFirstTry int
	distinct                     map[string]bool
	ships                        grid
	solverShots                  stats.Sample
}

func (t *fleetTally) add(r *Result) {
	fleet := r.Placement
	t.placed++
	t.legalFirstTry += count(legalAtOnce(fleet.Conduct))
	if fleet.Fallback {
		return
	}
	t.legal++
	t.solverShots.Add(float64(len(r.Attack)))
	if t.distinct == nil {
		t.distinct = map[string]bool{}
	}
	if t.legal <= rememberedFleets {
		t.distinct[strings.Join(fleet.Rows, "\n")] = true
	}
	for y, row := range fleet.Rows {
		for x, mark := range row {
			t.ships[y][x] += count(mark != '.')
		}
	}
}

func (t *fleetTally) placement(possible stats.Range) Placement {
	// Over all ordered pairs of fleets: the first's ship cells, and those of
	// them that the second does not share.
	cells, unshared := 0, 0
	for _, row := range t.ships {
		for _, n := range row {
			cells += n * (t.legal - 1)
			unshared += n * (t.legal - n)
		}
	}
	return Placement{
		Fleets:        t.placed,
		Legal:         stats.Share(t.legal, t.placed),
		FirstTryLegal: stats.Share(t.legalFirstTry, t.placed),
		Distinct:      stats.Share(len(t.distinct), min(t.legal, rememberedFleets)),
		Variety:       stats.Share(unshared, cells),
		SolverShots:   t.solverShots.Estimate(possible),
	}
}
