package ai_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/submarine"
)

func builtin(t testing.TB, name string) ai.Player {
	t.Helper()
	entry, ok := ai.Builtins().Find(name)
	if !ok {
		t.Fatalf("no player is named %s", name)
	}
	return entry.Player
}

func turnAtSea(rng *rand.Rand) ai.Turn {
	state := engine.NewState(submarine.Rules{}.Size())
	return ai.Turn{View: state.View(submarine.Rules{}, engine.Player2), Setting: ai.Setting{Rand: rng}}
}

// sinkFleet returns the shots that a player needs, all of which must be legal.
func sinkFleet(
	t *testing.T, player ai.Player, ships engine.CellSet, rng *rand.Rand, watch func(engine.Seen, engine.Cell),
) float64 {
	t.Helper()
	turn := turnAtSea(rng)
	for seen := &turn.View.Seen; seen.Hits != ships; turn.View.Shots++ {
		decision, err := player.Move(t.Context(), turn)
		if err == nil {
			err = seen.CheckShot(decision.Move.Cell)
		}
		if err != nil {
			t.Fatalf("on\n%v\n%v", seen, err)
		}
		if watch != nil {
			watch(*seen, decision.Move.Cell)
		}
		*seen = seen.With(decision.Move.Cell, ships.Has(decision.Move.Cell))
	}
	return float64(turn.View.Shots)
}

