package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"periscope/ai/internal/habits"
	"periscope/engine"
)

type fitHabitsCommand struct {
	Shares string `arg:"" type:"existingfile" help:"JSON whose \"share\" has ten rows: how often each cell held a ship."`
	Fleets int    `default:"1000000" help:"Uniform fleets to fit on."`
}

// cellTable has a number for each cell of the classic board, by row.
type cellTable = [len(habits.CellWeights)][len(habits.CellWeights)]float64

// Run finds a weight for each cell, such that fleets whose odds are the product of their cells' weights cover each
// cell as often as people's fleets did. It uses iterative scaling on one sample of uniform fleets.
func (c fitHabitsCommand) Run(rng *rand.Rand) error {
	const rounds = 60
	target, err := readShares(c.Shares)
	if err != nil {
		return err
	}
	_, v, err := Boards{Game: "classic"}.next(rng)
	if err != nil {
		return err
	}
	draw := hiders["uniform"].drawer(v, rng)
	fleets := make([]engine.CellSet, c.Fleets)
	for i := range fleets {
		fleets[i] = draw().Cells()
	}
	rows := make([][]float64, len(target))
	for y := range rows {
		rows[y] = make([]float64, len(target[y]))
		for x := range rows[y] {
			rows[y][x] = 1
		}
	}
	var worst float64
	for range rounds {
		shares := sharesOf(fleets, rows)
		worst = 0
		for y, row := range rows {
			for x := range row {
				worst = max(worst, math.Abs(shares[y][x]-target[y][x]))
				// A full step would overshoot, as the cells of one ship change together.
				row[x] *= math.Pow(target[y][x]/shares[y][x], 0.4)
			}
		}
	}
	fmt.Printf("the largest error in a cell's share is %.4f\n", worst)
	const declaration = `// CellWeights has a weight for each cell of the classic board, by row. Fleets whose odds are the product
// of their cells' weights cover each cell as often as 56,837 people's fleets did. Those shares are from
// battleship_game_squares.csv in cliambrown/battleship-data (MIT), without autoplay.
var CellWeights = [10][10]float64`
	return writeWeights("habits", "fit-habits", declaration+literal("%.3f", "{", "}", rows...))
}

func readShares(path string) (cellTable, error) {
	var file struct{ Share cellTable }
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil {
		return file.Share, fmt.Errorf("%s: %w", path, err)
	}
	for y, row := range file.Share {
		for x, share := range row {
			if share <= 0 || share >= 1 {
				return file.Share, fmt.Errorf("%s: the share of (%d,%d) must be between 0 and 1", path, x, y)
			}
		}
	}
	return file.Share, nil
}

// sharesOf returns how often each cell is covered, if each fleet counts as the product of its cells' weights.
func sharesOf(fleets []engine.CellSet, weights [][]float64) (shares cellTable) {
	total := 0.0
	for _, fleet := range fleets {
		odds := 1.0
		for c := range fleet.All() {
			odds *= weights[c.Y][c.X]
		}
		total += odds
		for c := range fleet.All() {
			shares[c.Y][c.X] += odds
		}
	}
	for y := range shares {
		for x := range shares[y] {
			shares[y][x] /= total
		}
	}
	return shares
}
