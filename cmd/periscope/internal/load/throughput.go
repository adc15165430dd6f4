package main

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// throughput counts only attacks, though the time includes creating, placing
// and deleting their games.
func throughput(o options) error {
	echo, err := startEcho()
	if err != nil {
		return err
	}
	defer echo.stop()

	rate := func(s *server, opponent string) func() ([]float64, error) {
		return func() ([]float64, error) {
			var attacks atomic.Int64
			start := time.Now()
			err := together(s, o.Connections, func(c *client, _ int) error {
				return play(c, opponent, func(attack func()) bool {
					attack()
					attacks.Add(1)
					return time.Since(start) < o.Round
				})
			})
			return []float64{float64(attacks.Load()) / time.Since(start).Seconds()}, err
		}
	}
	measures := []func() ([]float64, error){rate(echo, "echo")}
	binaries := slices.DeleteFunc([]string{o.Binary, o.Against}, func(binary string) bool { return binary == "" })
	for _, o.Binary = range binaries {
		s, err := o.periscope()
		if err != nil {
			return err
		}
		defer s.stop()
		measures = append(measures, rate(s, "human"), rate(s, "solver"))
	}
	rates, err := alternate(o.Rounds, 0.5, measures...)
	if err != nil {
		return err
	}
	for i, rate := range rates[1:] {
		fmt.Printf("%s: attacks a second %s: %.0f, against %.0f echoes: %.2f\n",
			binaries[i/2], []string{"between two people", "against solver"}[i%2], rate, rates[0], rate/rates[0])
	}
	return nil
}
