// Command lab fits the weights behind the review and master, and measures the built-in players.
// Run it from the repository's root. Start at the commands type below, which lists the subcommands.
// Every experiment is seeded, so it prints the same figures each time.
package main

import (
	"github.com/alecthomas/kong"

	"periscope/ai/game"
)

type commands struct {
	Seed string `default:"1" help:"Seed of the experiment."`

	FitLuck  fitLuckCommand  `cmd:"" help:"Refit the weights behind Submarine's luck and cost."`
	Families familiesCommand `cmd:"" help:"Measure master and solver against each family of placements."`
	Layout   layoutCommand   `cmd:"" help:"Measure master against one layout."`
	Memory   memoryCommand   `cmd:"" help:"Measure what master gains and loses by remembering fleets."`

	FitBattleshipLuck fitBattleshipLuckCommand `cmd:"" help:"Like fit-luck, for Battleship."`
	Shots             shotsCommand             `cmd:"" help:"Measure players' shots in a preset of Battleship."`
	TrainBattleship   trainBattleshipCommand   `cmd:"" help:"Improve and rewrite the weights of Battleship's master."`

	Rollouts  rolloutsCommand  `cmd:"" help:"Test the review's V and cost against rollouts."`
	Grades    gradesCommand    `cmd:"" help:"Review the built-in players' games."`
	WinChance winChanceCommand `cmd:"" help:"Measure the calibration of the review's win chance."`

	People    peopleCommand    `cmd:"" help:"Measure what master gains and loses by expecting people's habits."`
	FitHabits fitHabitsCommand `cmd:"" help:"Fit and rewrite the weights of the cells that people choose."`
}

func main() {
	var cli commands
	command := kong.Parse(&cli)
	// Each command has its own random stream, so nothing is measured on the games that it was fitted to.
	command.FatalIfErrorf(command.Run(game.Stream(cli.Seed, command.Command(), 0)))
}
