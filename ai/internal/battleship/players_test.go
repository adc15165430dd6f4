package battleship

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"periscope/ai/game"
	"periscope/engine"
)

func randomFleet(t *testing.T, v variant, rng *rand.Rand) engine.Fleet {
	t.Helper()
	return placed(t, v, Definition.Strategy("random"), rng)
}

func placed(t *testing.T, v variant, player game.Strategy, rng *rand.Rand) engine.Fleet {
	t.Helper()
	move, err := player.Place(game.Unpaced(t.Context()), v.rules, rng)
	if move.Player = engine.Player1; err == nil {
		_, err = v.Apply(engine.NewState(v.Size()), move)
	}
	if err != nil {
		t.Fatalf("%v: %v", v.Params(), err)
	}
	return move.Fleet
}

// sink has a player shoot until the fleet is sunk, and returns what it saw last.
// It shows watch each shot before it is played.
func sink(
	t *testing.T, v variant, player game.Strategy, fleet engine.Fleet, rng *rand.Rand,
	watch func(engine.PublicView, engine.Cell),
) engine.Seen {
	t.Helper()
	s := engine.NewState(v.Size())
	s.Phase, s.Sides[1].Ships, s.Sides[1].Fleet = engine.Battle, fleet.Cells(), fleet
	for s.Phase == engine.Battle {
		s.Turn = engine.Player1
		view := s.View(v.rules, engine.Player1).PublicView
		move, err := player.Move(game.Unpaced(t.Context()), view, rng)
		if move.Player = engine.Player1; err == nil {
			s, err = v.Apply(s, move)
		}
		if err != nil {
			t.Fatalf("%v, on\n%v\n%v", v.Params(), view.Seen, err)
		}
		if watch != nil {
			watch(view, move.Cell)
		}
	}
	return s.Sides[0].Seen
}

// A signature changes only when a player places or shoots differently. The
// solver is the benchmark's reference, so its signature should never change.
func TestBattleshipSignatures(t *testing.T) {
	for name, want := range map[string]uint32{
		"solver":  0xe0e518f1,
		"master":  0xbbe15abf,
		"density": 0x96683617,
		"hunt":    0x7ff70eac,
		"random":  0x7b537229,
	} {
		signature := crc32.NewIEEE()
		for _, preset := range Definition.Presets {
			v := variantWith(t, preset.Params)
			for i := range map[string]int{"classic": 4, "quick": 10, "sea battle": 1}[preset.Name] {
				rng := game.Stream("signature", name, i)
				fleet := placed(t, v, Definition.Strategy(name), rng)
				fmt.Fprint(signature, fleet)
				sink(t, v, Definition.Strategy(name), fleet, rng, func(_ engine.PublicView, c engine.Cell) {
					fmt.Fprint(signature, c)
				})
			}
		}
		if got := signature.Sum32(); got != want {
			t.Errorf("%q: %#08x, want %#08x", name, got, want)
		}
	}
}

func TestEveryPlayerFinishesAGameWithAnyParameters(t *testing.T) {
	rng := game.Stream("parameters", "", 0)
	for played := 0; played < 20; {
		ships := make([]int, 1+rng.IntN(4))
		for i := range ships {
			ships[i] = 1 + rng.IntN(7)
		}
		v, err := Definition.New(game.Params{
			"width": 5 + rng.IntN(11), "height": 5 + rng.IntN(4), "ships": ships,
			"touching": played&1 == 0, "shoot_again": played&2 == 0,
		})
		if err != nil || v.Check(game.Unpaced(t.Context())) != nil {
			continue
		}
		played++
		for _, p := range players {
			sink(t, v.(variant), p.Strategy, placed(t, v.(variant), p.Strategy, rng), rng, nil)
		}
	}
}

func adjustedShots(t *testing.T, v variant, player game.Strategy, games int) (mean, deviation float64) {
	shots := make([]float64, games)
	for i := range shots {
		var before engine.Seen
		var last engine.Cell
		adjust := func(after engine.Seen) {
			luck, err := v.Luck(game.Unpaced(t.Context()), game.Analysis{Seen: before}, last, after)
			if err != nil {
				t.Fatal(err)
			}
			shots[i] += 1 + luck
		}
		rng := game.Stream("adjusted", "", i)
		adjust(sink(t, v, player, randomFleet(t, v, rng), rng, func(view engine.PublicView, c engine.Cell) {
			if view.Shots > 0 {
				adjust(view.Seen)
			}
			before, last = view.Seen, c
		}))
	}
	return stat.MeanStdDev(shots, nil)
}

func TestMasterNeedsFewerShotsThanSolver(t *testing.T) {
	v := variantWith(t, nil)
	solver, deviation := adjustedShots(t, v, Definition.Strategy("solver"), 30)
	master, _ := adjustedShots(t, v, Definition.Strategy("master"), 30)
	if master > 44.2 || master > solver-0.2 {
		t.Errorf("master needs %.2f adjusted shots, and solver %.2f", master, solver)
	}
	if deviation > 1.5 {
		t.Errorf("adjusted shots deviate by %.2f, so too much luck is left in", deviation)
	}
}

func TestMasterSinksARememberedFleetWithFewMisses(t *testing.T) {
	const games = 6
	v, rng, misses := variantWith(t, nil), game.Stream("memory", "", 0), 0
	for range games {
		fleets := []engine.Fleet{randomFleet(t, v, rng), randomFleet(t, v, rng), randomFleet(t, v, rng)}
		var flipped engine.Fleet
		for ship := range fleets[1].All() {
			ship.Corner.X = v.Size().Width - ship.Corner.X - ship.Size.Width
			flipped = flipped.With(ship)
		}
		master := Definition.Strategy("master").(game.Rememberer).Remember(v, game.Opponent{Fleets: fleets})
		misses += sink(t, v, master, flipped, rng, nil).Misses.Len()
	}
	if misses > 7*games {
		t.Errorf("%d misses in %d games", misses, games)
	}
}

func TestExplanationsSayWhetherTheyCountOrSample(t *testing.T) {
	for i, want := range [][2]string{
		{"3,214,027,020 of the 15,046,987,768 layouts", "15,046,987,768通りのうち"},
		{"come from a sample", "標本からの推定"},
	} {
		v := variantWith(t, Definition.Presets[i].Params)
		state := engine.NewState(v.Size())
		view := state.View(v.rules, engine.Player1).PublicView
		for _, p := range players {
			words, err := p.Strategy.Explain(game.Unpaced(t.Context()), view, engine.Cell{X: 4, Y: 4})
			for j, locale := range []string{"en", "ja"} {
				text := words.In(locale)
				if err != nil || !strings.Contains(text, want[j]) || strings.Contains(text, "%!") {
					t.Errorf("%s says %q, %v", p.Name, text, err)
				}
			}
		}
	}
}
