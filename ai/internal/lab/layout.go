package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
	"periscope/engine/submarine"
)

type layoutCommand struct {
	Layout string `arg:"" help:"The layout's rows, separated by spaces, with # for a ship."`
	Games  int    `default:"2000" help:"Games to play."`
}

// Run counts plain shots, so it relies on none of the estimates in playGame.
func (c layoutCommand) Run(rng *rand.Rand) error {
	drawing, err := engine.ParseDrawing(strings.Fields(c.Layout)...)
	if err == nil {
		err = submarine.Rules{}.CheckBoard(drawing.Ships)
	}
	if err != nil {
		return err
	}
	ships := layouts.BitsOf(drawing.Ships)
	var shots sample
	for range c.Games {
		var p layouts.Position
		for p.Hits != ships {
			slot := tactics.Master(p, rng)
			p = p.With(slot, ships.Has(slot))
		}
		shots.add(float64(p.Shots()))
	}
	_, err = fmt.Printf("master needs %v shots\n", shots)
	return err
}
