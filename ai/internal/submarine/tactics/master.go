package tactics

import (
	"math"
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// Master draws a shot from the odds that a Seeker gives.
func Master(p layouts.Position, rng *rand.Rand) int {
	var seeker Seeker
	odds := seeker.Odds(p)
	return odds.Draw(rng)
}

// The measures of a cell, each scaled to vary by about 1.
const (
	constant = iota
	// flatness is the lowest chance divided by the highest. Near 1, the order of shots costs
	// nothing against a uniform hider, so it can be chosen to beat an adversarial one.
	flatness
	shotsFired
	// logShare is the logarithm of the cell's chance divided by the best chance.
	logShare
	// excess is the cell's chance above the lowest, which is roughly its chance of a larger ship.
	excess
	logExcess
	besideMisses
	diagonalToMisses
)

// endgameHits is the number of hits at which only the 1x1 ships may be left.
const endgameHits = submarine.ShipCells - 2

// A Seeker computes master's odds of shooting each cell. It caches the network's outputs, which
// stay valid until the next hit, so reusing one through a game is faster. The zero value is ready.
type Seeker struct {
	// weights holds the network's outputs for the cells in cached, given hits.
	hits, cached layouts.Bits
	weights      [layouts.Slots]vector
	features     []input
}

// Odds returns the probability that master shoots each cell.
func (s *Seeker) Odds(p layouts.Position) (odds Odds) {
	counts := layouts.CachedCount(p)
	var candidates, certain layouts.Bits
	for slot := range p.Open().All() {
		if n := counts.Covering[slot]; n > 0 {
			candidates |= 1 << slot
			if n == counts.Layouts {
				certain |= 1 << slot
			}
		}
	}
	if candidates == 0 || p.Hits.Len() >= submarine.ShipCells {
		return EvenOdds(p.Open())
	}
	if certain != 0 {
		// These must be shot eventually and reveal nothing, so the order does not matter.
		return EvenOdds(certain)
	}
	s.updateWeights(p.Hits, candidates)
	measures := measure(p, &counts, candidates)
	for slot := range candidates.All() {
		odds[slot] = float64(dot(&s.weights[slot], &measures[slot]))
	}
	odds.softmax(candidates)
	return odds
}

// updateWeights runs the network, unless its outputs are cached.
func (s *Seeker) updateWeights(hits, cells layouts.Bits) {
	if hits == s.hits && cells&^s.cached == 0 {
		return
	}
	s.hits, s.cached = hits, cells
	encoder, network := newEncoder(hits), masterNetwork()
	for slot := range cells.All() {
		s.features = encoder.appendFeatures(s.features[:0], slot)
		s.weights[slot] = network.forward(s.features)
	}
}

// measure returns the measures of each candidate cell.
func measure(p layouts.Position, counts *layouts.Counts, candidates layouts.Bits) (measures [layouts.Slots]vector) {
	least, most := 1.0, 0.0
	for slot := range candidates.All() {
		least, most = min(least, counts.Chance(slot)), max(most, counts.Chance(slot))
	}
	// Chances differ little before the endgame, and a lot during it.
	scale := 4.0
	if p.Hits.Len() >= endgameHits {
		scale = 1.5
	}
	// missed is the fraction of cells that are misses, scaled to run from -1 to 1.
	missed := func(cells layouts.Bits) float32 { return 2*float32((cells&p.Misses).Len())/float32(cells.Len()) - 1 }
	for slot := range candidates.All() {
		cell, chance := layouts.Bits(1)<<slot, counts.Chance(slot)
		if p.Hits.Len() == submarine.ShipCells-1 {
			// With one cell left to find, a miss does not change the other cells' relative odds.
			measures[slot] = vector{constant: 1, logShare: float32(math.Log(float64(counts.Covering[slot])))}
			continue
		}
		measures[slot] = vector{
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
	return measures
}
