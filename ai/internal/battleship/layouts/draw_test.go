package layouts

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
)

var densest = []Position{
	empty(15, 15, false, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 4, 1),
	empty(15, 15, false, 7, 7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 6),
	empty(12, 12, false, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4),
	empty(10, 10, false, 5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 1),
	empty(7, 7, false, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1),
}

func TestEachWayOfDrawingIsUniformOverLayouts(t *testing.T) {
	pacer, rng := game.Unpaced(t.Context()), rand.New(rand.NewPCG(2, 2))
	// A layout is identified by the first cells of its ships, by length and direction.
	type key [4][2]engine.CellSet
	keyOf := func(layout []engine.Ship) (k key) {
		for _, s := range layout {
			starts := &k[s.Piece().Width][min(1, s.Size.Height-1)]
			*starts = starts.With(s.Corner)
		}
		return k
	}
	for _, p := range []Position{empty(5, 4, false, 3, 2, 1, 1), empty(4, 3, true, 3, 2, 2)} {
		for name, draw := range map[string]func() ([]*ship, error){
			"rejection":  func() ([]*ship, error) { return drawByRejection(pacer, p, unlimited, rng) },
			"sweep":      func() ([]*ship, error) { return drawBySweep(pacer, p, rng) },
			"resampling": func() ([]*ship, error) { return drawByResampling(pacer, p, 60, rng) },
		} {
			*rng = *rand.New(rand.NewPCG(2, 2))
			drawn := map[key]float64{}
			enumerate(p, func(_ engine.CellSet, layout []engine.Ship) { drawn[keyOf(layout)] = 0 })
			const each = 15
			layouts := len(drawn)
			for range each * layouts {
				layout := solvertest.Must(draw())
				var placed []engine.Ship
				for _, s := range layout {
					placed = append(placed, s.placed())
				}
				drawn[keyOf(placed)]++
			}
			statistic := 0.0
			for _, n := range drawn {
				statistic += (n - each) * (n - each) / each
			}
			chance := distuv.ChiSquared{K: float64(layouts - 1)}.Survival(statistic)
			if len(drawn) != layouts || chance < 0.001 {
				t.Errorf("%v%s drew %d layouts of %d, with chi-squared %.0f", p, name, len(drawn), layouts, statistic)
			}
		}
	}
}

func TestRandomClassicFleetsCoverEachCellByItsExactChance(t *testing.T) {
	const fleets = 20_000
	rng, exact := rand.New(rand.NewPCG(3, 3)), mustCount(t, classic, game.Quick)
	var covered [Slots]float64
	for range fleets {
		layout := solvertest.Must(draw(game.Unpaced(t.Context()), classic, rng))
		for _, s := range layout {
			addToCells(&covered, s, 1)
		}
	}
	for c := range classic.Free.All() {
		want := exact.Chance(c)
		if got := covered[SlotOf(c)] / fleets; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/fleets) {
			t.Errorf("%v is covered by %.4f of the fleets, want %.4f", c, got, want)
		}
	}
}

func TestDensestFleetsAreDrawnAndSampled(t *testing.T) {
	for _, p := range []Position{densest[0], densest[len(densest)-1]} {
		fleet, err := Draw(game.Unpaced(t.Context()), p, rand.New(rand.NewPCG(4, 4)))
		if err != nil {
			t.Fatalf("%v%v", p, err)
		}
		checkLayout(t, p, fleet)
	}
	for _, p := range densest {
		if counts := mustCount(t, p, game.Quick); counts.Layouts == 0 || !p.Crowded() {
			t.Errorf("%vhas %.0f layouts, and crowded is %v", p, counts.Layouts, p.Crowded())
		}
	}
}
