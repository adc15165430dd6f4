package layouts

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
)

// Very small samples show any bias most, as resampling then matters most.
func TestSampleIsUnbiased(t *testing.T) {
	const repeats, size = 400, 8
	rng := rand.New(rand.NewPCG(5, 5))
	for tested := 0; tested < 40; {
		p := randomPosition(rng)
		exact := mustCount(t, p, game.Quick)
		if exact.Layouts < 50 {
			continue
		}
		tested++
		best := ships[1][across][maskOf(Best(p.Free.Minus(p.Hits), &exact.Covering)).first()].cells
		var layouts, covering [repeats]float64
		for i := range repeats {
			particles := solvertest.Must(sample(game.Unpaced(t.Context()), p, size, rng))
			for _, q := range particles {
				layouts[i] += q.weight
				for _, number := range q.placed[:p.Afloat.Len()] {
					if numbered(number).cells.meets(best) {
						covering[i] += q.weight
					}
				}
			}
		}
		byExact := map[float64][]float64{exact.Layouts: layouts[:], exact.Covering[best.first()]: covering[:]}
		for want, estimates := range byExact {
			mean, deviation := stat.MeanStdDev(estimates, nil)
			if math.Abs(mean-want) > 4*stat.StdErr(deviation, repeats)+1e-9*want {
				t.Errorf("%vestimates average %.1f ± %.1f, want %.0f", p, mean, stat.StdErr(deviation, repeats), want)
			}
		}
	}
}

func TestSeaBattleOpensWithAnEstimateAndEndsExactly(t *testing.T) {
	positions := greedyGame(t, seaBattle, rand.New(rand.NewPCG(6, 6)))
	for i, p := range positions {
		if exact := mustCount(t, p, game.Quick).Exact; i == 0 && exact || p.Afloat.Len() <= 5 && !exact {
			t.Errorf("%vexact is %v", p, exact)
		}
	}
}

func TestEstimateDoesNotDependOnTheCache(t *testing.T) {
	p := seaBattle
	p.Free[0] &^= 0b110
	first := mustCount(t, p, game.Quick)
	cache.Purge()
	turned := p
	turned.Free = maskOf(p.Free).transposed().cells()
	mustCount(t, turned, game.Quick)
	if again := mustCount(t, p, game.Quick); *again != *first {
		t.Errorf("the estimate was %g, and is now %g", first.Layouts, again.Layouts)
	}
}

func TestEstimateIsNearTheExactChancesAndAsSymmetric(t *testing.T) {
	var got Counts
	if err := estimate(game.Unpaced(t.Context()), classic, budgets[game.Quick].sample, &got); err != nil {
		t.Fatal(err)
	}
	want := mustCount(t, classic, game.Quick)
	for c := range classic.Free.All() {
		if math.Abs(got.Chance(c)-want.Chance(c)) > 0.01 {
			t.Errorf("%v has a chance of %.3f, want %.3f", c, got.Chance(c), want.Chance(c))
		}
	}
	if best := Best(classic.Free, &got.Covering); best.Len()%4 != 0 {
		t.Errorf("%d cells tie for the best", best.Len())
	}
}
