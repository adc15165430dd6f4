package habits

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
)

var small = Rules{
	Size:     engine.Size{Width: 6, Height: 6},
	Pieces:   []engine.Size{{Width: 4, Height: 1}, {Width: 3, Height: 1}, {Width: 2, Height: 1}},
	Touching: true, Sinks: true,
}

// A layout is a fleet, with its probability under the mixture of habits.
type layout struct {
	fleet       engine.Fleet
	cells       engine.CellSet
	probability float64
}

// enumerate lists every layout. It is the plain form of what a search approximates.
func enumerate(r Rules) (layouts []layout) {
	m := modelOf(r)
	var (
		odds  []vector
		total vector
		place func(ships []engine.Ship, taken engine.CellSet)
	)
	place = func(ships []engine.Ship, taken engine.CellSet) {
		if len(ships) == len(r.Pieces) {
			layouts = append(layouts, layout{fleet: engine.FleetOf(ships...), cells: taken})
			odds = append(odds, m.oddsOf(ships))
			total.add(&odds[len(odds)-1])
			return
		}
		for _, ship := range r.Size.Ships(r.Pieces[len(ships)]) {
			if ship.Cells().Intersect(taken).Empty() {
				place(append(ships, ship), taken.Union(ship.Cells()))
			}
		}
	}
	place(nil, engine.CellSet{})
	for i := range layouts {
		for h, habit := range habits {
			layouts[i].probability += habit.prior * odds[i][h] / total[h]
		}
	}
	return layouts
}

// posteriors returns the exact chances for a uniform fleet, and for the mixture of habits.
func posteriors(layouts []layout, seen engine.Seen) (plain game.Analysis, mixed []float64) {
	plain = game.Analysis{Seen: seen, Exact: true, Chance: make([]float64, seen.Size.Area())}
	mixed = make([]float64, seen.Size.Area())
	total := 0.0
	for _, l := range layouts {
		fits := l.cells.Intersect(seen.Misses).Empty() && seen.Hits.Minus(l.cells).Empty()
		if !fits || l.fleet.Within(seen.Hits) != seen.Sunk {
			continue
		}
		plain.Layouts++
		total += l.probability
		for c := range l.cells.All() {
			plain.Chance[seen.Size.Index(c)]++
			mixed[seen.Size.Index(c)] += l.probability
		}
	}
	for i := range mixed {
		plain.Chance[i] /= plain.Layouts
		mixed[i] /= total
	}
	return plain, mixed
}

func TestThePriorsAddUpToOne(t *testing.T) {
	total := 0.0
	for _, habit := range habits {
		total += habit.prior
	}
	if math.Abs(total-1) > 1e-9 {
		t.Errorf("they add up to %v", total)
	}
}

func TestChancesAreCloseToThoseOfEnumeration(t *testing.T) {
	layouts, rng := enumerate(small), rand.New(rand.NewPCG(1, 1))
	var ownError, errorWithoutHabits float64
	for shots := range 20 {
		hidden := layouts[rng.IntN(len(layouts))]
		seen := engine.Seen{Size: small.Size}
		for range shots {
			if c := game.AnyOf(seen.Open(), rng); hidden.cells.Has(c) {
				seen.Hits = seen.Hits.With(c)
			} else {
				seen.Misses = seen.Misses.With(c)
			}
		}
		seen.Sunk = hidden.fleet.Within(seen.Hits)
		plain, want := posteriors(layouts, seen)
		got, err := Expect(small, nil).Weigh(game.Unpaced(t.Context()), plain)
		if err != nil {
			t.Fatal(err)
		}
		for i, chance := range got.Chance {
			known := plain.Chance[i] == 0 || plain.Chance[i] == 1
			if known && chance != plain.Chance[i] || !(math.Abs(chance-want[i]) < 0.1) {
				t.Errorf("cell %d has %.3f, want %.3f, in\n%v", i, chance, want[i], seen)
			}
			ownError += math.Abs(chance - want[i])
			errorWithoutHabits += math.Abs(plain.Chance[i] - want[i])
		}
	}
	if ownError > errorWithoutHabits/4 {
		t.Errorf("the chances are off by %.2f in all, and by %.2f without habits", ownError, errorWithoutHabits)
	}
}

func TestEarlierFleetsTeachTheHabit(t *testing.T) {
	size := engine.Size{Width: 10, Height: 10}
	classic := Rules{Size: size, Touching: true, Sinks: true}
	var fleet engine.Fleet
	for i, length := range []int{5, 4, 3, 3, 2} {
		classic.Pieces = append(classic.Pieces, engine.Size{Width: length, Height: 1})
		corner := []engine.Cell{{X: 1}, {X: 2, Y: 9}, {Y: 3}, {X: 9, Y: 1}, {X: 9, Y: 6}}[i]
		ship := engine.Ship{Corner: corner, Size: classic.Pieces[i]}
		if i > 1 {
			ship.Size = engine.Size{Width: 1, Height: length}
		}
		fleet = fleet.With(ship)
	}
	even := game.Analysis{Seen: engine.Seen{Size: size}, Chance: slices.Repeat([]float64{0.17}, size.Area())}
	believe := func(earlier ...engine.Fleet) Belief {
		b, err := Expect(classic, earlier).Weigh(game.Unpaced(t.Context()), even)
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	edge, middle := size.Index(engine.Cell{X: 4}), size.Index(engine.Cell{X: 4, Y: 4})
	first, later := believe(), believe(fleet, fleet)
	if first.Chance[edge] <= first.Chance[middle] || later.Chance[edge] < 1.5*first.Chance[edge] {
		t.Errorf("an edge cell has %.2f and then %.2f; the middle has %.2f",
			first.Chance[edge], later.Chance[edge], first.Chance[middle])
	}
	if reason := later.Reason(edge, nil).In("en"); !strings.Contains(reason, "along the edge") {
		t.Errorf("the reason is %q", reason)
	}
}
