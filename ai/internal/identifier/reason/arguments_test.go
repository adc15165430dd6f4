package reason

import (
	"math/rand/v2"
	"slices"
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/ai/internal/identifier/packing"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// rulesFor draws shapes if the fleet needs them.
func rulesFor(t testing.TB, p identifier.Params, rng *rand.Rand) identifier.Rules {
	var shapes []polyomino.Shape
	if p.Fleet == identifier.Random {
		shapes = solvertest.Must(packing.Shapes(game.Unpaced(t.Context()), p, rng))
	}
	return solvertest.Must(identifier.NewRules(p, shapes))
}

func TestTheShortestArgumentIsChosen(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{Width: 5, Height: 3, Config: "2*3"})
	for reason, test := range map[game.Reason]struct{ board, concluded string }{
		game.Apart:  {"XXX..\no.oo.\n.....", "...#.\n.#...\n....."},
		game.Exit:   {"Xo...\n.....\n.....", ".....\n#....\n....."},
		game.NoRoom: {".o...\no....\n.....", "#....\n.....\n....."},
		game.Area:   {"..o..\n.ooo.\nooooo", "##...\n#....\n....."},
	} {
		hint, _ := Next(game.Unpaced(t.Context()), rules, solvertest.Drawn(test.board).Seen)
		if hint.Reason != reason || hint.Cells != solvertest.Drawn(test.concluded).Ships {
			cells := slices.Collect(hint.Cells.All())
			t.Errorf("in\n%s\nthe hint is %s at %v, want %s", test.board, hint.Reason, cells, reason)
		}
	}
}

// Each hint is checked twice: its conclusion against the exhaustive solver, and its reason against plain code.
func TestEveryHintsReasonIsTrue(t *testing.T) {
	pacer := game.Unpaced(t.Context())
	rng := rand.New(rand.NewPCG(1, 1))
	given := map[game.Reason]int{}
	var withShapes, withModels int
	for _, spec := range []identifier.Spec{
		{Config: "3*4"},
		{Config: "2*5", Symmetry: "rotate"},
		{Config: "2*4,2*2"},
		{Config: "2*3,1*3,1*1", Symmetry: "mirror"},
		{Config: "3*4", Fleet: "random"},
		{Config: "1*4,2*4", Fleet: "random", Symmetry: "none"},
		{Config: "1*6,2*3", Fleet: "random"},
		{Config: "1*3,1*3,2*2", Fleet: "standard"},
	} {
		spec.Mode, spec.Width, spec.Height, spec.Difficulty = "puzzle", 6, 6, "hard"
		for round := range 6 {
			rules := rulesFor(t, solvertest.Must(spec.Params()), rng)
			board := solvertest.Must(packing.Board(pacer, rules, rng))
			seen := engine.Seen{Size: rules.Size()}
			if round < 2 {
				seen.Misses, _ = dropClues(rules, board, hardCost, rng, newWork(pacer))
			}
			for seen.Hits != board {
				hint, ok := Next(pacer, rules, seen)
				if !ok {
					// As in a duel, a query takes the place of an argument.
					c := seen.Open().Nth(rng.IntN(seen.Open().Len()))
					seen = seen.With(c, board.Has(c))
					continue
				}
				if !isCertain(t, rules, seen, hint) || !reasonHolds(rules, seen, hint) {
					t.Fatalf("%+v, in\n%v\nthis is false: %+v", rules, seen, hint)
				}
				given[hint.Reason]++
				withShapes += min(1, len(hint.Shapes))
				withModels += min(1, hint.Models.Len())
				seen = After(seen, hint)
			}
		}
	}
	t.Log(given, withShapes, withModels)
	if len(given) != 8 || withShapes == 0 || withModels == 0 {
		t.Errorf("some arguments were never given: %v, %d with shapes, %d with models", given, withShapes, withModels)
	}
}

