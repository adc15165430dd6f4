package polyomino

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/internal/enginetest"
)

func TestEachSymmetryAllowsItsOwnTurns(t *testing.T) {
	ell := Of(enginetest.Ships(t, "....", ".#..", ".###"))
	for symmetry, want := range map[Symmetry][]string{
		None:   {"#../###"},
		Mirror: {"###/#..", "###/..#", "#../###", "..#/###"},
		Rotate: {"###/..#", "##/#./#.", "#../###", ".#/.#/##"},
		All:    {"###/#..", "###/..#", "##/#./#.", "##/.#/.#", "#../###", "#./#./##", ".#/.#/##", "..#/###"},
	} {
		var got []string
		for _, way := range ell.Orientations(symmetry) {
			got = append(got, strings.Join(way.Rows(), "/"))
			if way.Canonical(symmetry) != ell.Canonical(symmetry) {
				t.Errorf("%s: %v has another canonical form", symmetry, way.Rows())
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", symmetry, got, want)
		}
	}
}

func TestASquareLiesOnlyOneWay(t *testing.T) {
	if ways := Of(enginetest.Ships(t, "##", "##")).Orientations(All); len(ways) != 1 {
		t.Errorf("%d orientations, want 1", len(ways))
	}
}

func TestSplitJoinsEdgesButNotCorners(t *testing.T) {
	got := Split(enginetest.Ships(t, "###.", "#.#.", "###.", "...#", "...#"))
	want := []engine.CellSet{
		enginetest.Ships(t, "###", "#.#", "###"),
		engine.SetOf(engine.Cell{X: 3, Y: 3}, engine.Cell{X: 3, Y: 4}),
	}
	if !slices.Equal(got, want) {
		t.Errorf("parts = %x, want %x", got, want)
	}
}

func TestHaloAgreesWithPlainCode(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var cells, want engine.CellSet
		for range 6 {
			c := engine.Cell{X: rng.IntN(engine.MaxSide), Y: rng.IntN(engine.MaxSide)}
			cells = cells.With(c)
			for y := max(0, c.Y-1); y <= c.Y+1; y++ {
				for x := max(0, c.X-1); x <= c.X+1; x++ {
					want = want.With(engine.Cell{X: x, Y: y})
				}
			}
		}
		if got := Halo(cells); got != want {
			t.Fatalf("Halo(%x) = %x, want %x", cells, got, want)
		}
	}
}
