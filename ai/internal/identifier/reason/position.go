package reason

import (
	"slices"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// A place is a position that a missing ship could take.
type place struct {
	cells engine.CellSet
	// halo is cells and all their neighbours, where no other ship may lie.
	halo engine.CellSet
}

func (p place) clashes(other place) bool { return meet(p.halo, other.cells) }

func meet(a, b engine.CellSet) bool { return !a.Intersect(b).Empty() }

// A kind is the missing ships that can take the same places. It is usually one group. Groups of one size are
// merged where their shapes are unknown or equal, as nothing tells which of them a finished ship belongs to.
type kind struct {
	// group is the index of its first group, and groups is how many it has.
	group, groups int
	cells         int
	missing       int
	// shapes lists the shapes that it can have. It is empty while any shape is possible.
	shapes []polyomino.Shape
	// models holds a finished ship of each shape, if the shapes were learned from those ships.
	models engine.CellSet
	places []place
}

// A position is what is known of a board, split into ships.
type position struct {
	rules identifier.Rules
	seen  engine.Seen
	work  *work

	finished, unfinished []engine.CellSet
	// kinds holds those that have a missing ship.
	kinds []kind
}

// newPosition leaves the kinds without places: see listPlaces.
func newPosition(rules identifier.Rules, seen engine.Seen, w *work) position {
	p := position{rules: rules, seen: seen, work: w, kinds: kindsOf(rules)}
	parts := polyomino.Split(seen.Hits)
	// Whether a part can grow depends on the larger ones being finished.
	slices.SortStableFunc(parts, func(a, b engine.CellSet) int { return b.Len() - a.Len() })
	for _, part := range parts {
		hasLarger := slices.ContainsFunc(p.kinds, func(k kind) bool { return k.missing > 0 && k.cells > part.Len() })
		if hasLarger && !p.exits(part).Empty() {
			p.unfinished = append(p.unfinished, part)
		} else {
			p.finish(part)
		}
	}
	p.kinds = slices.DeleteFunc(p.kinds, func(k kind) bool { return k.missing <= 0 })
	for i, k := range p.kinds {
		if len(k.shapes) < k.groups && rules.Fleet == identifier.Unknown {
			p.kinds[i].shapes, p.kinds[i].models = nil, engine.CellSet{}
		}
	}
	return p
}

func kindsOf(rules identifier.Rules) (kinds []kind) {
	for group, g := range rules.Groups {
		var shapes []polyomino.Shape
		if len(rules.Shapes) > 0 {
			shapes = []polyomino.Shape{rules.Shapes[group].Canonical(rules.Symmetry)}
		}
		i := slices.IndexFunc(kinds, func(k kind) bool { return k.cells == g.Cells && slices.Equal(k.shapes, shapes) })
		if i < 0 {
			i = len(kinds)
			kinds = append(kinds, kind{group: group, cells: g.Cells, shapes: shapes})
		}
		kinds[i].groups++
		kinds[i].missing += g.Copies
	}
	return kinds
}

// finish counts a ship against its kind, and learns its shape.
func (p *position) finish(ship engine.CellSet) {
	p.finished = append(p.finished, ship)
	shape := polyomino.Of(ship).Canonical(p.rules.Symmetry)
	for i := range p.kinds {
		k := &p.kinds[i]
		switch {
		case slices.Contains(k.shapes, shape):
			k.missing--
		case k.cells == ship.Len() && p.rules.Fleet == identifier.Unknown:
			k.missing--
			k.shapes = append(k.shapes, shape)
			k.models = k.models.Union(ship)
		}
	}
}

// exits returns the open cells that share an edge with part.
func (p position) exits(part engine.CellSet) engine.CellSet {
	return polyomino.Beside(part).Intersect(p.seen.Open())
}

// listPlaces gives each kind its places. It returns false if there are too many to list.
func (p position) listPlaces() bool {
	free := p.seen.Size.Cells().Minus(p.seen.Misses).Minus(polyomino.Halo(engine.UnionOf(p.finished)))
	left := mostPlaces
	for i := range p.kinds {
		k := &p.kinds[i]
		add := func(cells engine.CellSet) {
			halo := polyomino.Halo(cells)
			if !meet(halo.Minus(cells), p.seen.Hits) {
				k.places = append(k.places, place{cells, halo})
			}
		}
		for _, shape := range k.shapes {
			for _, orientation := range shape.Orientations(p.rules.Symmetry) {
				slide(orientation, free, add)
				p.work.spent += free.Len()
			}
		}
		if len(k.shapes) == 0 {
			g := grower{free: free, size: k.cells, left: left, found: add}
			g.growAll()
			p.work.spent += left - g.left
			left = g.left
		}
	}
	return left > 0
}

// slide calls found with each position of a shape, as it lies, within free.
func slide(shape polyomino.Shape, free engine.CellSet, found func(engine.CellSet)) {
	offsets := slices.Collect(shape.Cells().All())
	for first := range free.All() {
		var cells engine.CellSet
		for _, offset := range offsets {
			c := engine.Cell{X: first.X + offset.X - offsets[0].X, Y: first.Y + offset.Y - offsets[0].Y}
			if !free.Has(c) {
				break
			}
			cells = cells.With(c)
		}
		if cells.Len() == len(offsets) {
			found(cells)
		}
	}
}

// A grower finds each connected set of size cells within free once, by Redelmeier's method. Among many empty
// cells that is much faster than sliding every shape.
type grower struct {
	free engine.CellSet
	size int
	// left is how many more sets, whole or partial, it may visit.
	left  int
	found func(engine.CellSet)
}

func (g *grower) growAll() {
	var earlier engine.CellSet
	for first := range g.free.All() {
		earlier = earlier.With(first)
		g.grow(engine.CellSet{}, engine.SetOf(first), earlier)
	}
}

// grow extends ship by each untried cell in turn. No cell of reached is offered again.
func (g *grower) grow(ship, untried, reached engine.CellSet) {
	for c := range untried.All() {
		if g.left <= 0 {
			return
		}
		g.left--
		added := engine.SetOf(c)
		untried = untried.Minus(added)
		if larger := ship.Union(added); larger.Len() == g.size {
			g.found(larger)
		} else {
			fresh := polyomino.Beside(added).Intersect(g.free).Minus(reached)
			g.grow(larger, untried.Union(fresh), reached.Union(fresh))
		}
	}
}

// where returns the places that pass a test.
func (p position) where(places []place, test func(place) bool) (kept []place) {
	p.work.spent += len(places)
	for _, candidate := range places {
		if test(candidate) {
			kept = append(kept, candidate)
		}
	}
	return kept
}

// placesOver returns the places of every kind that cover any of cells.
func (p position) placesOver(cells engine.CellSet) (places []place) {
	for _, k := range p.kinds {
		places = append(places, p.where(k.places, func(q place) bool { return meet(q.cells, cells) })...)
	}
	return places
}

// models returns the finished ships from which the missing ones' shapes are known.
func (p position) models() (all engine.CellSet) {
	for _, k := range p.kinds {
		all = all.Union(k.models)
	}
	return all
}

func cellsOf(places []place) []engine.CellSet {
	sets := make([]engine.CellSet, len(places))
	for i, p := range places {
		sets[i] = p.cells
	}
	return sets
}

func covered(places []place) (all engine.CellSet) {
	for _, p := range places {
		all = all.Union(p.cells)
	}
	return all
}
