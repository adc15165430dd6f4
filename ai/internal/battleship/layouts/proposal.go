package layouts

import "math/rand/v2"

// A proposal is the sampler's proposal distribution. It draws a ship over each hit, then the rest.
// Each placement's odds are fitted so that, if ships were independent, each hit would be covered
// once on average. The odds of every complete layout multiply to 1/scale, so they steer the
// sample towards partial layouts that can be finished, and add no bias.
type proposal struct {
	board
	// over lists the placements that cover each hit.
	over [Slots][]*place
	// unhit is the odds of a placement with no hit, by length.
	unhit [MaxLength + 1]float64
	scale float64
}

type place struct {
	*ship
	odds float64
}

// newProposal fits the odds by iterative proportional scaling.
func newProposal(b board, fleet Fleet) *proposal {
	const rounds = 20
	p := &proposal{board: b, scale: 1 / float64(fleet.orders())}
	var totals [MaxLength + 1]float64
	var hit []*place
	for length := range fleet.Kinds {
		for s := range b.places(length) {
			totals[length]++
			if s.cells.meets(b.hits) {
				hit = append(hit, &place{s, 1})
				for slot := range s.cells.and(b.hits).all {
					p.over[slot] = append(p.over[slot], hit[len(hit)-1])
				}
			}
		}
	}
	var factors [Slots]float64
	for slot := range b.hits.all {
		factors[slot] = 1
	}
	for range rounds {
		for slot := range b.hits.all {
			covered := 0.0
			for _, place := range p.over[slot] {
				covered += float64(fleet.Count(place.length)) * place.odds / totals[place.length]
			}
			// Clamp the factor, which would diverge in a position that no layout fits.
			factor := min(max(factors[slot]/covered, 1e-2), 1e2)
			for _, place := range p.over[slot] {
				odds := float64(place.odds * factor / factors[slot])
				totals[place.length] = max(odds, totals[place.length]+(odds-place.odds))
				place.odds = odds
			}
			factors[slot] = factor
		}
	}
	for _, place := range hit {
		place.odds /= totals[place.length]
	}
	for _, length := range fleet.Lengths() {
		p.unhit[length] = 1 / totals[length]
		p.scale *= totals[length]
	}
	for slot := range b.hits.all {
		p.scale /= factors[slot]
	}
	return p
}

// next draws a ship, and returns the total odds of those that it could have
// drawn, which is the factor for the particle's weight.
func (p *proposal) next(free mask, rest Fleet, rng *rand.Rand) (drawn *ship, total float64) {
	uncovered := free.and(p.hits)
	if uncovered.empty() {
		length := rest.Longest()
		if drawn, places := anyPlace(free, length, rng); drawn != nil {
			return drawn, float64(places) * p.unhit[length]
		}
		return nil, 0
	}
	var sums [maxOver]float64
	places := p.over[uncovered.first()]
	for i, place := range places {
		if place.cells.within(free) {
			total += float64(float64(rest.Count(place.length)) * place.odds)
		}
		sums[i] = total
	}
	pick := rng.Float64() * total
	for i, place := range places {
		if sums[i] > pick {
			return place.ship, total
		}
	}
	return nil, 0
}
