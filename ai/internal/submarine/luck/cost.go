package luck

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/internal/submarine/layouts"
)

const costTermsPerCase = 13

// CostTerms are the features of a shot's cost, in the same three cases as Terms.
// All are zero for a likeliest cell.
type CostTerms [3 * costTermsPerCase]float64

// cost estimates the shots that a slot loses, on average, if solver plays the rest of the game.
func cost(p layouts.Position, counts *layouts.Counts, slot int) float64 {
	if counts.Covering[slot] == 0 {
		return 1
	}
	terms := DescribeShot(p, counts, slot)
	return min(1, max(0, floats.Dot(costWeights[:], terms[:])))
}

// DescribeShot returns the terms of a shot at an open slot that may hold a ship.
func DescribeShot(p layouts.Position, counts *layouts.Counts, slot int) (terms CostTerms) {
	chance := counts.Chance(slot)
	// unneeded is roughly the chance that the game would end without a shot here: that this cell
	// is empty, as are all the less likely ones and half of those that tie with it.
	unneeded := 1 - chance
	least, most := 1.0, 0.0
	var open, likelier, mass, massLikelier float64
	for other := range p.Open().All() {
		its := counts.Chance(other)
		if its == 0 {
			continue
		}
		open++
		mass += its
		least, most = min(least, its), max(most, its)
		switch {
		case its > chance:
			likelier++
			massLikelier += its
		case its < chance:
			unneeded *= 1 - its
		case other != slot:
			unneeded *= math.Sqrt(1 - its)
		}
	}
	if chance == most {
		return terms
	}
	gap, shortfall := most-chance, 1-chance/most
	rank, later := likelier/open, massLikelier/mass
	// lowness is 1 for the least likely cell, however small the gap.
	lowness := gap / (most - least)
	for singlesHit, n := range counts.BySinglesHit {
		share := float64(n) / float64(counts.Layouts)
		for i, term := range [costTermsPerCase]float64{
			gap, gap * gap, gap * rank, shortfall, shortfall * shortfall, math.Pow(shortfall, 8), shortfall * rank,
			unneeded * shortfall, unneeded * lowness, later * shortfall, math.Pow(later, 4) * shortfall,
			shortfall * open / 49, shortfall * share,
		} {
			terms[singlesHit*costTermsPerCase+i] = share * term
		}
	}
	return terms
}
