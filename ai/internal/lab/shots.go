package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/ai/internal/battleship"
)

type shotsCommand struct {
	Preset   string   `default:"classic" enum:"classic,sea battle,quick" help:"One of ${enum}."`
	Players  []string `default:"master,solver" enum:"solver,master,density,hunt,random" help:"Who seeks."`
	Games    int      `default:"1000" help:"Games for each player, on the same fleets."`
	KeepLuck bool     `help:"Count plain shots, which is far quicker for a player that needs no analysis."`
	Hidden   bool     `help:"Seek master's fleets and not uniform ones. Implies --keep-luck."`
}

func (c shotsCommand) Run(rng *rand.Rand) error {
	d := battleship.Definition
	preset := slices.IndexFunc(d.Presets, func(p game.Preset) bool { return p.Name == c.Preset })
	v, err := d.New(d.Presets[preset].Params)
	if err != nil {
		return err
	}
	hider := d.Strategy("random")
	if c.Hidden {
		hider = d.Strategy("master")
	}
	m := &match{Variant: v, Sinker: v.(game.Sinker), keepLuck: c.KeepLuck || c.Hidden, rng: rng}
	plain, adjusted := make([]sample, len(c.Players)), make([]sample, len(c.Players))
	for range c.Games {
		placement, err := hider.Place(unpaced, v.Rules(), rng)
		if err != nil {
			return err
		}
		for i, name := range c.Players {
			shots, luck := m.play(d.Strategy(name), placement.Fleet)
			plain[i].add(shots)
			adjusted[i].add(shots + luck)
		}
	}
	for i, name := range c.Players {
		fmt.Printf("%s: %v shots (deviation %.2f)", name, plain[i], plain[i].deviation())
		if !m.keepLuck {
			fmt.Printf(", %v adjusted (deviation %.2f)", adjusted[i], adjusted[i].deviation())
		}
		fmt.Println()
	}
	return m.err
}
