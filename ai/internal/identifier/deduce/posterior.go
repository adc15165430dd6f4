package deduce

import (
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// A Posterior describes the boards that fit the answers so far.
type Posterior struct {
	// Boards counts the boards that fit. Unless Exact it is an estimate, in
	// which zero means only that the sample found none.
	Boards float64
	Exact  bool
	// Chance is each cell's probability of holding a ship, by Size.Index.
	Chance []float64
	// Only is the one board that fits, if an exhaustive search found no other.
	Only engine.CellSet
	// Steps is the work that Quick takes with an empty cache.
	Steps int64
}

// Impossible reports whether an exhaustive search found no board that fits.
func (p Posterior) Impossible() bool { return p.Exact && p.Boards == 0 }

type cacheKey struct {
	rules string
	seen  engine.Seen
	// thorough keeps full counts apart, so that requesting one cannot change the solver's play.
	thorough bool
}

// posteriorCache lets concluding, moving, talking and grading share one search of a position.
// An entry takes about 2 KB on the largest board, so the cache holds 16 MB at most.
var posteriorCache, _ = lru.New[cacheKey, Posterior](8192)

// Quick returns the posterior that the solver plays from, within the budgets of a move.
func Quick(pacer game.Pacer, rules identifier.Rules, seen engine.Seen) (Posterior, error) {
	if err := pacer.Checkpoint(); err != nil {
		return Posterior{}, err
	}
	image, by := canonical(rules, seen)
	key := cacheKey{rules: keyOf(rules), seen: image}
	p, ok := posteriorCache.Get(key)
	if !ok {
		p = quick(pacer, rules, image)
		if err := pacer.Err(); err != nil {
			return Posterior{}, err
		}
		posteriorCache.Add(key, p)
	}
	return p.fromCanonical(seen.Size, by), nil
}

func quick(pacer game.Pacer, rules identifier.Rules, seen engine.Seen) Posterior {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	t := w.newTable(pacer, w.fleetWithPrior(pacer, rules), seen, quickPlacements)
	var total *tally
	exact := false
	if t.boardsByShapes != nil {
		total, exact = t.count(pacer, limits{steps: proofSteps})
	}
	if !exact {
		total, exact = t.sample(pacer, sampleSteps(rules, seen), hashOf(seen))
	}
	if !exact && total.found == 0 {
		if all, done := t.count(pacer, limits{steps: proofSteps, boards: 2}); done {
			total, exact = all, true
		}
	}
	return t.posterior(seen, total, exact)
}

// Thorough attempts a full count, which may take some seconds. If the budget runs out,
// it returns Quick's estimate.
func Thorough(pacer game.Pacer, rules identifier.Rules, seen engine.Seen) (Posterior, error) {
	estimate, err := Quick(pacer, rules, seen)
	if err != nil || estimate.Exact || estimate.Boards > float64(thoroughSteps) {
		return estimate, err
	}
	key := cacheKey{keyOf(rules), seen, true}
	p, ok := posteriorCache.Get(key)
	if !ok {
		w := workspaces.Get().(*workspace)
		defer workspaces.Put(w)
		t := w.newTable(pacer, w.fleetWithPrior(pacer, rules), seen, thoroughPlacements)
		total, done := t.count(pacer, limits{steps: thoroughSteps})
		if err := pacer.Err(); err != nil {
			return estimate, err
		}
		p = estimate
		if done {
			p = t.posterior(seen, total, true)
		}
		posteriorCache.Add(key, p)
	}
	p.Chance = slices.Clone(p.Chance)
	return p, nil
}

func (t *table) posterior(seen engine.Seen, total *tally, exact bool) Posterior {
	p := Posterior{Boards: total.boards, Exact: exact, Chance: make([]float64, t.size.Area()), Steps: t.spent}
	if exact && total.found == 1 {
		p.Only = total.covered()
	}
	for bit := range maskOf(seen.Open()).all {
		if total.weight > 0 {
			p.Chance[t.size.Index(cellAt(bit))] = share(total.onCell[bit], total.weight)
		}
	}
	switch {
	case exact:
	case total.found == 0:
		p.Boards = 0
		t.addHeuristic(seen, p.Chance)
	default:
		p.Boards = max(p.Boards, 1)
	}
	for c := range seen.Hits.All() {
		p.Chance[t.size.Index(c)] = 1
	}
	return p
}

// share returns part/whole, rounded up to 1 if they differ only by the order of summation.
func share(part, whole float64) float64 {
	if part > whole*(1-1e-12) {
		return 1
	}
	return part / whole
}

// addHeuristic blends a simple estimate into chances when the sample found no
// complete board, so that some open cell is always uncertain, and those beside a
// hit most of all.
func (t *table) addHeuristic(seen engine.Seen, chances []float64) {
	const trust = 0.9
	open, besideHits := seen.Open(), polyomino.Halo(seen.Hits)
	density := min(1, max(0, float64(t.cells-seen.Hits.Len())/float64(open.Len())))
	for c := range open.All() {
		chance := &chances[t.size.Index(c)]
		heuristic := density
		if besideHits.Has(c) {
			heuristic = max(density, 0.5)
		}
		*chance = float64(trust**chance) + float64((1-trust)*heuristic)
	}
}
