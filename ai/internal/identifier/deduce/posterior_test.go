package deduce

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

const knownCounts = "testdata/identifier-counts.jsonl"

type knownCount struct {
	identifier.Spec
	Shapes  [][]string
	Layouts float64
}

// manyBoards separates the counts that take seconds from the quick ones.
const manyBoards = 1_000_000

func mustQuick(t testing.TB, rules identifier.Rules, seen engine.Seen) Posterior {
	return solvertest.Must(Quick(game.Unpaced(t.Context()), rules, seen))
}

func differences(want, got Posterior) string {
	if want.Impossible() && got.Impossible() {
		return ""
	}
	got.Steps = 0
	same := want.Boards == got.Boards && want.Exact == got.Exact && want.Only == got.Only
	for i := range want.Chance {
		same = same && math.Abs(want.Chance[i]-got.Chance[i]) < 1e-9
	}
	if same {
		return ""
	}
	return cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9))
}

func TestQuickCountsSmallFleetsExactlyAndEstimatesLargeOnes(t *testing.T) {
	for _, want := range solvertest.Records[knownCount](t, knownCounts) {
		rules := solvertest.Identifier(want.Spec, want.Shapes...)
		got := mustQuick(t, rules, engine.Seen{Size: rules.Size()})
		if want.Layouts < manyBoards && (!got.Exact || got.Boards != want.Layouts) ||
			want.Layouts >= manyBoards && (got.Exact || math.Abs(got.Boards/want.Layouts-1) > 0.15) {
			t.Errorf("%+v: counted %.0f, exact: %v", want, got.Boards, got.Exact)
		}
	}
}

func TestEverySearchAgreesWithAPlainEnumerator(t *testing.T) {
	rng, w := rand.New(rand.NewPCG(3, 4)), new(workspace)
	for _, g := range smallGames(t) {
		for range 6 {
			seen := g.answers(rng)
			want := plainPosterior(g.weights, seen)
			pacer := game.Unpaced(t.Context())
			table := w.newTable(pacer, w.fleetWithPrior(pacer, g.rules), seen, quickPlacements)
			counted, done := table.count(pacer, limits{steps: proofSteps})
			sampled, exact := table.sample(pacer, math.MaxInt32, 0)
			for name, got := range map[string]Posterior{
				"Quick":  mustQuick(t, g.rules, seen),
				"count":  table.posterior(seen, counted, done),
				"sample": table.posterior(seen, sampled, exact),
			} {
				if diff := differences(want, got); diff != "" {
					t.Fatalf("%s of %s on\n%v\n%s", name, g.name, seen, diff)
				}
			}
		}
	}
}

func TestSmallSamplesAverageToTheExactPosterior(t *testing.T) {
	const samples = 400
	for _, c := range []struct {
		config            string
		steps, placements int
	}{
		{"1*4,1*4,1*3", 30_000, quickPlacements}, // shapes are drawn first, for twins
		{"2*4,1*4", 8000, quickPlacements},
		{"4*2", 3000, quickPlacements},
		{"1*6,2*1", 8000, 300}, // only some shapes are listed
	} {
		seen := solvertest.Drawn(`
			. . . . . .
			. X . . o .
			. . . . . .
			. o . . . .
			. . . . X .`).Seen
		rules := solvertest.Identifier(identifier.Spec{Width: 6, Height: 5, Config: c.config})
		w := new(workspace)
		pacer := game.Unpaced(t.Context())
		f := w.fleetWithPrior(pacer, rules)
		want, _ := w.newTable(pacer, f, seen, quickPlacements).count(pacer, limits{steps: proofSteps})
		tolerance := 0.05
		if c.placements < quickPlacements {
			tolerance = 0.3 // one stretch of shapes serves every sample
		}
		var sum tally
		table := w.newTable(pacer, f, seen, c.placements)
		for seed := range uint64(samples) {
			got, exact := table.sample(pacer, c.steps, seed)
			if exact {
				t.Fatalf("%s: a starved sample claims to be exact", c.config)
			}
			sum.boards += got.boards / samples
			if got.found > 0 {
				sum.weight += got.weight
				for bit, weight := range got.onCell {
					sum.onCell[bit] += weight
				}
			}
		}
		if math.Abs(sum.boards/want.boards-1) > tolerance {
			t.Errorf("%s: samples average %.0f boards, want %.0f", c.config, sum.boards, want.boards)
		}
		for bit := range maskOf(seen.Open()).all {
			if got, want := sum.onCell[bit]/sum.weight, want.onCell[bit]/want.weight; math.Abs(got-want) > tolerance {
				t.Errorf("%s: samples give %v a chance of %.3f, want %.3f", c.config, cellAt(bit), got, want)
			}
		}
	}
}

