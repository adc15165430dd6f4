package talk

import (
	"math/rand/v2"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/submarine"
)

func TestNoLineIsSaidTwiceInAGameOfSubmarine(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, locale := range []string{"en", "ja"} {
		ships, said := submarine.RandomFleet(rng), map[string]bool{}
		view := engine.PublicView{Rules: submarine.Rules{}, Incoming: engine.Seen{Size: submarine.Rules{}.Size()}}
		for view.Incoming.Hits != ships {
			open := view.Incoming.Open()
			c := open.Nth(rng.IntN(open.Len()))
			view.Incoming = view.Incoming.With(c, ships.Has(c))
			view.OpponentShots++
			line := AfterShot(view, c, ships.Has(c)).In(locale)
			if said[line] || line == "" || strings.Contains(line, "%") {
				t.Errorf("shot %d is answered with %q", view.OpponentShots, line)
			}
			said[line] = true
		}
	}
}

func TestASinkingIsNamed(t *testing.T) {
	ship := engine.Ship{Size: engine.Size{Width: 2, Height: 1}}
	incoming := engine.Seen{Hits: ship.Cells(), Sunk: engine.FleetOf(ship)}
	view := engine.PublicView{Rules: submarine.Rules{}, Incoming: incoming}
	if line := AfterShot(view, engine.Cell{X: 1}, true).In("en"); line != "You sank my ship!" {
		t.Errorf("got %q", line)
	}
}
