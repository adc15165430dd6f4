package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
)

// A layout's regression terms are each kind's cells in each zone; for each two
// kinds, how often they lie side by side, corner to corner and two cells apart;
// and the patterns that the 1x1 ships form with the other ships. The 1x1 ships'
// zones and patterns count again where larger ships touch.
const (
	kinds       = int(tactics.Kinds)
	zoneTerms   = kinds * tactics.Zones
	distances   = 3
	shipTerms   = zoneTerms + kinds*kinds*distances
	patterns    = len(tactics.Patterns{})
	plainTerms  = shipTerms + 3*patterns
	layoutTerms = plainTerms + patterns + tactics.Zones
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
	crowded := largerShipsTouch(fleet)
	for slot := range fleet.Singles().All() {
		terms[plainTerms+patterns+tactics.Zone(slot)] += crowded
	}
	aroundSecond := tactics.PatternsAround(fleet.Cells() &^ second)
	for pattern, cells := range tactics.PatternsAround(fleet.Cells() &^ first) {
		matched := cells&first | aroundSecond[pattern]&second
		terms[shipTerms+3*pattern] = float64(min(1, matched.Len()))
		terms[shipTerms+3*pattern+1] = float64(matched.Len() / 2)
		terms[shipTerms+3*pattern+2] = float64((matched & edge).Len())
		terms[plainTerms+pattern] = crowded * float64(matched.Len())
	}
	return terms
}

// largerShipsTouch is 1 if two larger ships touch, and otherwise 0.
func largerShipsTouch(fleet tactics.Fleet) float64 {
	return 1 - tactics.Hider{OffEdge: 1}.LargerOdds(fleet[:tactics.Larger])
}

// A linearHider is a linear regression of a seeker's shots on a layout's terms. It
// is cruder than a critic, but extrapolates to unusual layouts that a critic never
// tries.
type linearHider []float64

func (h linearHider) predict(fleet tactics.Fleet) float64 {
	terms := termsOf(fleet)
	return typicalShots + floats.Dot(h, terms[:])
}

// draw anneals a random layout towards a costly one. The temperature, in shots,
// says how far short of the costliest it may stop.
func (h linearHider) draw(temperature float64, rng *rand.Rand) tactics.Fleet {
	const steps = 250
	fleet := uniform.draw(rng)
	cost := h.predict(fleet)
	for i := range steps {
		next := moveShip(fleet, rng)
		heat := temperature + 0.2*max(0, 1-2*float64(i)/steps)
		if nextCost := h.predict(next); rng.Float64() < math.Exp((nextCost-cost)/heat) {
			fleet, cost = next, nextCost
		}
	}
	return fleet
}
