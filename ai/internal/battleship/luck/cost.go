package luck

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/tactics"
	"periscope/engine"
	"periscope/engine/polyomino"
)

// Each case has its own weights. A position with a hit is a blend of the middle two.
const (
	noHit = iota
	someShipUnhit
	everyShipHit
	oneCellShipAfloat
	costCases
)

const cellTerms = 23

// CostTerms are the features of a shot's cost: for each case, how its cell differs from master's.
type CostTerms [costCases * cellTerms]float64

// Choices compares the shots that one position offers.
type Choices struct {
	// Best holds the cells that master would shoot.
	Best engine.CellSet

	position *layouts.Position
	counts   *layouts.Counts
	open     engine.CellSet
	// beside holds the cells next to a hit on a ship afloat.
	beside engine.CellSet
	// chances holds the open cells' chances, in rising order.
	chances []float64
	// scores holds master's score for each cell that it considers.
	scores   map[engine.Cell]float64
	topScore float64
	targets  []target
	cases    [costCases]float64
	// ofBest is the mean description of the cells in Best.
	ofBest [cellTerms]float64
}

// A target is a search, with what it means for the length of the game.
type target struct {
	search
	// urgency is the shots by which the game shortens if this search takes one fewer.
	urgency float64
	// prize is the shots that finding one of its ships saves.
	prize float64
	// mostPlaces is the most placements that any one shot would rule out.
	mostPlaces int
}

// NewChoices prepares to compare the shots in a position that has a layout and a ship afloat.
func NewChoices(p *layouts.Position, counts *layouts.Counts) *Choices {
	ch := &Choices{position: p, counts: counts, open: p.Free.Minus(p.Hits), beside: layouts.Beside(p.Hits)}
	ch.Best = tactics.MasterBy(*p, ch.open, counts)
	for c := range ch.open.All() {
		ch.chances = append(ch.chances, counts.Chance(c))
	}
	slices.Sort(ch.chances)

	candidates, stage := tactics.Candidates(nil, p, counts)
	ch.scores = make(map[engine.Cell]float64, len(candidates))
	ch.topScore = math.Inf(-1)
	for _, candidate := range candidates {
		score := candidate.Score(&tactics.MasterWeights[stage])
		ch.scores[candidate.Cell] = score
		ch.topScore = max(ch.topScore, score)
	}

	searches := searchesOf(p, counts)
	for i := range searches {
		ch.targets = append(ch.targets, newTarget(searches, i, ch.open))
	}
	switch {
	case p.Afloat.Count(1) > 0:
		ch.cases[oneCellShipAfloat] = 1
	case p.Hits.Empty():
		ch.cases[noHit] = 1
	default:
		ch.cases[everyShipHit] = chanceAllHit(searches)
		ch.cases[someShipUnhit] = 1 - ch.cases[everyShipHit]
	}
	for c := range ch.Best.All() {
		terms := ch.describe(c)
		floats.AddScaled(ch.ofBest[:], 1/float64(ch.Best.Len()), terms[:])
	}
	return ch
}

func newTarget(searches []search, i int, open engine.CellSet) target {
	t := target{search: searches[i], mostPlaces: 1}
	now := timeToLast(searches, 0)
	changed := slices.Clone(searches)
	step := t.shots[0] / 5
	changed[i].shots[0] -= step
	t.urgency = (now - timeToLast(changed, 0)) / step
	changed[i] = searches[i]
	changed[i].copies--
	t.prize = now - timeToLast(changed, 0)
	for c := range open.All() {
		places, _ := t.Through(c)
		t.mostPlaces = max(t.mostPlaces, places)
	}
	return t
}

// lag is how many more shots the search needs on a lattice through c than on the best lattice.
func (s *search) lag(c engine.Cell) int {
	on := s.LatticesAt(c)
	return min(s.onLattice[on[0]], s.onLattice[on[1]]) - int(s.shots[0])
}

