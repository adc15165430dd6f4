package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/submarine"
)

var rules submarine.Rules

// sink has a player shoot until every ship cell is hit, and returns the number
// of shots. Each is shown to watch, if set, with what was seen before it.
func sink(player ai.Player, ships engine.CellSet, rng *rand.Rand, watch func(engine.Seen, engine.Cell) error) (int, error) {
	turn := ai.Turn{Setting: ai.Setting{Rand: rng}}
	turn.View.Rules, turn.View.Seen.Size = rules, rules.Size()
	for seen := &turn.View.Seen; seen.Hits != ships; turn.View.Shots++ {
		decision, err := player.Move(context.Background(), turn)
		if err == nil && watch != nil {
			err = watch(*seen, decision.Move.Cell)
		}
		if err != nil {
			return 0, err
		}
		*seen = seen.With(decision.Move.Cell, ships.Has(decision.Move.Cell))
	}
	return turn.View.Shots, nil
}

type playersCommand struct {
	Games int      `default:"2000" help:"Games for each player."`
	Only  []string `help:"Players to measure, if not all."`
}

func (c playersCommand) Run(rng *rand.Rand) error {
	fmt.Println("| player | shots | SD | adjusted shots | SD | regret |\n|---|---|---|---|---|---|")
	for _, entry := range ai.Builtins() {
		rng := fork(rng)
		if len(c.Only) > 0 && !slices.Contains(c.Only, entry.Name) {
			continue
		}
		var plain, adjusted, regrets sample
		for range c.Games {
			ships := submarine.RandomFleet(rng)
			var luck, regret float64
			shots, err := sink(entry.Player, ships, rng, func(seen engine.Seen, cell engine.Cell) error {
				analysis, err := ai.Analyze(context.Background(), rules, seen, ai.Quick)
				if err == nil {
					luck += ai.Luck(analysis, cell, ships.Has(cell))
					regret += analysis.Regret(cell)
				}
				return err
			})
			if err != nil {
				return err
			}
			plain.add(float64(shots))
			adjusted.add(float64(shots) - luck)
			regrets.add(regret)
		}
		fmt.Printf("| `%s` | %v | %.2f | %v | %.2f | %v |\n", entry.Name, plain, plain.deviation(), adjusted, adjusted.deviation(), regrets)
	}
	return nil
}

type duelsCommand struct {
	Games int `default:"2000" help:"Games against each player."`
}

// Run lets each side hide its own fleet. Neither side's shots depend on the
// other's, so one pair of searches decides the game for both move orders.
func (c duelsCommand) Run(rng *rand.Rand) error {
	master, _ := ai.Builtins().Find("master")
	fmt.Println("| opponent | master first, % | master second, % |\n|---|---|---|")
	for _, rival := range ai.Builtins() {
		var first, second sample
		for range c.Games {
			ours, err := shotsAgainst(master.Player, rival.Player, rng)
			if err != nil {
				return err
			}
			theirs, err := shotsAgainst(rival.Player, master.Player, rng)
			if err != nil {
				return err
			}
			first.add(percentIf(ours <= theirs))
			second.add(percentIf(ours < theirs))
		}
		fmt.Printf("| `%s` | %v | %v |\n", rival.Name, first, second)
	}
	return nil
}

func shotsAgainst(seeker, hider ai.Player, rng *rand.Rand) (int, error) {
	turn := ai.Turn{Setting: ai.Setting{Rand: rng}}
	turn.View.Rules = rules
	placed, err := hider.Place(context.Background(), turn)
	if err != nil {
		return 0, err
	}
	return sink(seeker, placed.Move.Board, rng, nil)
}

func percentIf(won bool) float64 {
	if won {
		return 100
	}
	return 0
}
