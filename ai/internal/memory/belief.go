package memory

import (
	"math"
	"slices"

	"periscope/ai/game"
	"periscope/ai/internal/habits"
	"periscope/engine"
)

// A reuse is one way in which a player may reuse a fleet.
type reuse struct {
	// weight is its prior odds against a fresh fleet, divided among the remembered fleets.
	weight float64
	// stays is each ship's chance of keeping its old position.
	stays float64
	// turned says that the fleet may be rotated or reflected first.
	turned bool
}

var reuses = [...]reuse{
	{weight: 0.2, stays: 1, turned: true},     // the same fleet
	{weight: 0.03, stays: 0.75, turned: true}, // the same, with a ship or two moved
	{weight: 0.1, stays: 0.2},                 // a favourite place for one ship
}

// hitWeight multiplies the weight of a ship's position for each hit that it covers.
const hitWeight = 6

// A belief is the posterior under a prior that expects fleets to be reused.
type belief struct {
	game.Analysis
	// share is the fraction of the unhit ship cells that remembered fleets account for.
	share float64
	// same is the chance that the whole fleet was used before.
	same float64
	// fresh is the posterior for a fleet that is not reused. It is set only against a person.
	fresh *habits.Belief
}

// believe mixes remembered fleets into a, which is the posterior for a fresh fleet.
// evidence is the probability, for a fresh fleet, of the results seen so far.
func (m Memory) believe(a game.Analysis, evidence float64) belief {
	var (
		seen       = a.Seen
		size, open = seen.Size, seen.Open()
		ratio      = m.shipRatios(seen)
		claimed    = make([]float64, size.Area())
		total      = 1.0
		same       float64
	)
	for _, r := range reuses {
		for _, fleet := range m.Fleets {
			images := imagesOf(fleet, size, r.turned)
			for _, image := range images {
				odds := r.weight / float64(len(m.Fleets)*len(images))
				if r.stays == 1 {
					if !m.fits(image, seen) {
						continue
					}
					odds *= 1 / evidence
					same += odds
				} else {
					for ship := range image.All() {
						odds *= 1 - r.stays + r.stays*ratio[ship]
					}
				}
				total += odds
				if odds == 0 {
					continue
				}
				for ship := range image.All() {
					stayed := 1.0
					if r.stays < 1 {
						stayed = 1 - (1-r.stays)/(1-r.stays+r.stays*ratio[ship])
					}
					for c := range ship.Cells().Intersect(open).All() {
						if i := size.Index(c); a.Chance[i] > 0 || !a.Exact {
							claimed[i] += odds * stayed
						}
					}
				}
			}
		}
	}
	b := belief{Analysis: a, same: same / total}
	for _, odds := range claimed {
		b.share += odds / total / float64(m.Fleets[0].Cells().Len()-seen.Hits.Len())
	}
	b.Chance = slices.Clone(a.Chance)
	b.Worth = make([]float64, size.Area())
	b.Best = engine.CellSet{}
	for c := range open.All() {
		i := size.Index(c)
		b.Worth[i] = a.Chance[i]*max(0, 1-b.share) + claimed[i]/total
		b.Chance[i] = b.Worth[i]
	}
	best := slices.Max(b.Worth)
	for c := range open.All() {
		if b.Worth[size.Index(c)] >= best-1e-12 {
			b.Best = b.Best.With(c)
		}
	}
	return b
}

// fits reports whether a fleet would have given every answer seen.
func (m Memory) fits(fleet engine.Fleet, seen engine.Seen) bool {
	if fleet.Cells().Intersect(seen.Known()) != seen.Hits {
		return false
	}
	for ship := range fleet.All() {
		if !m.possible(ship, seen) {
			return false
		}
	}
	return true
}

// possible reports whether the results seen allow this ship's position, ignoring the other ships.
func (m Memory) possible(ship engine.Ship, seen engine.Seen) bool {
	cells := ship.Cells()
	if sunk, found := seen.Sunk.At(ship.Corner); found {
		return sunk == ship
	}
	blocked := seen.Misses.Union(seen.Sunk.Cells())
	wouldHaveSunk := m.Sinks && cells.Minus(seen.Hits).Empty()
	return cells.Intersect(blocked).Empty() && !wouldHaveSunk
}

// shipRatios estimates the likelihood ratio of each position of a ship, given the results seen.
// It treats ships as independent, because an exact count for each would be too slow.
func (m Memory) shipRatios(seen engine.Seen) map[engine.Ship]float64 {
	copies, afloat := map[engine.Size]float64{}, map[engine.Size]float64{}
	for ship := range m.Fleets[0].All() {
		copies[ship.Piece()]++
		afloat[ship.Piece()]++
	}
	for ship := range seen.Sunk.All() {
		afloat[ship.Piece()]--
	}
	ratios, sunk := map[engine.Ship]float64{}, seen.Sunk.Cells()
	for piece := range copies {
		places, sum := seen.Size.Ships(piece), 0.0
		weights := make([]float64, len(places))
		for i, ship := range places {
			if cells := ship.Cells(); cells.Intersect(sunk).Empty() && m.possible(ship, seen) {
				weights[i] = math.Pow(hitWeight, float64(cells.Intersect(seen.Hits).Len()))
				sum += weights[i]
			}
		}
		prior := copies[piece] / float64(len(places))
		for i, ship := range places {
			if weights[i] > 0 {
				ratios[ship] = min(1, afloat[piece]*weights[i]/sum) / prior
			} else if m.possible(ship, seen) {
				ratios[ship] = 1 / prior
			}
		}
	}
	return ratios
}

// imagesOf returns a fleet and, if turned, its rotations and reflections that fit the board.
func imagesOf(fleet engine.Fleet, size engine.Size, turned bool) []engine.Fleet {
	if !turned {
		return []engine.Fleet{fleet}
	}
	images := make([]engine.Fleet, size.Transforms())
	for t := range size.Transforms() {
		for ship := range fleet.All() {
			images[t] = images[t].With(t.Ship(ship, size))
		}
	}
	return images
}
