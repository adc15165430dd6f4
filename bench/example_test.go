package bench_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"periscope/bench"
)

// Two built-in players play the same ten boards. To enter a player of your own,
// append its ai.Entry to ai.Builtins() and set Config.Roster.
func ExampleRun() {
	folder, err := os.MkdirTemp("", "periscope-run")
	check(err)
	defer os.RemoveAll(folder)

	check(bench.Run(context.Background(), bench.Config{Players: []string{"solver", "random"}, Games: 10, Out: folder}))

	data, err := os.ReadFile(filepath.Join(folder, "summary.json"))
	check(err)
	var summary struct {
		Players []struct {
			Name     string
			Adjusted struct{ Mean float64 } `json:"adjusted_shots"`
		}
	}
	check(json.Unmarshal(data, &summary))
	for _, player := range summary.Players {
		fmt.Printf("%s needs about %.0f shots\n", player.Name, player.Adjusted.Mean)
	}
	// Output:
	// solver needs about 39 shots
	// random needs about 46 shots
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
