package tactics

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// What a seeker measures in each cell, scaled to vary by about one.
const (
	constant = iota
	// flatness is the lowest chance over the highest. Near 1, the order of shots
	// costs nothing against a uniform hider and can be spent on a cunning one.
	flatness
	shotsFired
	// greed is the logarithm of the cell's share of the best chance.
	greed
	// excess is the chance above the lowest, and so about that of a larger ship.
	excess
	logExcess
	besideMisses
	diagonalToMisses
)

// SweepHits is the number of hits at which the hunt for the larger ships may be
// over, and the sweep for the 1x1 ships begun.
const SweepHits = submarine.ShipCells - 2

// Instinct is the weights of a seeker that has learnt nothing.
var Instinct = Outputs{greed: 2}

// A Seeker shoots each cell that may hold a ship with odds that grow
// exponentially with its score, a weighted sum of its measures. The network
// gives each cell its weights from the hits alone, so they last until the next hit.
type Seeker struct {
	Network *Network

	// weights is the network's answer for the cells of weighed, among hits.
	hits, weighed layouts.Bits
	weights       [layouts.Slots]Outputs
	pass          Pass
	traits        []Signal
}

func newSeekerNetwork() *Network { return NewNetwork(Traits, 48, 16) }

// Novice returns a network to train, which plays as Solver does with some noise.
func Novice(rng *rand.Rand) *Network {
	network := newSeekerNetwork()
	network.Scramble(rng)
	*network.Bias() = Instinct
	return network
}

// A Choice is how a seeker sees one position.
type Choice struct {
	Odds Odds
	// Chances is the exact chance of a hit on each open cell.
	Chances [layouts.Slots]float64
	// Measures is the gradient of each cell's score in the network's outputs.
	Measures [layouts.Slots]Outputs
}

// Weigh fills in the choice that a position gives.
func (k *Seeker) Weigh(p layouts.Position, c *Choice) {
	counts := layouts.Recall(p)
	var candidates, certain layouts.Bits
	for slot := range p.Open().All() {
		c.Chances[slot] = 0
		if n := counts.Covering[slot]; n > 0 {
			c.Chances[slot] = counts.Chance(slot)
			candidates |= 1 << slot
			if n == counts.Layouts {
				certain |= 1 << slot
			}
		}
	}
	switch {
	case candidates == 0 || p.Hits.Len() >= submarine.ShipCells:
		c.Odds = EvenOdds(p.Open())
	case certain != 0:
		// These must be shot some time and tell nothing, so there is no choice to learn.
		c.Odds = EvenOdds(certain)
		c.Measures = [layouts.Slots]Outputs{}
	default:
		c.measure(p, &counts, candidates)
		k.consult(p.Hits, candidates)
		c.Odds = Odds{}
		for slot := range candidates.All() {
			c.Odds[slot] = float64(dot(k.weights[slot][:], c.Measures[slot][:]))
		}
		c.Odds.soften(candidates)
	}
}

// consult brings weights up to date.
func (k *Seeker) consult(hits, cells layouts.Bits) {
	if hits == k.hits && cells&^k.weighed == 0 {
		return
	}
	k.hits, k.weighed = hits, cells
	chart := ChartOf(hits)
	for slot := range cells.All() {
		k.traits = chart.Describe(k.traits[:0], slot)
		k.weights[slot] = k.pass.Forward(k.Network, k.traits)
	}
}

func (c *Choice) measure(p layouts.Position, counts *layouts.Counts, candidates layouts.Bits) {
	least, most := 1.0, 0.0
	for slot := range candidates.All() {
		least, most = min(least, counts.Chance(slot)), max(most, counts.Chance(slot))
	}
	// Chances differ little in the hunt and much in the sweep.
	keenness := 4.0
	if p.Hits.Len() >= SweepHits {
		keenness = 1.5
	}
	missed := func(cells layouts.Bits) float32 { return 2*float32((cells&p.Misses).Len())/float32(cells.Len()) - 1 }
	for slot := range candidates.All() {
		cell, chance := layouts.Bits(1)<<slot, counts.Chance(slot)
		if p.Hits.Len() == submarine.ShipCells-1 {
			// With one cell to find, a miss says nothing about the others. Their odds
			// then stay in proportion, and the rest of the game has a closed form.
			c.Measures[slot] = Outputs{constant: 1, greed: float32(math.Log(float64(counts.Covering[slot])))}
			continue
		}
		c.Measures[slot] = Outputs{
			constant:         1,
			flatness:         float32(2 * least / most),
			shotsFired:       float32(p.Shots()-25) / 12,
			greed:            float32(keenness * math.Log(chance/most)),
			excess:           float32(8 * (chance - least)),
			logExcess:        float32(math.Log(1+100*(chance-least)) / 2),
			besideMisses:     missed(cell.Neighbours()),
			diagonalToMisses: missed(cell.Diagonals()) / 2,
		}
	}
}
