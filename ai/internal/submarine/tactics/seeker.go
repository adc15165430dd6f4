package tactics

import (
	"math"

	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// What a seeker measures in each cell, scaled to vary by about one.
const (
	constant = iota
	// flatness is the lowest chance over the highest. Near 1, the order of shots
	// costs nothing against a uniform hider, and can be chosen against an
	// adversarial one.
	flatness
	shotsFired
	// logShare is the logarithm of the cell's chance over the best chance.
	logShare
	// excess is the chance above the lowest, and so about that of a larger ship.
	excess
	logExcess
	besideMisses
	diagonalToMisses
)

// EndgameHits is the number of hits at which only the 1x1 ships may be left.
const EndgameHits = submarine.ShipCells - 2

// A Seeker shoots each cell that may hold a ship with odds that grow
// exponentially with its score, a weighted sum of its measures. The network
// gives each cell its weights from the hits alone, so they last until the next hit.
type Seeker struct {
	Network *Network

	// weights caches the network's outputs for the cells in cached, given hits.
	hits, cached layouts.Bits
	weights      [layouts.Slots]Outputs
	pass         Pass
	features     []Input
}

func newSeekerNetwork() *Network { return NewNetwork(FeatureCount, 48, 16) }

// An Evaluation is a seeker's policy in one position, with the inputs that gave
// it.
type Evaluation struct {
	Odds Odds
	// Measures holds what each cell's weights multiply.
	Measures [layouts.Slots]Outputs
}

// Evaluate fills in the evaluation of a position.
func (k *Seeker) Evaluate(p layouts.Position, c *Evaluation) {
	counts := layouts.Recall(p)
	var candidates, certain layouts.Bits
	for slot := range p.Open().All() {
		if n := counts.Covering[slot]; n > 0 {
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
		k.updateWeights(p.Hits, candidates)
		c.Odds = Odds{}
		for slot := range candidates.All() {
			c.Odds[slot] = float64(dot(k.weights[slot][:], c.Measures[slot][:]))
		}
		c.Odds.softmax(candidates)
	}
}

// updateWeights runs the network, unless its outputs are cached.
func (k *Seeker) updateWeights(hits, cells layouts.Bits) {
	if hits == k.hits && cells&^k.cached == 0 {
		return
	}
	k.hits, k.cached = hits, cells
	encoder := NewEncoder(hits)
	for slot := range cells.All() {
		k.features = encoder.AppendFeatures(k.features[:0], slot)
		k.weights[slot] = k.pass.Forward(k.Network, k.features)
	}
}

func (c *Evaluation) measure(p layouts.Position, counts *layouts.Counts, candidates layouts.Bits) {
	least, most := 1.0, 0.0
	for slot := range candidates.All() {
		least, most = min(least, counts.Chance(slot)), max(most, counts.Chance(slot))
	}
	// Chances differ little before the endgame, and much in it.
	scale := 4.0
	if p.Hits.Len() >= EndgameHits {
		scale = 1.5
	}
	missed := func(cells layouts.Bits) float32 { return 2*float32((cells&p.Misses).Len())/float32(cells.Len()) - 1 }
	for slot := range candidates.All() {
		cell, chance := layouts.Bits(1)<<slot, counts.Chance(slot)
		if p.Hits.Len() == submarine.ShipCells-1 {
			// With one cell to find, a miss says nothing about the others. Their odds
			// then stay in proportion, and the rest of the game has a closed form.
			c.Measures[slot] = Outputs{constant: 1, logShare: float32(math.Log(float64(counts.Covering[slot])))}
			continue
		}
		c.Measures[slot] = Outputs{
			constant:         1,
			flatness:         float32(2 * least / most),
			shotsFired:       float32(p.Shots()-25) / 12,
			logShare:         float32(scale * math.Log(chance/most)),
			excess:           float32(8 * (chance - least)),
			logExcess:        float32(math.Log(1+100*(chance-least)) / 2),
			besideMisses:     missed(cell.Neighbours()),
			diagonalToMisses: missed(cell.Diagonals()) / 2,
		}
	}
}
