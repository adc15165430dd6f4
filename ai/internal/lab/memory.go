package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

type memoryCommand struct {
	Game       string `default:"submarine" help:"A game with listed ships."`
	Games      int    `default:"2000" help:"Games for each figure."`
	Remembered int    `default:"5" help:"Fleets that master remembers."`
	Layout     string `help:"The fleet to reuse, drawn, instead of a random one."`
}

// Run measures master on a fresh fleet with and without memory, on a remembered fleet
// that is rotated or reflected, and on a remembered fleet with one ship moved.
func (c memoryCommand) Run(rng *rand.Rand) error {
	if c.Remembered < 1 {
		return errors.New("--remembered must be at least 1")
	}
	v, err := ai.Games().New(c.Game, nil)
	if err != nil {
		return err
	}
	definition, _ := ai.Games().Find(c.Game)
	master, ok := definition.Strategy("master").(game.Rememberer)
	if !ok {
		return fmt.Errorf("master remembers no fleets in %s", definition.Title)
	}
	m := &match{Variant: v, Sinker: v.(game.Sinker), rng: rng}
	var without, cost, reused, moved sample
	for range c.Games {
		fleets := make([]engine.Fleet, c.Remembered)
		for i := range fleets {
			fleets[i] = m.randomFleet()
		}
		if c.Layout != "" {
			fleets[0] = m.drawnFleet(c.Layout)
		}
		if m.err != nil {
			return m.err
		}
		remembering, fresh := master.Remember(v, game.Opponent{Fleets: fleets}), m.randomFleet()
		shots, luck := m.play(definition.Strategy("master"), fresh)
		without.add(shots + luck)
		shotsWith, luckWith := m.play(remembering, fresh)
		cost.add(shotsWith + luckWith - (shots + luck))
		shots, _ = m.play(remembering, m.turned(fleets[0]))
		reused.add(shots - float64(v.Rules().ShipCells()))
		shots, _ = m.play(remembering, m.withOneMoved(fleets[0]))
		moved.add(shots)
	}
	fmt.Printf("fresh fleet, no memory: %v shots\nfresh fleet, %d remembered: %v more\n", without, c.Remembered, cost)
	fmt.Printf("reused fleet: %v misses\nreused with one ship moved: %v shots\n", reused, moved)
	return m.err
}
