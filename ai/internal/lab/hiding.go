package main

import (
	"fmt"
	"math/rand/v2"

	"periscope/ai/internal/submarine/tactics"
)

type hidingCommand struct {
	Games   int       `default:"12000" help:"Games of solver against each habit."`
	Knowing int       `default:"300" help:"Games of the seeker that knows the habit."`
	Habit   []float64 `placeholder:"INLAND,TOUCHING,ALONGSIDE" help:"Measure this habit alone."`
}

func (c hidingCommand) Run(rng *rand.Rand) error {
	habits := []tactics.Hider{
		{Inland: 1, Touching: 1, Alongside: 1},
		{Inland: 0.5, Touching: 0.25, Alongside: 0.55},
		{Inland: 1, Touching: 0, Alongside: 1},
		{Inland: 1, Touching: 0, Alongside: 0},
	}
	if len(c.Habit) == 3 {
		habits = []tactics.Hider{{Inland: c.Habit[0], Touching: c.Habit[1], Alongside: c.Habit[2]}}
	} else if len(c.Habit) > 0 {
		return fmt.Errorf("--habit takes three numbers, not %d", len(c.Habit))
	}
	fmt.Println("| inland | touching | alongside | `solver` | a seeker that knows the habit |\n|---|---|---|---|---|")
	for _, habit := range habits {
		var bySolver sample
		for range c.Games {
			bySolver.add(search(solverPolicy, habit.Draw(rng), rng, nil))
		}
		fmt.Printf("| %v | %v | %v | %v | %v |\n", habit.Inland, habit.Touching, habit.Alongside, bySolver, playKnowing(habit, c.Knowing, rng))
	}
	return nil
}
