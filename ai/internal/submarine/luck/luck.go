// Package luck estimates how many shots a Submarine position still needs, so
// that the luck of each shot can be taken out of a game's length. Start at [Of].
//
// Let V estimate the shots still needed. A shot's luck is
//
//	(hit - chance) * (V after a miss - V after a hit)
//
// That has mean zero whichever cell is chosen. So adjusted shots, which are a game's shots
// corrected for luck, have the same mean as plain shots and far less variance.
//
// V has nine [Terms] for each number of 1x1 ships still unhit, weighted by that number's exact
// probability. It assumes good play, so the benchmark blends it with a simpler V as a player's
// regret grows. Any weights keep the mean. To refit them to games of solver, run
//
//	go run ./ai/internal/lab fit-luck
package luck

import (
	"math"

	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// Of returns the shots that luck saved on one shot: its surprise, times the
// number by which a hit lowers the shots still needed.
func Of(p layouts.Position, slot int, hit bool) float64 {
	luck := 0.0
	for i, term := range TermsOf(p, slot, hit) {
		luck -= weights[i] * term
	}
	return luck
}

const termsPerCase = 9

// Terms are the features of the linear estimate. They come in
// three cases, for two, one and none of the 1x1 ships still unhit.
type Terms [3 * termsPerCase]float64

// TermsOf returns a shot's luck before it is weighted. Each term has mean zero.
func TermsOf(p layouts.Position, slot int, hit bool) Terms {
	counts := layouts.CachedCount(p)
	if counts.Covering[slot] == 0 || counts.Covering[slot] == counts.Layouts {
		return Terms{}
	}
	surprise := -counts.Chance(slot)
	if hit {
		surprise++
	}
	terms := describe(p.With(slot, true))
	for i, afterMiss := range describe(p.With(slot, false)) {
		terms[i] = surprise * (terms[i] - afterMiss)
	}
	return terms
}

func describe(p layouts.Position) (terms Terms) {
	afloat := float64(submarine.ShipCells - p.Hits.Len())
	counts := layouts.CachedCount(p)
	if afloat <= 0 || counts.Layouts == 0 {
		return terms
	}
	// variance is the sum over the open cells; it falls as the chances
	// concentrate.
	var open, variance, best float64
	for slot := range p.Open().All() {
		if chance := counts.Chance(slot); chance > 0 {
			open++
			variance += chance * (1 - chance)
			best = max(best, chance)
		}
	}
	choices := math.Log(float64(counts.Layouts))
	for singlesHit, n := range counts.BySinglesHit {
		if n == 0 {
			continue
		}
		share := float64(n) / float64(counts.Layouts)
		larger := afloat - float64(2-singlesHit)
		for i, term := range [termsPerCase]float64{
			1, open, larger, open * larger / (larger + 1), open * math.Sqrt(variance),
			choices, variance, best * open, open * share,
		} {
			terms[singlesHit*termsPerCase+i] = share * term
		}
	}
	return terms
}
