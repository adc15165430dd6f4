// Load measures a periscope binary by playing whole games against it. It starts
// every server itself, on loopback, and stops them; it cannot be pointed at
// another. Each figure is a ratio to a baseline measured in the same run.
// Run it with "make load". Start reading at throughput.go, the simplest measure.
//
// By default the two sides of a ratio alternate over 15 rounds of 2 s, on 16
// connections, with the server's log on. A rate is the median round's. A p99 is
// over all rounds, at a steady 2,000 attacks a second. The 100,000 live games are
// 0 to 12 turns in. Servers keep their games in files in the temporary folder, so
// set TMPDIR if that is not on a disk.
//
// In a flood, one client keeps its share of the scheduler full from 66
// connections, with each kind of work in allFloods. Another client makes 500
// Submarine attacks a second, and then plays Identifier duels, for 5 rounds each.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Binary      string        `arg:"" optional:"" help:"The periscope binary to measure."`
	Against     string        `help:"Another periscope binary, whose throughput from memory is measured too."`
	Only        []string      `default:"${measures}" enum:"${measures}" help:"The measures to take."`
	Rounds      int           `default:"15" help:"Rounds on each side of a ratio."`
	Round       time.Duration `default:"2s" help:"Length of a round."`
	Connections int           `default:"16" help:"Games played at once."`
	Pace        int           `default:"2000" help:"Attacks a second while latency is measured."`
	Games       int           `default:"100000" help:"Live games in the crowded server; the other has a tenth."`
	Streams     int           `default:"5000" help:"Event streams open at once."`
	Echo        bool          `hidden:"" help:"Be the baseline server."`

	// folder holds the servers' files, and is deleted at the end.
	folder string
}

// Validate keeps a run bounded.
func (o *options) Validate() error {
	switch {
	case o.Echo:
	case o.Binary == "":
		return errors.New("name the binary to measure, or run make load")
	case min(o.Rounds, o.Connections, o.Pace, o.Games, o.Streams) < 1 || o.Round <= 0:
		return errors.New("every count and time must be above 0")
	case o.Rounds > 100 || o.Round > time.Minute || o.Connections > 1000 || o.Games > 2_000_000 || o.Streams > 20_000:
		return errors.New("the limits are 100 rounds of 1m, 1,000 connections, 2,000,000 games and 20,000 streams")
	}
	return nil
}

func main() {
	log.SetFlags(0)
	var o options
	kong.Parse(&o, kong.Vars{"measures": "throughput,crowd,floods,streams"})
	if o.Echo {
		log.Fatal(serveEcho())
	}
	if err := o.run(); err != nil {
		log.Fatal(err)
	}
}

func (o options) run() (err error) {
	if o.folder, err = os.MkdirTemp("", "periscope-load"); err != nil {
		return err
	}
	defer os.RemoveAll(o.folder)
	measures := map[string]func(options) error{
		"throughput": throughput, "crowd": crowd, "floods": floods, "streams": streams,
	}
	for _, name := range o.Only {
		if err := measures[name](o); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// alternate runs the measures in turn, round after round, so that all suffer the same
// background noise. It returns a quantile of each one's samples. The first round is a
// warm-up and is dropped. The rest are pooled, so that a rare pause still counts.
func alternate(rounds int, quantile float64, measures ...func() ([]float64, error)) ([]float64, error) {
	pools := make([][]float64, len(measures))
	for round := range rounds + 1 {
		for i, measure := range measures {
			samples, err := measure()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				pools[i] = append(pools[i], samples...)
			}
		}
	}
	results := make([]float64, len(pools))
	for i, pool := range pools {
		slices.Sort(pool)
		results[i] = pool[int(quantile*float64(len(pool)))]
	}
	return results, nil
}
