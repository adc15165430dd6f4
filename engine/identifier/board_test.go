package identifier

import (
	"math/bits"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/internal/enginetest"
)

func TestLegalBoardsAreAccepted(t *testing.T) {
	for name, c := range map[string]struct {
		spec  Spec
		board string
	}{
		"copies turn independently": {Spec{Config: "2*4"}, `
			#...###
			#.....#
			##.....`},
		"a shape may have a hole": {Spec{Config: "1*8"}, `
			###
			#.#
			###`},
		"two groups of one size differ": {Spec{Config: "1*3,2*3"}, `
			###.##
			....#.
			###...`},
		"standard groups of one size are one group": {Spec{Fleet: "standard", Config: "1*2,1*2"}, `
			##.#
			...#`},
	} {
		if err := newRules(t, c.spec).CheckBoard(enginetest.Ships(t, c.board)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// On these boards 'X' is a ship cell that the one fault must point at.
func TestAFaultPointsAtItsCells(t *testing.T) {
	for _, c := range []struct {
		want, path string
		spec       Spec
		shapes     []string
		board      string
	}{
		{"shapes touch at (1,1) and (2,2)", "board/1", Spec{Config: "2*2"}, nil, `
			....
			#X..
			..X#`},
		{"copies differ: the shape at (4,0) is not the shape at (0,0)", "board/0", Spec{Config: "3*3"}, nil, `
			###.XX
			....X.
			###...`},
		{"copies differ", "board/0", Spec{Config: "2*4", Symmetry: "rotate"}, nil, `
			#...X
			#...X
			##.XX`},
		{"two groups are alike", "board/0", Spec{Config: "1*3,1*3"}, nil, `
			XXX.X
			....X
			....X`},
		{"come in groups of 2 and 2", "board/0", Spec{Config: "2*3,2*3"}, nil, `
			XXX.XXX
			.......
			XXX.##.
			....#..`},
		{"wrong size at (3,0): 1*2 has no shape of 1 cell", "board/0", Spec{Config: "1*2"}, nil, `##.X`},
		{"the board has 0 and 1*2,1*3 needs 1", "board", Spec{Config: "1*2,1*3"}, nil, `##`},
		{"the board has 2 and 1*2 needs 1", "board/0", Spec{Config: "1*2"}, nil, `XX.XX`},
		{"wrong shape at (4,0)", "board/0", Spec{Fleet: "standard", Symmetry: "mirror", Config: "2*2"}, nil, `
			##..X
			....X`},
		{"fleet has 1 of it", "board/0", Spec{Fleet: "random", Config: "1*3,1*3"}, []string{"###", "##/#."}, `XXX.XXX`},
		{"(3,0) lies outside the 3x3 board", "board/0", Spec{Config: "1*2", Width: 3, Height: 3}, nil, `..#X`},
	} {
		d, err := engine.ParseDrawing(c.board)
		if err != nil {
			t.Fatal(err)
		}
		err = newRules(t, c.spec, c.shapes...).CheckBoard(d.Ships.Union(d.Hits))
		f := enginetest.Faults(t, err, engine.InvalidPlacement)
		if len(f) != 1 || !strings.Contains(f[0].Detail, c.want) || f[0].Path != c.path || f[0].Cells != d.Hits {
			t.Errorf("on%s\ngot %+v, want one fault %q at %s", c.board, f, c.want, c.path)
		}
	}
}

func TestEveryFaultOfABoardIsReportedAtOnce(t *testing.T) {
	err := newRules(t, Spec{Config: "2*4,1*2"}).CheckBoard(enginetest.Ships(t, `
		####...
		....##.
		#...##.`))
	faults := enginetest.Faults(t, err, engine.InvalidPlacement)
	want := []string{"shapes touch", "copies differ", "wrong number of shapes of 2 cells", "wrong size"}
	if len(faults) != len(want) {
		t.Fatalf("got %v, want %q", err, want)
	}
	for i, f := range faults {
		if !strings.HasPrefix(f.Detail, want[i]) {
			t.Errorf("fault %d is %q, want %q", i, f.Detail, want[i])
		}
	}
}

func TestCheckBoardAcceptsExactlyTheBoardsThatExist(t *testing.T) {
	for spec, want := range map[Spec]int{
		// Every way to lay a tetromino in the box.
		{Config: "1*4"}: 36,
		// Two dominoes lie along opposite edges, each in one of two places.
		{Config: "2*2"}: 8,
		// One across and one down always touch.
		{Config: "1*2,1*2", Symmetry: "none"}: 0,
		{Config: "4*1"}:                       1,
	} {
		spec.Width, spec.Height = 3, 3
		r, got := newRules(t, spec), 0
		for set := range uint(1 << 9) {
			var board engine.CellSet
			for rest := set; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros(rest)
				board = board.With(engine.Cell{X: i % 3, Y: i / 3})
			}
			if r.CheckBoard(board) == nil {
				got++
			}
		}
		if got != want {
			t.Errorf("%+v: %d boards accepted, want %d", spec, got, want)
		}
	}
}

func FuzzBoard(f *testing.F) {
	f.Add("##.#\n...#", "2*2")
	f.Add("###\n#.#\n###", "1*8")
	f.Add("#.\n.#", "1*1,1*1")
	f.Add(strings.Repeat(strings.Repeat("#", 15)+"\n", 15), "9*12")
	f.Fuzz(func(t *testing.T, text, config string) {
		d, unreadable := engine.ParseDrawing(text)
		r, invalid := tryRules(Spec{Config: config, Width: 15, Height: 15})
		if unreadable != nil || invalid != nil {
			return
		}
		if _, err := ParseShapes([][]string{{text}}); err != nil {
			enginetest.Faults(t, err, engine.InvalidParameters)
		}
		err := r.CheckBoard(d.Ships)
		if err == nil {
			if d.Ships.Len() != r.ShipCells() {
				t.Fatalf("accepted %d cells for %s", d.Ships.Len(), r.Config())
			}
			return
		}
		for _, fault := range enginetest.Faults(t, err, engine.InvalidPlacement) {
			if !fault.Cells.Minus(d.Ships).Empty() {
				t.Fatalf("%q points at an empty cell", fault.Detail)
			}
		}
	})
}
