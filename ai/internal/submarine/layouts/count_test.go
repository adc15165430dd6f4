package layouts

import (
	"math/rand/v2"
	"sync"
	"testing"

	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/submarine"
)

func drawn(rows ...string) Position { return PositionOf(solvertest.Drawn(rows...).Seen) }

func TestCountAgreesWithRecordedEnumerations(t *testing.T) {
	type record struct {
		Board    []string
		Covering [submarine.Side][submarine.Side]uint32
		Layouts  uint32
	}
	for _, want := range solvertest.Records[record](t, "testdata/submarine-positions.jsonl") {
		got := Count(drawn(want.Board...))
		if got.Layouts != want.Layouts {
			t.Errorf("%v: %d layouts, want %d", want.Board, got.Layouts, want.Layouts)
		}
		for slot := range Board.All() {
			if c := CellAt(slot); got.Covering[slot] != want.Covering[c.Y][c.X] {
				t.Errorf("%v: %d cover %v, want %d", want.Board, got.Covering[slot], c, want.Covering[c.Y][c.X])
			}
		}
	}
}

// gamePositions returns each position in which the solver moves in some games.
func gamePositions(seed uint64, games int) []Position {
	rng := rand.New(rand.NewPCG(seed, 0))
	var all []Position
	for range games {
		ships := BitsOf(submarine.RandomFleet(rng))
		for p := (Position{}); p.Hits != ships; {
			all = append(all, p)
			counts := CachedCount(p)
			slot := counts.Best(p.Open()).Pick(rng)
			p = p.With(slot, ships.Has(slot))
		}
	}
	return all
}

// scattered returns a position after random shots. A few answers may be false,
// so that some positions fit no layout.
func scattered(rng *rand.Rand, shots, lies int) Position {
	ships := BitsOf(submarine.RandomFleet(rng))
	var p Position
	for i := range shots {
		slot := p.Open().Pick(rng)
		p = p.With(slot, ships.Has(slot) != (i < lies))
	}
	return p
}

func checkAgainst(t *testing.T, plain func(Position) Counts, p Position) {
	t.Helper()
	if got, want := Count(p), plain(p); got != want {
		seen := engine.Seen{Size: submarine.Rules{}.Size(), Hits: p.Hits.Cells(), Misses: p.Misses.Cells()}
		t.Fatalf("on\n%v\ngot  %v\nwant %v", seen, got, want)
	}
}

func TestCountAgreesWithListingEveryLayout(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range 150 {
		checkAgainst(t, listAll, scattered(rng, 28+i%22, i%3))
	}
}

func TestCountAgreesWithListingTheLargerShips(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for i := range 200 {
		checkAgainst(t, listLargerShips, scattered(rng, 12+i%25, i%4))
	}
}

func TestCountAgreesWithTheThreeShipLoopThroughWholeGames(t *testing.T) {
	for _, p := range gamePositions(3, 4) {
		checkAgainst(t, loopOverThreeShips, p)
	}
}

// Hits without misses keep the packed sums at their largest.
func TestCountAgreesOnHitsAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	for range 2 {
		ships := BitsOf(submarine.RandomFleet(rng))
		for p := (Position{}); p.Hits != ships; {
			p = p.With((ships &^ p.Hits).Pick(rng), true)
			checkAgainst(t, loopOverThreeShips, p)
		}
	}
}

func TestNothingFitsAnImpossiblePosition(t *testing.T) {
	for name, p := range map[string]Position{
		"all misses":       {Misses: Board},
		"all hits":         {Hits: Board},
		"a hit and a miss": {Hits: 1, Misses: 1},
		"three lone hits":  drawn("XoXoXo.", "o.o.o.."),
	} {
		if got := CachedCount(p); got != (Counts{}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheCacheChangesNothing(t *testing.T) {
	positions := gamePositions(5, 6)
	b := newCache()
	var readers sync.WaitGroup
	for symmetry := range images {
		readers.Go(func() {
			for _, p := range positions {
				p = Position{p.Hits.Image(symmetry), p.Misses.Image(symmetry)}
				if got, want := b.count(p), Count(p); got != want {
					t.Errorf("%+v: got %v, want %v", p, got, want)
				}
			}
		})
	}
	readers.Wait()
}

func TestCountingAllocatesNothing(t *testing.T) {
	positions := gamePositions(6, 1)
	if n := testing.AllocsPerRun(3, func() {
		for _, p := range positions {
			Count(p)
			CachedCount(p)
		}
	}); n != 0 {
		t.Errorf("%v allocations in a game", n)
	}
}
