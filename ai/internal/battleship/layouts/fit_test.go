package layouts

import (
	"flag"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/battleship"
)

var everyFleet = flag.Bool("every-fleet", false, "check that Fit decides every allowed board and fleet")

// openings yields every board and fleet within the limits, up to a longest side.
func openings(longestSide int, touching bool, yield func(Position)) {
	var add func(p Position, longest int)
	add = func(p Position, longest int) {
		for length := 1; length <= longest; length++ {
			q := p
			q.Afloat += one(length)
			if q.Afloat.Len() <= engine.MaxShips && q.Afloat.Cells() <= q.Size.Area()/3 {
				yield(q)
				add(q, length)
			}
		}
	}
	for width := battleship.MinSide; width <= longestSide; width++ {
		for height := battleship.MinSide; height <= longestSide; height++ {
			add(empty(width, height, touching), min(max(width, height), MaxLength))
		}
	}
}

func TestFitDecidesEveryFleet(t *testing.T) {
	longestSide, fleets, refused := 8, 0, 0
	if *everyFleet {
		longestSide = engine.MaxSide
	}
	for _, touching := range []bool{false, true} {
		openings(longestSide, touching, func(p Position) {
			fleets++
			layout, err := anyLayout(game.Unpaced(t.Context()), p)
			if err == nil {
				checkLayout(t, p, fleetOf(layout))
				return
			}
			refused++
			counts := mustCount(t, p, game.Thorough)
			if counts.Layouts != 0 || engine.CodeOf(err) != engine.InvalidParameters {
				t.Fatalf("%vhas %.0f layouts, and was refused: %v", p, counts.Layouts, err)
			}
		})
	}
	t.Logf("%d of %d do not fit", refused, fleets)
	if refused == 0 {
		t.Error("every fleet fitted, so no refusal was checked")
	}
}

// checkLayout fails unless the engine's rules accept a fleet.
func checkLayout(t *testing.T, p Position, fleet engine.Fleet) {
	t.Helper()
	rules, err := battleship.New(battleship.Params{
		Width: p.Size.Width, Height: p.Size.Height, Ships: p.Afloat.Lengths(), Touching: p.Touching,
	})
	if err == nil {
		_, err = rules.List(fleet.Placements())
	}
	if err != nil {
		t.Fatalf("%v%v: %v", p, fleet, err)
	}
}
