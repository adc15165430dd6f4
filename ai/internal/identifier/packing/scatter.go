package packing

import (
	"context"
	"math/rand/v2"

	"periscope/engine"
	"periscope/engine/polyomino"
)

const (
	// maxThrows bounds the ships thrown down at random for one board.
	maxThrows = 1_000_000
	// Throwing is hopeless once less than a fifth of the floor is spare.
	leastSlackShare = 5
	shufflesPerShip = 50
)

// scatter draws positions for f, given one way in which it fits. They are
// exactly uniform if throwing the ships down works, and otherwise come from a
// randomised sweep and a shuffle.
func (f fleet) scatter(ctx context.Context, ships []ship, rng *rand.Rand) engine.CellSet {
	if f.slack()*leastSlackShare >= floorOf(f.size).Area() {
		if board, ok := f.throw(rng); ok {
			return board
		}
	}
	if swept := f.sweepFromAnyCorner(&budget{ctx, stepsPerChoice}, rng); swept != nil {
		ships = swept
	}
	f.shuffle(ships, rng)
	return boardOf(ships)
}

// throw starts again whenever two ships touch, since moving only the last one
// would favour some boards.
func (f fleet) throw(rng *rand.Rand) (engine.CellSet, bool) {
	var thrown []*spot
again:
	for throws := 0; throws < maxThrows; {
		var covered engine.CellSet
		thrown = thrown[:0]
		for _, g := range f.groups {
			for range g.copies {
				throws++
				s := &g.spots[rng.IntN(len(g.spots))]
				if overlap(&s.footprint, &covered) {
					continue again
				}
				covered, thrown = covered.Union(s.footprint), append(thrown, s)
			}
		}
		var board engine.CellSet
		for _, s := range thrown {
			board = board.Union(s.cells)
		}
		return board, true
	}
	return engine.CellSet{}, false
}

// sweepFromAnyCorner hides a sweep's habit of crowding the corner it starts in,
// by packing a mirror image of the fleet and flipping the result back.
func (f fleet) sweepFromAnyCorner(b *budget, rng *rand.Rand) []ship {
	across, down := rng.IntN(2) == 0, rng.IntN(2) == 0
	flip := func(cells engine.CellSet) (image engine.CellSet) {
		for c := range cells.All() {
			if across {
				c.X = f.size.Width - 1 - c.X
			}
			if down {
				c.Y = f.size.Height - 1 - c.Y
			}
			image = image.With(c)
		}
		return image
	}
	image := fleet{size: f.size}
	for _, g := range f.groups {
		var ways []polyomino.Shape
		for _, way := range g.ways {
			if box := way.Size(); box.Width <= f.size.Width && box.Height <= f.size.Height {
				ways = append(ways, polyomino.Of(flip(way.Cells())))
			}
		}
		image.groups = append(image.groups, newGroup(f.size, g.copies, ways))
	}
	for _, width := range widths {
		if ships, v := image.sweep(width, rng.Uint64(), b); v == fits {
			for i := range ships {
				cells := flip(ships[i].cells)
				ships[i].spot = spot{footprint(cells), cells}
			}
			return ships
		}
	}
	return nil
}

// shuffle lifts a few ships and puts them back uniformly, again and again. Each
// such step leaves the uniform distribution as it is, and moves others towards it.
func (f fleet) shuffle(ships []ship, rng *rand.Rand) {
	var open [3][]*spot
	for range shufflesPerShip * len(ships) {
		lifted := min(len(ships), 1+rng.IntN(len(open)))
		for i := range lifted {
			j := i + rng.IntN(len(ships)-i)
			ships[i], ships[j] = ships[j], ships[i]
		}
		var covered engine.CellSet
		for _, s := range ships[lifted:] {
			covered = covered.Union(s.footprint)
		}
		for i, s := range ships[:lifted] {
			open[i] = open[i][:0]
			spots := f.groups[s.group].spots
			for j := range spots {
				if !overlap(&spots[j].footprint, &covered) {
					open[i] = append(open[i], &spots[j])
				}
			}
		}
		putBack(ships[:lifted], open[:lifted], rng)
	}
}

// putBack moves each ship to one of its open spots, or else moves none.
func putBack(ships []ship, open [][]*spot, rng *rand.Rand) {
	const tries = 100
	drawn := make([]*spot, 0, 3)
again:
	for range tries {
		var covered engine.CellSet
		drawn = drawn[:0]
		for _, spots := range open {
			s := spots[rng.IntN(len(spots))]
			if overlap(&s.footprint, &covered) {
				continue again
			}
			covered, drawn = covered.Union(s.footprint), append(drawn, s)
		}
		for i, s := range drawn {
			ships[i].spot = *s
		}
		return
	}
}