// plainRoom is the prior's estimate of a shape's room, summed placement by
// placement.
func plainRoom(rules identifier.Rules, shape polyomino.Shape, k float64) (room float64) {
	for _, ship := range solvertest.Placements(rules, shape) {
		border := map[engine.Cell]bool{}
		for c := range ship.All() {
			for n := range 9 {
				border[engine.Cell{X: c.X + n%3 - 1, Y: c.Y + n/3 - 1}] = true
			}
		}
		denied := len(border) - ship.Len()
		for c := range border {
			for _, beyond := range []bool{c.X < 0, c.X == rules.Width, c.Y < 0, c.Y == rules.Height} {
				if beyond {
					denied--
				}
			}
		}
		room += math.Pow(k, float64(denied))
	}
	return room
}

func TestALargeFleetWeighsEachShipByOneOverItsShapesRoom(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{})
	seen := solvertest.Drawn(`
		. . . o o o X X
		. . . o o o X X
		. . . o o o o o
		o o o o o o X X
		. . . . o o X X
		. . . . o o o o
		. . . . o o X X
		o o o o o o X X`).Seen
	squares, weights := seen.Hits, map[engine.CellSet]float64{}
	for _, shape := range polyomino.Enumerate(6, rules.Symmetry) {
		var open []engine.CellSet
		for _, ship := range solvertest.Placements(rules, shape) {
			if ship.Intersect(seen.Misses).Empty() {
				open = append(open, ship)
			}
		}
		weight := math.Pow(plainRoom(rules, shape, 0.75), -2)
		for board := range withOneMore(withOneMore(map[engine.CellSet]bool{squares: true}, open), open) {
			weights[board] = weight
		}
	}
	if diff := differences(plainPosterior(weights, seen), mustQuick(t, rules, seen)); diff != "" {
		t.Error(diff)
	}
}

func TestAShapeMayHaveAHoleButNothingFitsInsideIt(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{Width: 6, Height: 3, Config: "1*8,1*1"})
	border := solvertest.Drawn(`
		X X X . o o
		X . X . o .
		X X X . o o`).Seen
	want := border.Hits.With(engine.Cell{X: 5, Y: 1})
	if got := mustQuick(t, rules, border).Only; got != want {
		t.Errorf("the only board is %q", engine.SolutionRows(border.Size, got))
	}
	if !mustQuick(t, rules, border.With(engine.Cell{X: 1, Y: 1}, true)).Impossible() {
		t.Error("a cell in the hole touches the ring, yet a board fits")
	}
}

func TestASmallShapeMayLieInAConcavityOfALargeOne(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{Width: 5, Height: 5, Config: "1*9,1*1"})
	seen := solvertest.Drawn(`
		X X X X X
		X . . . X
		X . . . X
		o o o o o
		o o o o o`).Seen
	if got := mustQuick(t, rules, seen).Only; got != seen.Hits.With(engine.Cell{X: 2, Y: 2}) {
		t.Errorf("the only board is %q", engine.SolutionRows(seen.Size, got))
	}
}

func TestASymmetricPositionHasSymmetricChances(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{})
	size := rules.Size()
	p := mustQuick(t, rules, engine.Seen{Size: size})
	for c := range size.Cells().All() {
		image := engine.Cell{X: size.Width - 1 - c.Y, Y: c.X}
		if a, b := p.Chance[size.Index(c)], p.Chance[size.Index(image)]; math.Abs(a-b) > 1e-12 {
			t.Fatalf("%v has a chance of %v, and %v of %v", c, a, image, b)
		}
	}
}
