package main

import (
	"fmt"
	"sync/atomic"
	"time"
)

// A contender is a server of its own for one store and one kind of opponent.
type contender struct {
	name, opponent string
	server         *server
	// attacks counts those of all rounds.
	attacks atomic.Int64
}

// rate measures one round. It counts only attacks, though the time includes creating,
// placing and deleting their games.
func (c *contender) rate(o options) ([]float64, error) {
	before, start := c.attacks.Load(), time.Now()
	err := together(c.server, o.Connections, func(conn *client, _ int) error {
		return play(conn, c.opponent, func(attack func()) bool {
			attack()
			c.attacks.Add(1)
			return time.Since(start) < o.Round
		})
	})
	return []float64{float64(c.attacks.Load()-before) / time.Since(start).Seconds()}, err
}

// cpuPerAttack stops the server, to learn its CPU time. Other programs disturb that less than they do a rate.
func (c *contender) cpuPerAttack() time.Duration {
	c.server.stop()
	state := c.server.process.ProcessState
	return (state.UserTime() + state.SystemTime()) / time.Duration(c.attacks.Load())
}

// throughput compares the memory store with an echo, and the file store with both.
func throughput(o options) error {
	echo, err := startEcho()
	if err != nil {
		return err
	}
	defer echo.stop()
	contenders := []*contender{{name: "echo", opponent: "echo", server: echo}}
	for _, opponent := range []string{"human", "solver"} {
		for _, setup := range []struct{ name, binary, store string }{
			{"memory", o.Binary, "memory"},
			{"file", o.Binary, o.newFile()},
			{o.Against, o.Against, "memory"},
		} {
			if setup.binary == "" {
				continue
			}
			s, err := options{Binary: setup.binary}.periscope(setup.store)
			if err != nil {
				return err
			}
			defer s.stop()
			contenders = append(contenders, &contender{name: setup.name, opponent: opponent, server: s})
		}
	}
	var measures []func() ([]float64, error)
	for _, c := range contenders {
		measures = append(measures, func() ([]float64, error) { return c.rate(o) })
	}
	rates, err := alternate(o.Rounds, 0.5, measures...)
	if err != nil {
		return err
	}
	for i, c := range contenders {
		fmt.Printf("%s, against %s: %.0f attacks a second, %v of CPU each: %.2f of an echo",
			c.name, c.opponent, rates[i], c.cpuPerAttack().Round(100*time.Nanosecond), rates[i]/rates[0])
		if c.name == "file" {
			fmt.Printf(", %.2f of memory", rates[i]/rates[i-1])
		}
		fmt.Println()
	}
	return nil
}
