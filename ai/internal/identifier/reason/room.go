package reason

import (
	"periscope/engine"
	"periscope/engine/polyomino"
)

// areas splits places into patches that do not touch each other, even at a corner.
func (p position) areas(places []place) (areas [][]place) {
	for left := covered(places); !left.Empty(); {
		var area engine.CellSet
		for grown := engine.SetOf(left.Nth(0)); grown != area; {
			area = grown
			grown = polyomino.Halo(area).Intersect(left)
		}
		areas = append(areas, p.where(places, func(q place) bool { return meet(q.cells, area) }))
		left = left.Minus(area)
	}
	return areas
}

// room returns how many ships the places can hold at once, up to most. A search that runs out of steps assumes
// that another ship fits, so room never returns too few, and "there is no room" is always a proof.
func (p position) room(places []place, most int) (ships int) {
	for _, area := range p.areas(places) {
		deadline := p.work.spent + roomSteps
		for n := 1; ships < most && p.mayHold(area, n, deadline); n++ {
			ships++
		}
	}
	return ships
}

func (p position) mayHold(places []place, ships, deadline int) bool {
	if ships == 1 || len(places) < ships {
		return len(places) >= ships
	}
	for i, first := range places {
		apart := p.where(places[i+1:], func(q place) bool { return !first.clashes(q) })
		if p.work.spent > deadline || p.mayHold(apart, ships-1, deadline) {
			return true
		}
	}
	return false
}

// occupiedAreas returns the areas that must hold a ship of a kind, because the others cannot hold them all.
func (p position) occupiedAreas(k kind) (occupied [][]place) {
	areas := p.areas(k.places)
	rooms := make([]int, len(areas))
	total := 0
	for i, area := range areas {
		rooms[i] = p.room(area, k.missing)
		total += rooms[i]
	}
	for i, area := range areas {
		if total-rooms[i] < k.missing {
			occupied = append(occupied, area)
		}
	}
	return occupied
}

// blocksOthers reports whether a ship of kinds[own] at this place leaves some kind too little room, or leaves an
// unfinished ship no place.
func (p position) blocksOthers(own int, taken place) bool {
	reachable := taken.cells
	for i, k := range p.kinds {
		missing := k.missing
		if i == own {
			missing--
		}
		if missing == 0 {
			continue
		}
		left := p.where(k.places, func(q place) bool { return !taken.clashes(q) })
		if p.room(left, missing) < missing {
			return true
		}
		reachable = reachable.Union(covered(left))
	}
	return !engine.UnionOf(p.unfinished).Minus(reachable).Empty()
}