func placeFleet(t *testing.T, player ai.Player, rng *rand.Rand) engine.CellSet {
	t.Helper()
	decision, err := player.Place(t.Context(), turnAtSea(rng))
	if err == nil {
		err = submarine.Rules{}.CheckBoard(decision.Move.Board)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decision.Move.Board
}

// A signature changes only when a player places or shoots differently. The
// solver is the benchmark's reference, so its signature should never change.
func TestSubmarineSignatures(t *testing.T) {
	for name, want := range map[string]uint32{
		"solver":  0xa431083c,
		"master":  0x5b2e0385,
		"density": 0xb5689fee,
		"hunt":    0xf2903beb,
		"random":  0x3bb98ddb,
	} {
		signature := crc32.NewIEEE()
		for n := range 20 {
			rng := game.Stream("signature", name, n)
			ships := placeFleet(t, builtin(t, name), rng)
			sinkFleet(t, builtin(t, name), ships, rng, func(_ engine.Seen, c engine.Cell) {
				fmt.Fprint(signature, c, ships.Has(c))
			})
		}
		if got := signature.Sum32(); got != want {
			t.Errorf("%q: %#08x, want %#08x", name, got, want)
		}
	}
}

func meanShots(t *testing.T, seeker string, games int, hide func(*rand.Rand) engine.CellSet) (mean, margin float64) {
	t.Helper()
	shots, player := make([]float64, games), builtin(t, seeker)
	for n := range shots {
		shots[n] = sinkFleet(t, player, hide(game.Stream("mean", "board", n)), game.Stream("mean", "moves", n), nil)
	}
	mean, deviation := stat.MeanStdDev(shots, nil)
	return mean, 3 * stat.StdErr(deviation, float64(games))
}

func TestRandomNeedsItsExactMean(t *testing.T) {
	const want = 13 * 50 / 14.0
	if mean, margin := meanShots(t, "random", 2000, submarine.RandomFleet); math.Abs(mean-want) > margin {
		t.Errorf("random needs %.2f ± %.2f shots, want %.2f", mean, margin, want)
	}
}

func TestMasterIsNotFooledByCornersAndGaps(t *testing.T) {
	fleet, err := engine.ParseDrawing(`
		S . . . . . S
		. . . S S . .
		. S . . . . .
		. S . . S S .
		. S . . S S .
		. . . . . . .
		. . S S . . .`)
	if err != nil {
		t.Fatal(err)
	}
	hide := func(*rand.Rand) engine.CellSet { return fleet.Ships }
	master, margin := meanShots(t, "master", 150, hide)
	if solver, _ := meanShots(t, "solver", 150, hide); master+margin > solver {
		t.Errorf("master needs %.1f ± %.1f shots and solver %.1f", master, margin, solver)
	}
}

func TestMasterDoesNotLeaveAWalledInShipUntilLast(t *testing.T) {
	fleet, err := engine.ParseDrawing(`
		. . . . . . .
		. . . . . . .
		. . S . . . .
		. . S . S S .
		. . . S S S .
		. . S . S S .
		. . S S S . .`)
	if err != nil {
		t.Fatal(err)
	}
	if mean, margin := meanShots(t, "master", 100, func(*rand.Rand) engine.CellSet { return fleet.Ships }); mean > 44 {
		t.Errorf("master needs %.1f ± %.1f shots", mean, margin)
	}
}

func TestMastersFleetsHoldTheSolverUp(t *testing.T) {
	hide := func(rng *rand.Rand) engine.CellSet { return placeFleet(t, builtin(t, "master"), rng) }
	if mean, margin := meanShots(t, "solver", 1500, hide); mean < 39.2 {
		t.Errorf("solver needs %.1f ± %.1f shots, want well above its usual 38.66", mean, margin)
	}
}

func TestPlayersShootLegallyWhereNoLayoutFits(t *testing.T) {
	turn := turnAtSea(game.Stream("impossible", "moves", 0))
	turn.View.Seen = seenAtSea(t, "XoXoXo.\no.o.o..\n.......\n.......\n.......\n.......\n.......")
	for _, entry := range ai.Builtins() {
		decision, err := entry.Player.Move(t.Context(), turn)
		if err != nil || turn.View.Seen.CheckShot(decision.Move.Cell) != nil {
			t.Errorf("%s: %+v, %v", entry.Name, decision, err)
		}
	}
}

func TestSubmarineNeverForcesAConclusion(t *testing.T) {
	for _, name := range []string{"solver", "random"} {
		_, forced, err := builtin(t, name).(ai.Concluder).Conclude(t.Context(), turnAtSea(nil))
		if forced || err != nil {
			t.Errorf("%s: forced %v, error %v", name, forced, err)
		}
	}
}

func TestSubmarineExplanationsGiveTheRealFigures(t *testing.T) {
	for _, test := range []struct {
		player string
		locale ai.Locale
		cell   engine.Cell
		want   []string
	}{
		{"solver", ai.English, engine.Cell{X: 2, Y: 2}, []string{
			"882,021,244 of the 2,844,849,784", "31.0%", "one of 4 cells", "(3,2), with 30.7%",
		}},
		{"solver", ai.Japanese, engine.Cell{X: 2, Y: 2}, []string{
			"配置2,844,849,784通り", "882,021,244通り", "31.0%", "4マス", "次点は(3,2)",
		}},
		{"hunt", ai.English, engine.Cell{}, []string{
			"at random", "49 in all", "16.7%", "best chance was at (2,2), with 31.0%",
		}},
		{"random", ai.Japanese, engine.Cell{}, []string{"49マスから、無作為", "16.7%"}},
		{"density", ai.English, engine.Cell{}, []string{"on its own", "did not use"}},
		{"master", ai.English, engine.Cell{}, []string{"harder to foresee", "16.7%"}},
	} {
		scene := ai.Scene{View: turnAtSea(nil).View.PublicView, Cell: test.cell}
		scene.Locale = test.locale
		text, err := builtin(t, test.player).Explain(t.Context(), scene)
		for _, want := range test.want {
			if err != nil || !strings.Contains(text, want) || strings.Contains(text, "%!") {
				t.Errorf("%s says %q (error %v), want %q in it", test.player, text, err, want)
			}
		}
	}
}

func TestSubmarineTalkSuitsTheShot(t *testing.T) {
	ships := submarine.RandomFleet(game.Stream("talk", "board", 0))
	for _, test := range []struct {
		hits   int
		hit    bool
		locale ai.Locale
		want   string
	}{
		{1, false, ai.English, "Only water"},
		{1, true, ai.English, "A hit"},
		{1, true, ai.Japanese, "命中"},
		{12, true, ai.English, "One more hit"},
		{13, true, ai.English, "thank you for the game"},
	} {
		scene := ai.Scene{View: turnAtSea(nil).View.PublicView, Hit: test.hit, Setting: ai.Setting{Locale: test.locale}}
		for i := range test.hits {
			scene.View.Incoming = scene.View.Incoming.With(ships.Nth(i), true)
		}
		text, err := builtin(t, "solver").Talk(t.Context(), scene)
		if err != nil || !strings.Contains(text, test.want) {
			t.Errorf("%+v: says %q, error %v", test, text, err)
		}
	}
}
