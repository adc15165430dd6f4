package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"periscope/bench"
	"periscope/bench/internal/standin"
	"periscope/bench/internal/stats"
)

// wholeGames holds each measure by stand-in, and then by game.
type wholeGames struct {
	names                   []string
	shots, adjusted, regret [][]float64
}

// playGames runs the benchmark as a user would.
func playGames(ctx context.Context, field []standin.StandIn, games int) (*wholeGames, error) {
	folder, err := os.MkdirTemp("", "experiment")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	config := bench.Config{Games: games, Seed: seed, Out: folder, Replay: "1"}
	for _, s := range field {
		config.Roster = append(config.Roster, s.Entry())
		config.Players = append(config.Players, s.Name)
	}
	if err := bench.Run(ctx, config); err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(folder, "games.jsonl"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n := len(field)
	w := &wholeGames{config.Players, make([][]float64, n), make([][]float64, n), make([][]float64, n)}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var game struct {
			Player        string
			Shots, Regret float64
			Adjusted      float64 `json:"adjusted_shots"`
		}
		if err := decoder.Decode(&game); err != nil {
			return nil, err
		}
		i := slices.Index(w.names, game.Player)
		w.shots[i] = append(w.shots[i], game.Shots)
		w.adjusted[i] = append(w.adjusted[i], game.Adjusted)
		w.regret[i] = append(w.regret[i], game.Regret)
	}
	return w, nil
}

func (w *wholeGames) meanShots() (means []float64) {
	for _, games := range w.adjusted {
		means = append(means, stats.Round(stat.Mean(games, nil)))
	}
	return means
}

func (w *wholeGames) printPlayers(out io.Writer, skills [][]float64) {
	fmt.Fprintln(out, "stand-in\tmean shots\tskill\tadjusting divides the variance by")
	for i, shots := range w.meanShots() {
		skill := "-"
		if i < len(skills) {
			skill = fmt.Sprintf("%.1f", stat.Mean(skills[i], nil))
		}
		reduction := stat.Variance(w.shots[i], nil) / stat.Variance(w.adjusted[i], nil)
		fmt.Fprintf(out, "%s\t%.2f\t%s\t%.1f\n", w.names[i], shots, skill, reduction)
	}
}

func (w *wholeGames) printMeasures(out io.Writer, shots []float64, skills [][]float64) {
	fmt.Fprintln(out, "\nmeasure\t"+separationHeaders)
	// A game takes one call to place the fleet and one for each shot. -1 means that less is better.
	callsInGame := stat.Mean(shots, nil) + 1
	fmt.Fprintf(out, "plain shots\t%v\n", separate(shots, w.shots, -1, callsInGame))
	fmt.Fprintf(out, "adjusted shots\t%v\n", separate(shots, w.adjusted, -1, callsInGame))
	fmt.Fprintf(out, "regret\t%v\n", separate(shots, w.regret, -1, callsInGame))
	fmt.Fprintf(out, "skill\t%v\n", separate(shots, skills, 1, 1))
}
