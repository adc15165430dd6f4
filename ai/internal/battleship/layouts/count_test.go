package layouts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"periscope/engine"
	"periscope/internal/game"
)

func (p Position) String() string {
	seen := engine.Seen{Size: p.Size, Hits: p.Hits, Misses: p.Size.Cells().Minus(p.Free)}
	return fmt.Sprintf("afloat %v, touching %v\n%v\n", p.Afloat.Lengths(), p.Touching, seen)
}

func drawn(t testing.TB, touching bool, afloat Fleet, rows ...string) Position {
	t.Helper()
	d, err := engine.ParseDrawing(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return Position{Size: d.Size, Touching: touching, Afloat: afloat, Hits: d.Hits, Free: d.Size.Cells().Minus(d.Misses).Minus(d.Ships)}
}

func empty(width, height int, touching bool, lengths ...int) Position {
	size := engine.Size{Width: width, Height: height}
	return Position{Size: size, Touching: touching, Afloat: FleetOf(lengths...), Free: size.Cells()}
}

func recall(t testing.TB, p Position, effort game.Effort) *Counts {
	t.Helper()
	counts, err := Recall(t.Context(), p, effort)
	if err != nil {
		t.Fatalf("%v%v", p, err)
	}
	return counts
}

func TestCountsMatchRecordedPositions(t *testing.T) {
	data, err := os.ReadFile("testdata/battleship-positions.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var want struct {
			Board    []string
			Afloat   []int
			Layouts  float64
			Covering [][]float64
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		p := drawn(t, true, FleetOf(want.Afloat...), want.Board...)
		got := recall(t, p, game.Quick)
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
		if err := countByListing(t.Context(), p, unlimited, &listed); err != nil || listed != want {
			t.Fatalf("%vthe listing differs: %.0f layouts, want %.0f (%v)", p, listed.Layouts, want.Layouts, err)
		}
		if err := countBySweep(t.Context(), p, 1<<30, &swept); err != nil || swept != want {
			t.Fatalf("%vthe sweep differs: %.0f layouts, want %.0f (%v)", p, swept.Layouts, want.Layouts, err)
		}
		if got := recall(t, p, game.Quick); *got != want {
			t.Fatalf("%vRecall differs: %.0f layouts, want %.0f", p, got.Layouts, want.Layouts)
		}
	}
	if possible < positions/2 {
		t.Errorf("only %d positions had a layout", possible)
	}
}

func BenchmarkOpening(b *testing.B) {
	for b.Loop() {
		Count(b.Context(), empty(10, 10, true, 5, 4, 3, 3, 2), game.Quick)
	}
}
