// Experiment measures the benchmark itself, on stand-in players of Submarine: how many
// calls it takes to tell two players apart, whether skill ranks them as their mean shots
// do, how often its intervals contain the true mean, and how often findings are right.
// Start at run. With -chances it measures the test of chances instead.
//
//	go run ./bench/internal/experiment
//	go run ./bench/internal/experiment -chances 3000 -game battleship
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"

	"periscope/bench/internal/standin"
)

func main() {
	games := flag.Int("games", 1000, "whole games for each stand-in")
	positions := flag.Int("positions", 30_000, "positions for each stand-in")
	save := flag.String("save", "", "a file for the stand-ins' mean shots, which the tests read")
	chances := flag.Int("chances", 0, "instead, measure the test of chances on this many positions")
	gameName := flag.String("game", "submarine", "the game for -chances")
	flag.Parse()
	if *chances > 0 {
		if err := printChances(context.Background(), os.Stdout, *gameName, *chances); err != nil {
			log.Fatal(err)
		}
		return
	}
	if err := run(context.Background(), *games, *positions, *save); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, games, positions int, save string) error {
	field := standin.Field()
	hitAvoider := standin.StandIn{Name: "hit avoider", Choose: standin.HitAvoider}
	played, err := playGames(ctx, append(field, hitAvoider), games)
	if err != nil {
		return err
	}
	asked, err := drawQuestions(ctx, positions)
	if err != nil {
		return err
	}
	skills, shots := asked.skills(field), played.meanShots()[:len(field)]
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	played.printPlayers(out, skills)
	played.printMeasures(out, shots, skills)
	printCoverage(out, asked, skills)
	printFindings(out, asked)
	if err := out.Flush(); err != nil || save == "" {
		return err
	}
	byName := map[string]float64{}
	for i, s := range field {
		byName[s.Name] = shots[i]
	}
	data, _ := json.MarshalIndent(byName, "", "  ") // Numbers always encode.
	return os.WriteFile(save, fmt.Appendf(data, "\n"), 0o666)
}
