package main

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/ai/internal/submarine/tactics"
)

// A placement is the four larger ships, with the odds that a hider gives them.
type placement struct {
	cells layouts.Bits
	odds  float64
}

// listPlacements returns all four million in a random order, less any of no odds.
func listPlacements(habit tactics.Hider, rng *rand.Rand) []placement {
	var all []placement
	for _, square := range layouts.Squares {
		for _, line := range layouts.Lines {
			for i, first := range layouts.Dominoes {
				for _, second := range layouts.Dominoes[:i] {
					if cells := square | line | first | second; cells.Len() == 11 {
						if odds := habit.LargerOdds([]layouts.Bits{square, line, first, second}); odds > 0 {
							all = append(all, placement{cells, odds})
						}
					}
				}
			}
		}
	}
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// A knower is the solver with the hider's own habit as its prior. It plays all
// its games at once, so those that start alike share the work.
type knower struct {
	alongside float64
	rng       *rand.Rand
	shots     sample
}

// playKnowing returns a knower's adjusted shots against fleets of a habit.
func playKnowing(habit tactics.Hider, games int, rng *rand.Rand) sample {
	fleets := make([]layouts.Bits, games)
	for i := range fleets {
		fleets[i] = habit.Draw(rng).Cells()
	}
	k := knower{alongside: habit.Alongside, rng: rng}
	k.play(layouts.Position{}, listPlacements(habit, rng), fleets, 0)
	return k.shots
}

// play goes on with the games that have reached p, where fitting holds the
// placements that p allows. Luck uses the shot's exact chance under the habit.
func (k *knower) play(p layouts.Position, fitting []placement, fleets []layouts.Bits, luckSoFar float64) {
	if len(fleets) == 0 || fleets[0] == p.Hits {
		for range fleets {
			k.shots.add(float64(p.Shots()) - luckSoFar)
		}
		return
	}
	slot := k.choose(p, fitting)
	var total, empty float64
	for _, larger := range fitting {
		total += k.weigh(p, larger)
		empty += k.weigh(p.With(slot, false), larger)
	}
	swing := luck.Of(p, slot, true) - luck.Of(p, slot, false)
	for _, hit := range [...]bool{true, false} {
		next, surprise := p.With(slot, hit), empty/total
		if !hit {
			surprise--
		}
		going := keepFirst(fleets, func(ships layouts.Bits) bool { return ships.Has(slot) == hit })
		if len(going) > 0 {
			left := keepFirst(fitting, func(larger placement) bool { return k.weigh(next, larger) > 0 })
			k.play(next, left, going, luckSoFar+surprise*swing)
		}
	}
}

// keepFirst moves the items that pass a test to the front, and returns those.
func keepFirst[T any](items []T, test func(T) bool) []T {
	n := 0
	for i, item := range items {
		if test(item) {
			items[n], items[i] = item, items[n]
			n++
		}
	}
	return items[:n]
}

// choose returns the cell least likely to be empty. Early on it judges by a
// sample of the placements.
func (k *knower) choose(p layouts.Position, fitting []placement) (best int) {
	const sampled = 10_000
	var empty [layouts.Slots]float64
	for i := 0; i < len(fitting); i += 1 + len(fitting)/sampled {
		larger := fitting[i]
		// All the free cells of one kind leave the same weight when barred.
		free, beside := p.Open()&^larger.cells, larger.cells.Neighbours()
		for _, cells := range [...]layouts.Bits{free & beside, free &^ beside} {
			if cells == 0 {
				continue
			}
			weight := k.weigh(p.With(cells.First(), false), larger)
			for slot := range cells.All() {
				empty[slot] += weight
			}
		}
	}
	best = p.Open().Pick(k.rng)
	for slot := range p.Open().All() {
		if empty[slot] < empty[best] {
			best = slot
		}
	}
	return best
}

// weigh sums the odds of the layouts that fit p and include a placement.
func (k *knower) weigh(p layouts.Position, larger placement) float64 {
	singles := p.Hits &^ larger.cells
	if larger.cells&p.Misses != 0 || singles.Len() > 2 {
		return 0
	}
	odds, beside := larger.odds, larger.cells.Neighbours()
	for range (singles & beside).Len() {
		odds *= k.alongside
	}
	free := p.Open() &^ larger.cells
	near, far := float64((free & beside).Len()), float64((free &^ beside).Len())
	one := k.alongside*near + far
	two := (one*one - k.alongside*k.alongside*near - far) / 2
	return odds * [...]float64{two, one, 1}[singles.Len()]
}
