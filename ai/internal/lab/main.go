// Command lab fits the weights behind adjusted shots and Battleship's master, and
// measures the built-in players. Run it from the repository's root.
// Every experiment is seeded, so it prints the same figures each time.
package main

import (
	"github.com/alecthomas/kong"

	"periscope/ai/game"
)

type commands struct {
	Seed string `default:"1" help:"Seed of the experiment."`

	FitLuck  fitLuckCommand  `cmd:"" help:"Fit the estimate behind adjusted shots, and rewrite its weights."`
	Families familiesCommand `cmd:"" help:"Measure master and solver against each family of placements."`
	Layout   layoutCommand   `cmd:"" help:"Measure master against one layout."`
	Memory   memoryCommand   `cmd:"" help:"Measure what master gains and loses by remembering fleets."`

	FitBattleshipLuck fitBattleshipLuckCommand `cmd:"" help:"Do as fit-luck does, for Battleship."`
	Shots             shotsCommand             `cmd:"" help:"Measure the shots that players need in a preset of Battleship."`
	TrainBattleship   trainBattleshipCommand   `cmd:"" help:"Improve the weights of Battleship's master, and rewrite them."`
}

func main() {
	var cli commands
	command := kong.Parse(&cli)
	// Each command has a stream of its own, so none is scored on another's games.
	command.FatalIfErrorf(command.Run(game.Stream(cli.Seed, command.Command(), 0)))
}
