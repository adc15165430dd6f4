package luck

import (
	"math"

	"periscope/ai/internal/battleship/layouts"
)

const termsPerCase = 31

// Terms are the features of the linear estimate. The first half is used when no ship
// afloat has a hit, and the second half otherwise.
type Terms [2 * termsPerCase]float64

// Shots estimates the shots still needed. Games in which ships may touch have their own weights.
func (t *Terms) Shots(touching bool) (shots float64) {
	weights := &apartWeights
	if touching {
		weights = &touchingWeights
	}
	for i, term := range t {
		shots += weights[i] * term
	}
	return shots
}

// A search describes the hunt for the ships of one length.
type search struct {
	layouts.Room
	copies int
	// unhit is the chance that a given one of them has no hit.
	unhit float64
	// shots has three estimates of the shots that would search the whole board.
	shots [3]float64
	// onLattice holds the shots that would search it on each lattice.
	onLattice [layouts.MaxLattices]int
}

// searchesOf returns a search for each length that may have a ship with no hit, longest first.
func searchesOf(p *layouts.Position, counts *layouts.Counts) []search {
	searches := make([]search, 0, min(p.Afloat.Len(), layouts.MaxLength))
	for length := range p.Afloat.Kinds {
		room := p.Room(length)
		ships := counts.Unhit[length] / counts.Layouts
		if ships == 0 || room.Places == 0 {
			continue
		}
		onLattice, least := room.Shots()
		size, copies := float64(length), p.Afloat.Count(length)
		shots := [...]float64{float64(least), float64(room.Places) / size, float64(room.Cells) / size}
		searches = append(searches, search{room, copies, min(1, ships/float64(copies)), shots, onLattice})
	}
	return searches
}

// chanceAllHit estimates the chance that every ship afloat has a hit.
func chanceAllHit(searches []search) float64 {
	chance, unhit := 1.0, 0.0
	for _, s := range searches {
		chance *= math.Pow(1-s.unhit, float64(s.copies))
		unhit += s.unhit * float64(s.copies)
	}
	// Ships compete for the same hits, so independence alone would overstate it.
	return min(chance, max(0, 1-unhit))
}

// Describe returns the terms of a position that has a layout.
func Describe(p *layouts.Position, counts *layouts.Counts) (terms Terms) {
	if p.Afloat == 0 {
		return terms
	}
	searches := searchesOf(p, counts)
	var unhit, unhitCells, shortness, choices, placesPerCell float64
	for _, s := range searches {
		ships := s.unhit * float64(s.copies)
		places, cells, size := float64(s.Places), float64(s.Cells), float64(s.Length)
		unhit += ships
		unhitCells += ships * size
		shortness += ships / size
		choices += ships * math.Log(places)
		placesPerCell += ships * places / cells
	}
	var open, best, variance float64
	for c := range p.Free.Minus(p.Hits).All() {
		if chance := counts.Chance(c); chance > 0 {
			open++
			best = max(best, chance)
			variance += chance * (1 - chance)
		}
	}
	left := float64(p.Afloat.Cells() - p.Hits.Len())
	searching := timeToLast(searches, 0)
	// searched is the expected fraction of the board shot before the last one-cell ship is found.
	searched := float64(p.Afloat.Count(1)) / float64(p.Afloat.Count(1)+1)
	allHit, entropy := chanceAllHit(searches), math.Log(counts.Layouts)
	copy(terms[min(1, p.Hits.Len())*termsPerCase:], []float64{
		1, left, searching, timeToLast(searches, 1), timeToLast(searches, 2),
		searching * left / (open + 1), math.Sqrt(searching),
		unhit, unhitCells, shortness, choices, placesPerCell,
		entropy, best, variance, float64(p.Afloat.Len()), open,
		searched, searched * open, searched * unhit, searched * unhitCells, searched * searching,
		searched * left, searched * variance, math.Sqrt(variance), float64(p.Hits.Len()), best * searching,
		allHit, allHit * entropy, allHit * variance, allHit * best,
	})
	return terms
}

// timeToLast is the mean number of shots until the last ship is found, if each is
// found independently, at a rate that falls a little as its search goes on.
func timeToLast(searches []search, estimate int) (mean float64) {
	const intervals = 8
	end := 0.0
	for i := range searches {
		end = max(end, searches[i].shots[estimate])
	}
	for i := range intervals {
		shots, allFound := end*(float64(i)+0.5)/intervals, 1.0
		for j := range searches {
			s := &searches[j]
			rest := max(0, 1-shots/s.shots[estimate])
			for range s.copies {
				allFound *= 1 - s.unhit*rest*(0.6+0.4*rest)
			}
		}
		mean += (1 - allFound) * end / intervals
	}
	return mean
}
