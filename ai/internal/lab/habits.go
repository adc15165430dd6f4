package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// A layout's terms are each kind's cells in each zone, then for each two kinds
// how often they lie side by side, corner to corner and two cells apart, and
// then how the 1x1 ships look to a seeker that has hit everything else. Their
// zones and looks count once more where larger ships touch.
const (
	kinds       = int(tactics.Kinds)
	zoneTerms   = kinds * tactics.Zones
	distances   = 3
	shipTerms   = zoneTerms + kinds*kinds*distances
	marks       = len(tactics.Marks{})
	plainTerms  = shipTerms + 3*marks
	layoutTerms = plainTerms + marks + tactics.Zones
)

// typicalShots is taken off a game's shots before a regression, so that the
// ridge draws estimates to an ordinary game and not to zero.
const typicalShots = 39

func termsOf(fleet tactics.Fleet) (terms [layoutTerms]float64) {
	for ship, cells := range fleet {
		kind := int(tactics.ShipKinds[ship])
		for slot := range cells.All() {
			terms[kind*tactics.Zones+tactics.Zone(slot)]++
		}
		beside := cells.Neighbours()
		around := [distances]layouts.Bits{beside, cells.Diagonals(), beside.Neighbours()}
		for other := range ship {
			for distance, near := range around {
				if near&fleet[other] != 0 {
					terms[zoneTerms+(kind*kinds+int(tactics.ShipKinds[other]))*distances+distance]++
					break
				}
			}
		}
	}
	first, second := fleet[tactics.Larger], fleet[tactics.Larger+1]
	crowded := crowding(fleet)
	for slot := range fleet.Singles().All() {
		terms[plainTerms+marks+tactics.Zone(slot)] += crowded
	}
	aroundSecond := tactics.MarkAround(fleet.Cells() &^ second)
	for mark, cells := range tactics.MarkAround(fleet.Cells() &^ first) {
		marked := cells&first | aroundSecond[mark]&second
		terms[shipTerms+3*mark] = float64(min(1, marked.Len()))
		terms[shipTerms+3*mark+1] = float64(marked.Len() / 2)
		terms[shipTerms+3*mark+2] = float64((marked & edge).Len())
		terms[plainTerms+mark] = crowded * float64(marked.Len())
	}
	return terms
}

// crowding is 1 if two larger ships touch, and otherwise 0.
func crowding(fleet tactics.Fleet) float64 {
	return 1 - tactics.Hider{Inland: 1}.LargerOdds(fleet[:tactics.Larger])
}

// habits is a regression of a seeker's shots on a layout's terms. It is cruder
// than a critic, but its straight lines reach odd layouts that a critic never tries.
type habits []float64

// studyHabits watches a seeker on ever harder layouts.
func studyHabits(seeker policy, games int, rng *rand.Rand) (h habits, err error) {
	h, fit := make(habits, layoutTerms), newRegression(layoutTerms)
	temperatures := []float64{1, 0.4, 0.2, 0.15, 0.1}
	for _, temperature := range temperatures {
		for range games / len(temperatures) {
			fleet := h.draw(temperature, rng)
			terms := termsOf(fleet)
			fit.add(terms[:], search(seeker, fleet, rng, nil)-typicalShots)
		}
		if h, err = fit.solve(20); err != nil {
			return nil, err
		}
	}
	return h, nil
}

func (h habits) expect(fleet tactics.Fleet) float64 {
	terms := termsOf(fleet)
	return typicalShots + floats.Dot(h, terms[:])
}

func (h habits) summit(rng *rand.Rand) tactics.Fleet { return h.draw(0.04, rng) }

// draw anneals a random layout towards a costly one. The temperature, in shots,
// says how far short of the costliest it may stop.
func (h habits) draw(temperature float64, rng *rand.Rand) tactics.Fleet {
	const steps = 250
	fleet := uniform.draw(rng)
	cost := h.expect(fleet)
	for i := range steps {
		next := moveShip(fleet, rng)
		heat := temperature + 0.2*max(0, 1-2*float64(i)/steps)
		if nextCost := h.expect(next); rng.Float64() < math.Exp((nextCost-cost)/heat) {
			fleet, cost = next, nextCost
		}
	}
	return fleet
}