func isCertain(t *testing.T, rules identifier.Rules, seen engine.Seen, hint game.Hint) bool {
	for c := range hint.Cells.All() {
		otherwise := solvertest.Must(deduce.Thorough(game.Unpaced(t.Context()), rules, seen.With(c, !hint.Ship)))
		if !seen.Open().Has(c) || !otherwise.Impossible() {
			return false
		}
	}
	return true
}

// reasonHolds checks the statement that openapi.yaml makes for the hint's reason.
func reasonHolds(rules identifier.Rules, seen engine.Seen, hint game.Hint) bool {
	p := plainPosition{rules, seen, hint}
	if len(hint.Shapes) > 0 && !p.onlyTheseShapesFit() {
		return false
	}
	over := func(cells engine.CellSet) func(engine.CellSet) bool {
		return func(place engine.CellSet) bool { return meet(place, cells) }
	}
	own := p.places(hint.Group)
	others := keep(own, func(place engine.CellSet) bool { return !slices.Contains(hint.Places, place) })
	if hint.Missing > 0 && hint.Missing != p.missing(hint.Group) {
		return false
	}
	switch hint.Reason {
	case game.Apart:
		return slices.Contains(p.finished(), hint.From) && hint.Cells.Minus(polyomino.Halo(hint.From)).Empty()
	case game.Exit:
		return polyomino.Beside(hint.From).Intersect(seen.Open()) == hint.Cells && hint.Cells.Len() == 1 &&
			!slices.Contains(p.allPlaces(), hint.From)
	case game.NoRoom:
		return !slices.ContainsFunc(p.allPlaces(), over(hint.Cells))
	case game.Grow:
		return sameSets(hint.Places, keep(p.allPlaces(), over(hint.From))) && p.allAgree()
	case game.Cover:
		return sameSets(hint.Places, own) && p.allAgree()
	case game.Area:
		return len(hint.Places)+len(others) == len(own) && !holds(others, hint.Missing) && p.allAgree()
	case game.Needed:
		return sameSets(others, keep(own, over(hint.Cells))) && !holds(hint.Places, hint.Missing)
	case game.Blocks:
		return sameSets(hint.Places, keep(p.allPlaces(), over(hint.Cells))) &&
			!slices.ContainsFunc(hint.Places, p.leavesRoom)
	}
	return false
}

// A plainPosition works out places from their definition, using only the shapes that a hint says it considers.
type plainPosition struct {
	rules identifier.Rules
	seen  engine.Seen
	hint  game.Hint
}

func (p plainPosition) shapeOf(cells engine.CellSet) polyomino.Shape {
	return polyomino.Of(cells).Canonical(p.rules.Symmetry)
}

// finished lists the parts that are walled in, or as large as any ship that is left.
func (p plainPosition) finished() (ships []engine.CellSet) {
	largerLeft := 0
	for size := polyomino.MaxCells; size > 0; size-- {
		for _, part := range polyomino.Split(p.seen.Hits) {
			if part.Len() == size && (largerLeft == 0 || !meet(polyomino.Beside(part), p.seen.Open())) {
				ships = append(ships, part)
			}
		}
		largerLeft = -len(ships)
		for _, g := range p.rules.Groups {
			if g.Cells >= size {
				largerLeft += g.Copies
			}
		}
	}
	return ships
}

func (p plainPosition) belongs(ship engine.CellSet, group int) bool {
	if len(p.rules.Shapes) > 0 {
		return p.shapeOf(ship) == p.shapeOf(p.rules.Shapes[group].Cells())
	}
	return ship.Len() == p.rules.Groups[group].Cells
}

func (p plainPosition) missing(group int) (n int) {
	for i, g := range p.rules.Groups {
		alike := len(p.rules.Shapes) == 0 || p.belongs(p.rules.Shapes[i].Cells(), group)
		if alike && g.Cells == p.rules.Groups[group].Cells {
			n += g.Copies
		}
	}
	return n - len(keep(p.finished(), func(ship engine.CellSet) bool { return p.belongs(ship, group) }))
}

