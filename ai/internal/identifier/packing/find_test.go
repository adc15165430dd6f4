package packing

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// rulesOf reads "WxH fleet symmetry config", then any shapes as rows joined by '/'.
func rulesOf(t testing.TB, text string) identifier.Rules {
	t.Helper()
	words := strings.Fields(text)
	spec := identifier.Spec{Fleet: words[1], Symmetry: words[2], Config: words[3]}
	if _, err := fmt.Sscanf(words[0], "%dx%d", &spec.Width, &spec.Height); err != nil {
		t.Fatal(err)
	}
	var shapes [][]string
	for _, shape := range words[4:] {
		shapes = append(shapes, strings.Split(shape, "/"))
	}
	if spec.Fleet == "random" && shapes == nil {
		return identifier.Rules{Params: solvertest.Must(spec.Params())}
	}
	return solvertest.Identifier(spec, shapes...)
}

func TestImpossibleFleetsAreRefusedWithTheReason(t *testing.T) {
	for fleet, want := range map[string]string{
		"8x8 unknown all 1*2,1*2":        "2 groups of size 2",
		"8x8 random all 1*3,1*3,1*3":     "is only 2",
		"3x3 unknown none 1*1,1*1":       "is only 1",
		"4x4 unknown all 8*1":            "at most 4 shapes",
		"14x14 unknown all 50*1":         "at most 49 shapes",
		"15x15 unknown all 43*2":         "at least 258 cells, and there is room for 256",
		"8x8 standard all 1*9":           "a line of 9 cells does not fit on the 8x8 board",
		"4x9 standard mirror 1*5":        "does not turn it",
		"4x4 random all 1*5 #####":       "shape 0 does not fit",
		"15x15 unknown all 26*4":         "two of them touch",
		"15x15 standard all 14*8":        "two of them touch",
		"8x8 unknown all 1*12,14*1":      "two of them touch",
		"3x3 unknown none 1*2,1*2":       "two of them touch",
		"5x5 random all 2*5 .#./###/.#.": "two of them touch",
	} {
		err := Check(game.Unpaced(t.Context()), rulesOf(t, fleet))
		if engine.CodeOf(err) != engine.InvalidParameters || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fleet, err, want)
		}
	}
}

// tooTight has no board that the search can find, and no proof that it can finish.
const tooTight = "15x12 standard mirror 4*8,12*1,6*5"

func TestAnUnsettledSearchIsNotPassedOffAsAProof(t *testing.T) {
	if err := Check(game.Unpaced(t.Context()), rulesOf(t, tooTight)); engine.CodeOf(err) != engine.TooComplex {
		t.Errorf("got %v, want too_complex", err)
	}
}

func TestSearchesStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	pacer := game.Unpaced(ctx)
	cancel()
	r := rulesOf(t, tooTight)
	_, drawing := Board(pacer, r, rand.New(rand.NewPCG(1, 1)))
	for _, err := range []error{Check(pacer, r), drawing} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
}

// plainBoards visits every legal board at least once, until visit returns false.
// It tries each shape in each place, and leaves the rest to the rules.
func plainBoards(r identifier.Rules, visit func(engine.CellSet) bool) {
	// placements[group][shape] lists that shape's placements.
	placements := make([][][]engine.CellSet, len(r.Groups))
	for i, g := range r.Groups {
		shapes := polyomino.Enumerate(g.Cells, r.Symmetry)
		if r.Shapes != nil {
			shapes = r.Shapes[i : i+1]
		}
		for _, shape := range shapes {
			placements[i] = append(placements[i], solvertest.Placements(r, shape))
		}
	}
	var place func(group, placed int, orientations []engine.CellSet, board engine.CellSet) bool
	place = func(group, placed int, orientations []engine.CellSet, board engine.CellSet) bool {
		if group >= 0 && placed < r.Groups[group].Copies {
			halo := polyomino.Halo(board)
			for i, orientation := range orientations {
				free := orientation.Intersect(halo).Empty()
				if free && !place(group, placed+1, orientations[i+1:], board.Union(orientation)) {
					return false
				}
			}
			return true
		}
		group++
		if group == len(r.Groups) {
			return r.CheckBoard(board) != nil || visit(board)
		}
		stops := func(orientations []engine.CellSet) bool { return !place(group, 0, orientations, board) }
		return !slices.ContainsFunc(placements[group], stops)
	}
	place(-1, 0, nil, engine.CellSet{})
}

func TestCheckAgreesWithPlainCode(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	outcomes := map[bool]int{}
	for outcomes[false] < 100 || outcomes[true] < 100 {
		spec := identifier.Spec{
			Width: 3 + rng.IntN(3), Height: 3 + rng.IntN(4),
			Fleet:    []string{"unknown", "standard", "random"}[rng.IntN(3)],
			Symmetry: []string{"all", "rotate", "mirror", "none"}[rng.IntN(4)],
		}
		for range 1 + rng.IntN(3) {
			spec.Config += fmt.Sprintf("%d*%d,", 1+rng.IntN(3), 1+rng.IntN(5))
		}
		p, err := spec.Params()
		// Plain code takes seconds to learn that there is only one monomino or domino.
		if err != nil || strings.Count(spec.Config, "*1,") > 1 ||
			strings.Count(spec.Config, "*2,") > 1 && p.Size().Area() > 16 {
			continue
		}
		var shapes []polyomino.Shape
		for _, g := range p.Groups {
			if all := polyomino.Enumerate(g.Cells, p.Symmetry); p.Fleet == identifier.Random {
				shapes = append(shapes, all[rng.IntN(len(all))])
			}
		}
		r, err := identifier.NewRules(p, shapes)
		if err != nil {
			continue
		}
		exists, want := false, engine.InvalidParameters
		plainBoards(r, func(engine.CellSet) bool {
			exists, want = true, ""
			return false
		})
		outcomes[exists]++
		if err := Check(game.Unpaced(t.Context()), r); engine.CodeOf(err) != want {
			t.Errorf("%+v with %v: got %v, but a board exists: %t", spec, shapes, err, exists)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	fleets := []string{"8x8 unknown all 2*6,3*4", "12x12 unknown all 2*10,3*7,4*5", "15x15 unknown all 42*2", tooTight}
	for _, fleet := range fleets {
		r := rulesOf(b, fleet)
		b.Run(fleet, func(b *testing.B) {
			for b.Loop() {
				_ = Check(game.Unpaced(b.Context()), r)
			}
		})
	}
}
