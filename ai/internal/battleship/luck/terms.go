package luck

import (
	"math"

	"periscope/ai/internal/battleship/layouts"
)

const termsPerCase = 22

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
	copies int
	// unhit is the chance that a given one of them has no hit.
	unhit float64
	// shots has three estimates of the shots that would search the whole board.
	shots [3]float64
}

// Describe returns the terms of a position that has a layout.
func Describe(p *layouts.Position, counts *layouts.Counts) (terms Terms) {
	if p.Afloat == 0 {
		return terms
	}
	searches := make([]search, 0, layouts.MaxLength)
	var unhit, unhitCells, shortness, choices, placesPerCell float64
	for length := range p.Afloat.Kinds {
		room := p.Room(length)
		ships := counts.Unhit[length] / counts.Layouts
		if ships == 0 || room.Places == 0 {
			continue
		}
		_, onLattice := room.Shots()
		places, cells, size := float64(room.Places), float64(room.Cells), float64(length)
		copies := p.Afloat.Count(length)
		shots := [...]float64{float64(onLattice), places / size, cells / size}
		searches = append(searches, search{copies, ships / float64(copies), shots})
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
	copy(terms[min(1, p.Hits.Len())*termsPerCase:], []float64{
		1, left, searching, timeToLast(searches, 1), timeToLast(searches, 2),
		searching * left / (open + 1), math.Sqrt(searching),
		unhit, unhitCells, shortness, choices, placesPerCell,
		math.Log(counts.Layouts), best, variance, float64(p.Afloat.Len()), open,
		searched, searched * open, searched * unhit, searched * unhitCells, searched * searching,
	})
	return terms
}

// timeToLast is the mean number of shots until the last ship is found, if each is
// found independently, at a rate that falls a little as its search goes on.
func timeToLast(searches []search, estimate int) (mean float64) {
	const intervals = 8
	end := 0.0
	for _, s := range searches {
		end = max(end, s.shots[estimate])
	}
	for i := range intervals {
		shots, allFound := end*(float64(i)+0.5)/intervals, 1.0
		for _, s := range searches {
			rest := max(0, 1-shots/s.shots[estimate])
			for range s.copies {
				allFound *= 1 - s.unhit*rest*(0.6+0.4*rest)
			}
		}
		mean += (1 - allFound) * end / intervals
	}
	return mean
}
