package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"periscope/engine"
)

func TestCellSetAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		size := engine.Size{Width: 1 + rng.IntN(engine.MaxSide), Height: 1 + rng.IntN(engine.MaxSide)}
		var (
			cells []engine.Cell
			a, b  engine.CellSet
		)
		inA, inB := map[engine.Cell]bool{}, map[engine.Cell]bool{}
		for i := range size.Area() {
			c := engine.Cell{X: i % size.Width, Y: i / size.Width}
			cells = append(cells, c)
			if rng.IntN(2) == 0 {
				a, inA[c] = a.With(c), true
			}
			if rng.IntN(2) == 0 {
				b, inB[c] = b.With(c), true
			}
		}
		check := func(name string, got engine.CellSet, keep func(a, b bool) bool) {
			want := slices.DeleteFunc(slices.Clone(cells), func(c engine.Cell) bool { return !keep(inA[c], inB[c]) })
			sameSize := got.Len() == len(want) && got.Empty() == (len(want) == 0)
			if !sameSize || !slices.Equal(slices.Collect(got.All()), want) {
				t.Fatalf("%s on %v: got %x, want %v", name, size, got, want)
			}
			for i, c := range want {
				if !got.Has(c) || got.Nth(i) != c {
					t.Fatalf("%s on %v: cell %d is not %v", name, size, i, c)
				}
			}
		}
		check("Cells", size.Cells(), func(_, _ bool) bool { return true })
		check("Union", a.Union(b), func(a, b bool) bool { return a || b })
		check("Intersect", a.Intersect(b), func(a, b bool) bool { return a && b })
		check("Minus", a.Minus(b), func(a, b bool) bool { return a && !b })
		check("Differences", a.Differences(b), func(a, b bool) bool { return a != b })
	}
}

func TestNoSetHasACellOffEveryBoard(t *testing.T) {
	all := engine.Size{Width: engine.MaxSide, Height: engine.MaxSide}.Cells()
	for _, c := range []engine.Cell{{X: -1}, {Y: -1}, {X: 15}, {Y: 15}, {X: 16}, {Y: 1 << 30}} {
		if all.Has(c) {
			t.Errorf("the largest board has %v", c)
		}
	}
}
