package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

type peopleCommand struct {
	Boards  `embed:""`
	Hiders  []string `default:"people,people-apart,uniform" help:"Ways of hiding, as named in hiders.go."`
	Games   int      `default:"1000" help:"Games for each way of hiding."`
	Earlier int      `help:"Earlier games of the series, each with a fresh fleet hidden in the same way."`
}

// Run counts master's plain shots on the same fleets, when it takes the hider for a computer and for a person.
func (c peopleCommand) Run(rng *rand.Rand) error {
	d, v, err := c.next(rng)
	if err != nil {
		return err
	}
	master := d.Strategy("master").(game.Rememberer)
	seed := fmt.Sprint(rng.Uint64())
	fmt.Println("| fleets | without habits | with habits | saved |\n|---|---|---|---|")
	for _, name := range c.Hiders {
		h, found := hiders[name]
		if !found {
			return fmt.Errorf("no hider is named %q: choose from %v", name, slices.Sorted(maps.Keys(hiders)))
		}
		// Each row has its own streams, so that it can be repeated alone, and its fleets do not depend on the play.
		draw := h.drawer(v, game.Stream(seed, name, 0))
		m := &match{Variant: v, Sinker: v.(game.Sinker), keepLuck: true, rng: game.Stream(seed, name, 1)}
		var without, with, saved sample
		for range c.Games {
			fleets := make([]engine.Fleet, 1+c.Earlier)
			for i := range fleets {
				if fleets[i] = draw(); fleets[i].Len() == 0 {
					return fmt.Errorf("%s finds no legal fleet in %s", name, c.Game)
				}
			}
			plain, _ := m.play(master.Remember(v, game.Opponent{Fleets: fleets[1:]}), fleets[0])
			shots, _ := m.play(master.Remember(v, game.Opponent{Person: true, Fleets: fleets[1:]}), fleets[0])
			without.add(plain)
			with.add(shots)
			saved.add(plain - shots)
		}
		if m.err != nil {
			return m.err
		}
		fmt.Printf("| %s | %v | %v | %v |\n", name, without, with, saved)
	}
	return nil
}