// Cost estimates the shots that c loses, on average, if master plays the rest of the game.
func (ch *Choices) Cost(c engine.Cell) float64 {
	switch chance := ch.counts.Chance(c); {
	case chance == 0:
		return 1
	case chance == 1 || ch.Best.Has(c):
		// A certain hit must be shot some time, so it loses nothing.
		return 0
	}
	weights := &apartCostWeights
	if ch.position.Touching {
		weights = &touchingCostWeights
	}
	terms := ch.Terms(c)
	return min(1, max(0, floats.Dot(weights[:], terms[:])))
}

// OffPattern returns the cells that leave the lattice on which earlier shots have made the
// search for the shortest ship quickest. It is empty unless master keeps to that lattice.
func (ch *Choices) OffPattern() (cells engine.CellSet) {
	// The lattices of an empty board differ by up to one shot.
	const clearLag = 2
	if len(ch.targets) == 0 || !ch.position.Hits.Empty() {
		return cells
	}
	shortest := &ch.targets[len(ch.targets)-1]
	if shortest.lag(ch.Best.Nth(0)) >= clearLag {
		return cells
	}
	for c := range ch.open.All() {
		if shortest.lag(c) >= clearLag {
			cells = cells.With(c)
		}
	}
	return cells
}

// Terms returns the features of a shot at a cell that may hold a ship.
func (ch *Choices) Terms(c engine.Cell) (terms CostTerms) {
	own := ch.describe(c)
	floats.Sub(own[:], ch.ofBest[:])
	for i, share := range ch.cases {
		floats.ScaleTo(terms[i*cellTerms:(i+1)*cellTerms], share, own[:])
	}
	return terms
}

func (ch *Choices) describe(c engine.Cell) [cellTerms]float64 {
	chance := ch.counts.Chance(c)
	miss := 1 - chance
	most := ch.chances[len(ch.chances)-1]
	share := chance / most
	// later is the fraction of the ship cells that lie on likelier cells. Near 1, the game
	// would probably have ended before this cell's turn came.
	likelier, _ := slices.BinarySearch(ch.chances, chance*(1+1e-9))
	later := floats.Sum(ch.chances[likelier:]) / floats.Sum(ch.chances)

	var besideHit, neighbours, scoreGap, unscored float64
	if ch.beside.Has(c) {
		besideHit = 1
	}
	cell := engine.SetOf(c)
	for next := range layouts.Beside(cell).Intersect(ch.open).All() {
		neighbours += ch.counts.Chance(next) / most / 4
	}
	openAround := float64(polyomino.Halo(cell).Intersect(ch.open).Len()) / 9
	if score, scored := ch.scores[c]; scored {
		scoreGap = ch.topScore - score
	} else {
		unscored = 1
	}

	var fits, ruledOut, ruledOutSquared, firm, loose, shortens, prize, anyLength float64
	for i := range ch.targets {
		t := &ch.targets[i]
		places, shortened := t.Through(c)
		if places == 0 {
			continue
		}
		weight := miss * t.urgency
		fraction := float64(places) / float64(t.mostPlaces)
		lag := float64(t.lag(c))
		fits += weight
		ruledOut += weight * fraction
		ruledOutSquared += weight * fraction * fraction
		firm += weight * math.Pow(0.3, lag)
		loose += weight * math.Pow(0.8, lag)
		shortens += weight * float64(shortened) / 2
		prize += t.prize * float64(t.copies*places) / float64(t.Places)
		anyLength += miss * t.unhit * fraction / float64(len(ch.targets))
	}
	early := float64(ch.open.Len())/float64(ch.position.Size.Area()) - 0.5
	return [...]float64{
		chance, chance * miss, share, math.Sqrt(share), share * share,
		miss * later, miss * later * later, miss * math.Pow(later, 6),
		miss * besideHit, neighbours, chance * openAround, scoreGap, unscored,
		fits, ruledOut, ruledOutSquared, firm, loose, shortens, prize, anyLength, ruledOut * early, loose * early,
	}
}
