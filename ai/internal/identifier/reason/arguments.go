package reason

import (
	"math"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// Next returns the shortest argument that decides an open cell. ok is false if there is none, or if pacer has ended.
func Next(pacer game.Pacer, rules identifier.Rules, seen engine.Seen) (hint game.Hint, ok bool) {
	best := cheapest(rules, seen, math.MaxInt32, newWork(pacer))
	return best.hint, best.found()
}

// A choice holds the cheapest argument offered so far. Of equal ones, it keeps the first.
type choice struct {
	hint game.Hint
	// cost starts just above the limit.
	cost int
}

func (c *choice) found() bool { return c.hint.Reason != "" }

func (c *choice) offer(cost int, hint game.Hint) {
	if cost < c.cost && !hint.Cells.Empty() && len(hint.Places) <= mostPlacesShown {
		c.hint, c.cost = hint, cost
	}
}

// cheapest finds the cheapest argument that costs at most limit.
func cheapest(rules identifier.Rules, seen engine.Seen, limit int, w *work) choice {
	best := choice{cost: limit + 1}
	p := newPosition(rules, seen, w)
	p.offerApart(&best)
	p.offerExit(&best)
	if best.found() || w.stopped() || !p.listPlaces() {
		return best
	}
	p.offerNoRoom(&best)
	if best.found() {
		return best
	}
	p.offerFromPlaces(&best)
	for i := range p.kinds {
		if best.cost > comparingCost+1 && !w.stopped() {
			p.offerFromFittingShapes(&best, i)
		}
	}
	return best
}

func (p position) offerApart(best *choice) {
	for _, ship := range p.finished {
		best.offer(0, game.Hint{Reason: game.Apart, From: ship, Cells: polyomino.Halo(ship).Intersect(p.seen.Open())})
	}
}

// offerExit grows a part that has one way to go, unless a missing ship is as small as the part.
func (p position) offerExit(best *choice) {
	for _, part := range p.unfinished {
		mustGrow := true
		for _, k := range p.kinds {
			mustGrow = mustGrow && k.cells != part.Len()
		}
		if exits := p.exits(part); mustGrow && exits.Len() == 1 {
			best.offer(1, game.Hint{Reason: game.Exit, From: part, Cells: exits, Ship: true})
		}
	}
}

func (p position) offerNoRoom(best *choice) {
	unreachable := p.seen.Open()
	for _, k := range p.kinds {
		unreachable = unreachable.Minus(covered(k.places))
	}
	best.offer(1, game.Hint{Reason: game.NoRoom, Cells: unreachable, Models: p.models()})
}

func (p position) offerFromPlaces(best *choice) {
	for _, part := range p.unfinished {
		places := p.placesOver(part)
		p.offerOneOf(best, len(places), places, game.Hint{Reason: game.Grow, From: part, Models: p.models()})
	}
	total := 0
	for _, k := range p.kinds {
		total += len(k.places)
		for _, area := range p.occupiedAreas(k) {
			elsewhere := len(k.places) - len(area)
			hint := k.hint(game.Area)
			if elsewhere == 0 {
				hint.Reason = game.Cover
			}
			p.offerOneOf(best, len(area)+(elsewhere+2)/3, area, hint)
		}
	}
	if best.cost > supposingCost && total <= mostPlacesSupposed {
		p.offerNeeded(best)
		p.offerBlocks(best, total)
	}
}

func (k kind) hint(reason game.Reason) game.Hint {
	return game.Hint{Reason: reason, Group: k.group, Missing: k.missing, Models: k.models}
}

// offerOneOf completes a hint, given that a ship lies at one of the places. It prefers ship cells to empty ones.
func (p position) offerOneOf(best *choice, cost int, places []place, hint game.Hint) {
	if len(places) == 0 || len(places) > mostPlacesShown {
		return
	}
	coveredByAll, touchedByAll := p.seen.Open(), p.seen.Open()
	for _, q := range places {
		coveredByAll = coveredByAll.Intersect(q.cells)
		touchedByAll = touchedByAll.Intersect(q.halo.Minus(q.cells))
	}
	hint.Places = cellsOf(places)
	hint.Cells, hint.Ship = coveredByAll, true
	if coveredByAll.Empty() {
		hint.Cells, hint.Ship = touchedByAll, false
	}
	best.offer(cost, hint)
}

// offerNeeded supposes that a cell is empty. With one ship missing, that would be Cover in other words.
func (p position) offerNeeded(best *choice) {
	for _, k := range p.kinds {
		if k.missing == 1 {
			continue
		}
		for c := range covered(k.places).Intersect(p.seen.Open()).All() {
			avoiding := p.where(k.places, func(q place) bool { return !q.cells.Has(c) })
			cost := supposingCost + len(avoiding)
			if cost < best.cost && p.room(avoiding, k.missing) < k.missing {
				hint := k.hint(game.Needed)
				hint.Cells, hint.Ship, hint.Places = engine.SetOf(c), true, cellsOf(avoiding)
				best.offer(cost, hint)
			}
		}
	}
}

// offerBlocks supposes that a cell is a ship. total counts the places of all kinds.
func (p position) offerBlocks(best *choice, total int) {
	for c := range p.seen.Open().All() {
		places := p.placesOver(engine.SetOf(c))
		cost := supposingCost + 2*len(places) + total/4
		if len(places) > 0 && cost < best.cost && p.allBlock(c) {
			best.offer(cost, game.Hint{
				Reason: game.Blocks, Cells: engine.SetOf(c), Places: cellsOf(places), Models: p.models(),
			})
		}
	}
}

func (p position) allBlock(c engine.Cell) bool {
	for i, k := range p.kinds {
		for _, q := range k.places {
			if q.cells.Has(c) && !p.blocksOthers(i, q) {
				return false
			}
		}
	}
	return true
}

// offerFromFittingShapes argues again from places, with only the shapes of kinds[i] that fit often enough.
func (p position) offerFromFittingShapes(best *choice, i int) {
	narrowed, tried, ok := p.withFittingShapes(i)
	if !ok {
		return
	}
	comparing := comparingCost + tried
	then := choice{cost: best.cost - comparing}
	narrowed.offerFromPlaces(&then)
	then.hint.ShapesGroup = p.kinds[i].group
	for _, shape := range narrowed.kinds[i].shapes {
		then.hint.Shapes = append(then.hint.Shapes, shape.Rows())
	}
	best.offer(comparing+then.cost, then.hint)
}
