package layouts

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
)

func (p Position) String() string {
	seen := engine.Seen{Size: p.Size, Hits: p.Hits, Misses: p.Size.Cells().Minus(p.Free)}
	return fmt.Sprintf("afloat %v, touching %v\n%v\n", p.Afloat.Lengths(), p.Touching, seen)
}

func empty(width, height int, touching bool, lengths ...int) Position {
	size := engine.Size{Width: width, Height: height}
	return Position{Size: size, Touching: touching, Afloat: FleetOf(lengths...), Free: size.Cells()}
}

func mustCount(t testing.TB, p Position, effort game.Effort) *Counts {
	t.Helper()
	counts, err := CachedCount(game.Unpaced(t.Context()), p, effort)
	if err != nil {
		t.Fatalf("%v%v", p, err)
	}
	return counts
}

func TestCountsMatchRecordedPositions(t *testing.T) {
	type record struct {
		Board    []string
		Afloat   []int
		Layouts  float64
		Covering [][]float64
	}
	for _, want := range solvertest.Records[record](t, "testdata/battleship-positions.jsonl") {
		d := solvertest.Drawn(want.Board...)
		p := empty(d.Size.Width, d.Size.Height, true, want.Afloat...)
		p.Hits, p.Free = d.Hits, p.Free.Minus(d.Misses).Minus(d.Ships)
		got := mustCount(t, p, game.Quick)
		if !got.Exact || got.Layouts != want.Layouts {
			t.Fatalf("%vhas %.0f layouts (exact: %v), want %.0f", p, got.Layouts, got.Exact, want.Layouts)
		}
		for c := range p.Free.All() {
			if got.Covering[SlotOf(c)] != want.Covering[c.Y][c.X] {
				t.Fatalf("%v%.0f cover %v, want %.0f", p, got.Covering[SlotOf(c)], c, want.Covering[c.Y][c.X])
			}
		}
	}
}

func TestEveryCounterMatchesEnumeration(t *testing.T) {
	rng, possible := rand.New(rand.NewPCG(1, 1)), 0
	const positions = 1000
	for range positions {
		p := randomPosition(rng)
		want := plainCount(p)
		if want.Layouts > 0 {
			possible++
		}
		var listed, swept Counts
		if err := countByListing(game.Unpaced(t.Context()), p, unlimited, &listed); err != nil || listed != want {
			t.Fatalf("%vthe listing differs: %.0f layouts, want %.0f (%v)", p, listed.Layouts, want.Layouts, err)
		}
		if err := countBySweep(game.Unpaced(t.Context()), p, 1<<30, &swept); err != nil || swept != want {
			t.Fatalf("%vthe sweep differs: %.0f layouts, want %.0f (%v)", p, swept.Layouts, want.Layouts, err)
		}
		got := mustCount(t, p, game.Quick)
		if p.countsAsDifference() {
			got.Unhit = want.Unhit
		}
		if *got != want {
			t.Fatalf("%vCachedCount differs: %.0f layouts, want %.0f", p, got.Layouts, want.Layouts)
		}
	}
	if possible < positions/2 {
		t.Errorf("only %d positions had a layout", possible)
	}
}

var (
	classic   = empty(10, 10, true, 5, 4, 3, 3, 2)
	quick     = empty(8, 8, true, 4, 3, 2, 2)
	seaBattle = empty(10, 10, false, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
)

// play returns the position before each shot of a game against a random fleet.
func play(t testing.TB, p Position, rng *rand.Rand, aim func(Position) engine.CellSet) (positions []Position) {
	fleet := solvertest.Must(Draw(game.Unpaced(t.Context()), p, rng))
	for p.Afloat != 0 {
		positions = append(positions, p)
		p = p.After(game.AnyOf(aim(p), rng), fleet)
	}
	return positions
}

func greedyGame(t testing.TB, start Position, rng *rand.Rand) []Position {
	return play(t, start, rng, func(p Position) engine.CellSet {
		return Best(p.Free.Minus(p.Hits), &mustCount(t, p, game.Quick).Covering)
	})
}

func TestClassicAndQuickAreExactHoweverBadlyPlayed(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, start := range []Position{classic, quick, quick} {
		for _, p := range play(t, start, rng, func(p Position) engine.CellSet { return p.Free.Minus(p.Hits) }) {
			counts, cells := mustCount(t, p, game.Quick), 0.0
			for _, n := range counts.Covering {
				cells += n
			}
			if !counts.Exact || counts.Layouts == 0 || cells != counts.Layouts*float64(p.Afloat.Cells()) {
				t.Fatalf("%v%.0f layouts (exact: %v) cover %.0f cells", p, counts.Layouts, counts.Exact, cells)
			}
		}
	}
}

func TestBaselinesAgree(t *testing.T) {
	start := empty(7, 7, true, 4, 3, 3, 2)
	for _, p := range greedyGame(t, start, rand.New(rand.NewPCG(8, 8))) {
		want := *mustCount(t, p, game.Quick)
		clear(want.Unhit[:])
		if countLastPair(p) != want || p == start && listFourShips(p) != want {
			t.Fatalf("%va baseline differs", p)
		}
	}
}
