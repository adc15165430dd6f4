package tactics

import (
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

const (
	cellFeatures = 5
	// shipsPlanned is the number of ship lengths that the features cover, shortest first.
	shipsPlanned = 3
	shipFeatures = 7
)

// Features describe a shot: its chance and its neighbours' chances, then how much a
// miss would help the search for each length.
type Features [cellFeatures + shipsPlanned*shipFeatures]float64

// A Candidate is a shot worth considering.
type Candidate struct {
	Cell engine.Cell
	Features
}

// Stages is the number of game stages, each of which has its own weights.
const Stages = 16

// Candidates appends the cells at least half as likely as the likeliest, and
// returns the position's stage.
func Candidates(list []Candidate, p *layouts.Position, counts *layouts.Counts) (_ []Candidate, stage int) {
	open, most := p.Free.Minus(p.Hits), 0.0
	for c := range open.All() {
		most = max(most, counts.Covering[layouts.SlotOf(c)])
	}
	relative := func(x, y int) float64 {
		if c := (engine.Cell{X: x, Y: y}); open.Has(c) {
			return counts.Covering[layouts.SlotOf(c)] / most
		}
		return 0
	}
	var buffer [shipsPlanned]search
	searches := buffer[:0]
	for length := 2; length <= layouts.MaxLength && len(searches) < shipsPlanned; length++ {
		if unhit := counts.Unhit[length] / counts.Layouts; unhit > 0.2 {
			searches = append(searches, newSearch(p.Room(length), min(1, unhit), open))
		}
	}
	early := float64(open.Len())/float64(p.Size.Area()) - 0.5
	for c := range open.All() {
		share := relative(c.X, c.Y)
		if share < 0.5 {
			continue
		}
		chance := counts.Chance(c)
		x, y := c.X, c.Y
		f := Features{
			share, share * share, chance,
			(relative(x-1, y) + relative(x+1, y) + relative(x, y-1) + relative(x, y+1)) / 4,
			(relative(x-1, y-1) + relative(x+1, y-1) + relative(x-1, y+1) + relative(x+1, y+1)) / 4,
		}
		for i := range searches {
			for j, feature := range searches[i].features(c, early) {
				f[cellFeatures+i*shipFeatures+j] = (1 - chance) * searches[i].unhit * feature
			}
		}
		list = append(list, Candidate{c, f})
	}
	stage = min(p.Afloat.Len(), 4) - 1
	if len(searches) == 0 || searches[0].Length > 2 {
		stage += 4
	}
	if !p.Hits.Empty() {
		stage += 8
	}
	return list, stage
}

// A search is the state of the hunt for the ships of one length.
type search struct {
	layouts.Room
	// unhit is the expected number of them with no hit, up to one.
	unhit float64
	// mostPlaces is the most placements that any one shot would rule out.
	mostPlaces int
	// firm and loose are weights for the lattices, which sum to 1 and favour those that
	// need the fewest shots. firm gives nearly all the weight to the best.
	firm, loose [layouts.MaxLattices]float64
}

func newSearch(room layouts.Room, unhit float64, open engine.CellSet) search {
	s := search{Room: room, unhit: unhit, mostPlaces: 1}
	s.firm, s.loose = latticeShares(&room, 0.3), latticeShares(&room, 0.75)
	for c := range open.All() {
		places, _ := room.Through(c)
		s.mostPlaces = max(s.mostPlaces, places)
	}
	return s
}

// latticeShares multiplies a lattice's share by decay for each shot that it needs
// beyond the best one's.
func latticeShares(room *layouts.Room, decay float64) (shares [layouts.MaxLattices]float64) {
	shots, least := room.Shots()
	total := 0.0
	for i := range 2 * room.Length {
		shares[i] = 1
		for range shots[i] - least {
			shares[i] = float64(shares[i] * decay)
		}
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

func (s *search) features(c engine.Cell, early float64) (f [shipFeatures]float64) {
	places, shortened := s.Through(c)
	if places == 0 {
		return f
	}
	on := s.LatticesAt(c)
	ruledOut := float64(places) / float64(s.mostPlaces)
	firm, loose := s.firm[on[0]]+s.firm[on[1]], s.loose[on[0]]+s.loose[on[1]]
	return [...]float64{
		ruledOut, ruledOut * ruledOut, ruledOut * early, firm, loose, firm * early, float64(shortened) / 2,
	}
}