func (p plainPosition) shapes(group int) (shapes []polyomino.Shape) {
	if len(p.rules.Shapes) > 0 {
		return p.rules.Shapes[group : group+1]
	}
	if len(p.hint.Shapes) > 0 && group == p.hint.ShapesGroup {
		return solvertest.Must(identifier.ParseShapes(p.hint.Shapes))
	}
	for _, model := range polyomino.Split(p.hint.Models) {
		if p.belongs(model, group) && slices.Contains(p.finished(), model) {
			shapes = append(shapes, p.shapeOf(model))
		}
	}
	if shapes == nil {
		return polyomino.Enumerate(p.rules.Groups[group].Cells, p.rules.Symmetry)
	}
	return shapes
}

func (p plainPosition) placesOf(shape polyomino.Shape) []engine.CellSet {
	barred := p.seen.Misses.Union(engine.UnionOf(p.finished()))
	return keep(solvertest.Placements(p.rules, shape), func(place engine.CellSet) bool {
		return !meet(place, barred) && !meet(polyomino.Halo(place), p.seen.Hits.Minus(place))
	})
}

func (p plainPosition) places(group int) (places []engine.CellSet) {
	if p.missing(group) == 0 {
		return nil
	}
	for _, shape := range p.shapes(group) {
		places = append(places, p.placesOf(shape)...)
	}
	return places
}

func (p plainPosition) allPlaces() (places []engine.CellSet) {
	for group := range p.rules.Groups {
		places = append(places, p.places(group)...)
	}
	return places
}

func (p plainPosition) onlyTheseShapesFit() bool {
	g, listed := p.rules.Groups[p.hint.ShapesGroup], p.shapes(p.hint.ShapesGroup)
	for _, shape := range polyomino.Enumerate(g.Cells, p.rules.Symmetry) {
		if holds(p.placesOf(shape), g.Copies) != slices.Contains(listed, shape) {
			return false
		}
	}
	return true
}

// allAgree reports whether each of the hint's places covers its ship cells, or touches its empty ones.
func (p plainPosition) allAgree() bool {
	for _, place := range p.hint.Places {
		decided := polyomino.Halo(place).Minus(place)
		if p.hint.Ship {
			decided = place
		}
		if !p.hint.Cells.Minus(decided).Empty() {
			return false
		}
	}
	return len(p.hint.Places) > 0
}

func (p plainPosition) leavesRoom(taken engine.CellSet) bool {
	reached := taken.Union(engine.UnionOf(p.finished()))
	for group := range p.rules.Groups {
		missing := p.missing(group)
		if p.belongs(taken, group) {
			missing--
		}
		left := apartFrom(taken, p.places(group))
		if !holds(left, missing) {
			return false
		}
		if missing > 0 {
			reached = reached.Union(engine.UnionOf(left))
		}
	}
	return p.seen.Hits.Minus(reached).Empty()
}

func holds(places []engine.CellSet, ships int) bool {
	for i, first := range places {
		if ships > 0 && holds(apartFrom(first, places[i+1:]), ships-1) {
			return true
		}
	}
	return ships == 0
}

func apartFrom(taken engine.CellSet, places []engine.CellSet) []engine.CellSet {
	return keep(places, func(place engine.CellSet) bool { return !meet(place, polyomino.Halo(taken)) })
}

func keep(sets []engine.CellSet, test func(engine.CellSet) bool) []engine.CellSet {
	return slices.DeleteFunc(slices.Clone(sets), func(set engine.CellSet) bool { return !test(set) })
}

func sameSets(a, b []engine.CellSet) bool {
	lacks := func(sets []engine.CellSet) func(engine.CellSet) bool {
		return func(set engine.CellSet) bool { return !slices.Contains(sets, set) }
	}
	return !slices.ContainsFunc(a, lacks(b)) && !slices.ContainsFunc(b, lacks(a))
}
