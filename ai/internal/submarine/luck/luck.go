// Package luck estimates how many shots a Submarine position still needs, and how many each choice
// loses. Start at [Outlook], which the review uses, and [Of], which takes luck out of a game's length.
//
// Let V estimate the shots still needed. A shot's luck is
//
//	(hit - chance) * (V after a miss - V after a hit)
//
// That has mean zero whichever cell is chosen. So adjusted shots, which are a game's shots
// corrected for luck, have the same mean as plain shots and far less variance.
//
// V has twelve [Terms] for each number of 1x1 ships still unhit, weighted by that number's exact
// probability. It assumes good play, so the benchmark blends it with a simpler V as a player's
// regret grows. Any weights keep the mean. A shot's cost has [CostTerms] of its own, which compare
// the cell with the likeliest. To refit both, to strong and weak play, run
//
//	go run ./ai/internal/lab fit-luck
package luck

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/game"
	"periscope/ai/internal/submarine/layouts"
	"periscope/engine"
	"periscope/engine/submarine"
)

// par is solver's measured mean, which is more exact than V. See "lab families".
const par = 38.69

// Outlook values a position that has a layout. Best known play is solver's, as master gives up a third
// of a shot on uniform fleets to do better on others.
func Outlook(p layouts.Position) game.Outlook {
	counts := layouts.CachedCount(p)
	outlook := game.Outlook{
		Needed: par,
		Cost:   func(c engine.Cell) float64 { return cost(p, &counts, layouts.SlotOf(c)) },
	}
	if p.Shots() > 0 {
		terms := Describe(p, &counts)
		outlook.Needed = terms.Shots()
	}
	if p.Hits.Len() < submarine.ShipCells {
		outlook.Best = counts.Best(p.Open()).Cells()
	}
	return outlook
}

// Of returns the shots that luck saved on one shot: its surprise, times the
// number by which a hit lowers the shots still needed.
func Of(p layouts.Position, slot int, hit bool) float64 {
	counts := layouts.CachedCount(p)
	if counts.Covering[slot] == 0 || counts.Covering[slot] == counts.Layouts {
		return 0
	}
	surprise := -counts.Chance(slot)
	if hit {
		surprise++
	}
	return surprise * (shotsAt(p.With(slot, false)) - shotsAt(p.With(slot, true)))
}

func shotsAt(p layouts.Position) float64 {
	counts := layouts.CachedCount(p)
	terms := Describe(p, &counts)
	return terms.Shots()
}

const termsPerCase = 12

// Terms are the features of the linear estimate. They come in
// three cases, for two, one and none of the 1x1 ships still unhit.
type Terms [3 * termsPerCase]float64

// Shots estimates the shots still needed.
func (t *Terms) Shots() float64 { return floats.Dot(weights[:], t[:]) }

// Describe returns the terms of a position.
func Describe(p layouts.Position, counts *layouts.Counts) (terms Terms) {
	afloat := float64(submarine.ShipCells - p.Hits.Len())
	if afloat <= 0 || counts.Layouts == 0 {
		return terms
	}
	// variance is the sum over the open cells; it falls as the chances
	// concentrate.
	var open, variance, best float64
	chances := make([]float64, 0, layouts.Slots)
	for slot := range p.Open().All() {
		if chance := counts.Chance(slot); chance > 0 {
			open++
			variance += chance * (1 - chance)
			best = max(best, chance)
			chances = append(chances, chance)
		}
	}
	last := timeToLast(chances)
	choices := math.Log(float64(counts.Layouts))
	for singlesHit, n := range counts.BySinglesHit {
		if n == 0 {
			continue
		}
		share := float64(n) / float64(counts.Layouts)
		larger := afloat - float64(2-singlesHit)
		for i, term := range [termsPerCase]float64{
			1, open, larger, open * larger / (larger + 1), open * math.Sqrt(variance),
			choices, variance, best * open, open * share, last, last * share, last * larger / (larger + 1),
		} {
			terms[singlesHit*termsPerCase+i] = share * term
		}
	}
	return terms
}

// timeToLast is the mean number of shots that would find every ship cell, if the cells
// were independent and were shot likeliest first. It sorts chances.
func timeToLast(chances []float64) (shots float64) {
	slices.Sort(chances)
	restEmpty := 1.0
	for _, chance := range chances {
		restEmpty *= 1 - chance
		shots += 1 - restEmpty
	}
	return shots
}
