package memory

import (
	"math"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

// A habit is one way in which a player may reuse a fleet.
type habit struct {
	// weight is its prior odds against a fresh fleet, shared by all the fleets.
	weight float64
	// stays is each ship's chance of lying where it lay.
	stays float64
	// turned says that the fleet may be turned or flipped first.
	turned bool
}

// habits are the same fleet, one with a ship or two moved, and a favourite ship.
var habits = [...]habit{{0.2, 1, true}, {0.03, 0.75, true}, {0.1, 0.2, false}}

// hitWeight is how much likelier a ship's place becomes for each hit in it.
const hitWeight = 6

// A belief is the posterior under a prior that expects fleets to be reused.
type belief struct {
	game.Analysis
	// share is the part of the unhit ship cells that memory accounts for.
	share float64
	// same is the chance that the whole fleet was used before.
	same float64
}

// believe mixes remembered fleets into a, the posterior of a uniform prior under
// which what was seen had the chance evidence.
func (m Memory) believe(a game.Analysis, evidence float64) belief {
	var (
		seen       = a.Seen
		size, open = seen.Size, seen.Open()
		ratio      = m.shipRatios(seen)
		claimed    = make([]float64, size.Area())
		total      = 1.0
		same       float64
	)
	for _, h := range habits {
		for _, fleet := range m.Fleets {
			images := imagesOf(fleet, size, h.turned)
			for _, image := range images {
				odds := h.weight / float64(len(m.Fleets)*len(images))
				if h.stays == 1 {
					odds *= indicator(m.fits(image, seen)) / evidence
					same += odds
				} else {
					for ship := range image.All() {
						odds *= 1 - h.stays + h.stays*ratio(ship)
					}
				}
				if total += odds; odds == 0 {
					continue
				}
				for ship := range image.All() {
					stayed := 1.0
					if h.stays < 1 {
						stayed = 1 - (1-h.stays)/(1-h.stays+h.stays*ratio(ship))
					}
					for c := range ship.Cells().Intersect(open).All() {
						claimed[size.Index(c)] += odds * stayed * indicator(a.Chance[size.Index(c)] > 0 || !a.Exact)
					}
				}
			}
		}
	}
	b := belief{Analysis: a, same: same / total}
	for _, odds := range claimed {
		b.share += odds / total / float64(m.Fleets[0].Cells().Len()-seen.Hits.Len())
	}
	b.Chance, b.Worth, b.Best = slices.Clone(a.Chance), make([]float64, size.Area()), engine.CellSet{}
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

// possible reports whether one ship could lie where it does.
func (m Memory) possible(ship engine.Ship, seen engine.Seen) bool {
	cells := ship.Cells()
	if sunk, found := seen.Sunk.At(ship.Corner); found {
		return sunk == ship
	}
	return cells.Intersect(seen.Misses.Union(seen.Sunk.Cells())).Empty() && (!m.Sinks || !cells.Minus(seen.Hits).Empty())
}

// shipRatios estimates how much likelier what was seen has made a ship's place.
// It counts each ship on its own, as an exact count for each would be too slow.
func (m Memory) shipRatios(seen engine.Seen) func(engine.Ship) float64 {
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
		places, sum := placesOf(piece, seen.Size), 0.0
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
	return func(ship engine.Ship) float64 { return ratios[ship] }
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
