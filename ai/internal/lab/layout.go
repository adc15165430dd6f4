package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"periscope/ai"
	"periscope/engine"
)

type layoutCommand struct {
	Layouts []string `arg:"" help:"Layouts, each written row by row as weak-spots prints them."`
	Games   int      `default:"2000" help:"Games on each layout."`
}

// Run counts plain shots through the public player, so it shares none of the
// estimates that training and the search for weak spots rely on.
func (c layoutCommand) Run(rng *rand.Rand) error {
	master, _ := ai.Builtins().Find("master")
	fmt.Println("| layout, row by row | shots |\n|---|---|")
	for _, rows := range c.Layouts {
		drawing, err := engine.ParseDrawing(strings.Fields(rows)...)
		if err == nil {
			err = rules.CheckBoard(drawing.Ships)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", rows, err)
		}
		var shots sample
		for range c.Games {
			n, err := sink(master.Player, drawing.Ships, rng, nil)
			if err != nil {
				return err
			}
			shots.add(float64(n))
		}
		fmt.Printf("| `%s` | %v |\n", rows, shots)
	}
	return nil
}
