package deduce

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

// A choice is the shapes chosen so far.
type choice struct {
	// key is a sum of hashes, so the order of choosing does not matter.
	key uint64
	// weight is the product of the shapes' weights.
	weight float64
}

func (c choice) with(other choice) choice { return choice{c.key + other.key, c.weight * other.weight} }

// densityOf is roughly the fraction of the board that the other ships deny to one ship.
func densityOf(f *fleet) float64 {
	corners := 2 * (f.cells + f.ships)
	return min(1, float64(corners*(f.ships-1))/float64(f.ships*(f.size.Width+1)*(f.size.Height+1)))
}

// edgeBonusOf returns the powers of 1/k, where k is roughly the fraction of the
// other ships' layouts that remains when one more cell is denied to them. The
// lower bound on k keeps shapes that rarely fit from outweighing the rest.
func edgeBonusOf(density float64) (edgeBonus [32]float64) {
	for n := range edgeBonus {
		edgeBonus[n] = power(1/max(0.75, 1-float64(density/2)), n)
	}
	return edgeBonus
}

// choose returns the choice of one shape for a group. Its weight is the inverse of an estimate of
// the boards that have the shape. Each copy may take any placement, and placements at an edge
// count for more, because they deny fewer cells to other ships.
func (f *fleet) choose(g group, index int) choice {
	along := func(slack int, before, after uint8) float64 {
		if slack <= 0 {
			return float64(max(0, slack+1)) * f.edgeBonus[before] * f.edgeBonus[after]
		}
		return f.edgeBonus[before] + float64(slack-1) + f.edgeBonus[after]
	}
	s, places := g.shapes[index], 0.0
	for _, o := range g.orientations[s.first:s.end] {
		across := along(f.size.Width-int(o.width), o.left, o.right)
		down := along(f.size.Height-int(o.height), o.top, o.bottom)
		places += float64(across * down)
	}
	key := mix(uint64(index)<<16 | uint64(g.copies)<<4 | uint64(g.cells))
	return choice{key, power(f.edgeBonus[s.border]/places, g.copies)}
}

// prior is the weight of one board that has the shapes c.
func (f *fleet) prior(c choice) float64 {
	if f.boardsByShapes != nil {
		return 1 / f.boardsByShapes[c.key]
	}
	return c.weight
}

var shapeCountCache, _ = lru.New[string, map[uint64]float64](64)

// fleetWithPrior returns a fleet with boardsByShapes set, if it is small enough to
// count.
func (w *workspace) fleetWithPrior(pacer game.Pacer, rules identifier.Rules) *fleet {
	f, key := fleetOf(rules), keyOf(rules)
	if f.known || f.ships == 1 {
		return f
	}
	boardsByShapes, ok := shapeCountCache.Get(key)
	if !ok {
		t := w.newTable(pacer, f, engine.Seen{Size: f.size}, quickPlacements)
		if total, done := t.count(pacer, limits{steps: shapeCountSteps, byShapes: true}); done {
			boardsByShapes = total.boardsByShapes
		}
		if pacer.Err() == nil {
			shapeCountCache.Add(key, boardsByShapes)
		}
	}
	f.boardsByShapes = boardsByShapes
	return f
}

// power is used in place of math.Pow, whose last bit differs between machines.
func power(x float64, n int) float64 {
	result := 1.0
	for range n {
		result *= x
	}
	return result
}

// mix is the SplitMix64 finaliser.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
