package finding

import (
	"fmt"
	"math"

	"periscope/bench/internal/stats"
)

const (
	// tolerableBoldness is by how much stated chances may lie nearer to one half, or further, than the exact ones.
	tolerableBoldness = 0.05
	// A certain cell is missed if its stated chance is off by over certainWithin. Some misses are tolerable.
	certainWithin, tolerableMisses = 0.1, 0.25
)

// Confidence accumulates one player's stated chances. The zero value is empty.
type Confidence struct {
	// tooBold and tooTimid have a mean above zero only if the player has that habit.
	tooBold, tooTimid stats.Sample
	// stated and exact add up each position's mean distance from one half.
	stated, exact   float64
	certain, missed int
}

// Add includes the legal answer to one position.
func (c *Confidence) Add(stated, exact []float64) {
	gap := boldness(stated) - boldness(exact)
	c.tooBold.Add(gap - tolerableBoldness)
	c.tooTimid.Add(-gap - tolerableBoldness)
	c.stated += boldness(stated)
	c.exact += boldness(exact)
	for i, chance := range exact {
		if chance != 0 && chance != 1 {
			continue
		}
		c.certain++
		if math.Abs(stated[i]-chance) > certainWithin {
			c.missed++
		}
	}
}

// boldness is the mean distance of some chances from one half.
func boldness(chances []float64) (mean float64) {
	for _, chance := range chances {
		mean += math.Abs(chance-0.5) / float64(len(chances))
	}
	return mean
}

// Findings returns the habits found.
func (c *Confidence) Findings() (found []Finding) {
	n := float64(c.tooBold.Len())
	evidence := fmt.Sprintf("its chances lie %.2f from one half on average, where exact ones would lie %.2f from it.",
		c.stated/n, c.exact/n)
	if c.tooBold.Above(habitAlpha) {
		found = append(found, Finding{Overconfident, "It is overconfident: " + evidence})
	}
	if c.tooTimid.Above(habitAlpha) {
		found = append(found, Finding{Hedges, "It hedges: " + evidence})
	}
	if exceeds(c.missed, c.certain, tolerableMisses, habitAlpha) {
		found = append(found, Finding{IgnoresCertainty, fmt.Sprintf(
			"It ignores what is certain: of %d cells that must or cannot hold a ship, it was over %v out on %d. "+
				"A good player would miss none.", c.certain, certainWithin, c.missed)})
	}
	return found
}
