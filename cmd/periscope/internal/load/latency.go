package main

import (
	"fmt"
	"slices"
	"time"
)

// latencies measures attacks against the solver, in microseconds. They are sent at a
// steady pace, so that a server that stalls does not get fewer of them.
func (o options) latencies(s *server) ([]float64, error) {
	interval := time.Second * time.Duration(o.Connections) / time.Duration(o.Pace)
	samples, start := make([][]float64, o.Connections), time.Now()
	err := together(s, o.Connections, func(c *client, i int) error {
		due := start.Add(interval * time.Duration(i) / time.Duration(o.Connections))
		return play(c, "solver", func(attack func()) bool {
			time.Sleep(time.Until(due))
			sent := time.Now()
			attack()
			samples[i] = append(samples[i], float64(time.Since(sent).Microseconds()))
			due = due.Add(interval)
			return due.Sub(start) < o.Round
		})
	})
	return slices.Concat(samples...), err
}

// crowd compares a server full of live games with one that has a tenth of them, and then restarts it.
func crowd(o options) error {
	var servers []*server
	var store string
	for _, games := range []int{o.Games / 10, o.Games} {
		store = o.newFile()
		s, err := o.periscope(store)
		if err != nil {
			return err
		}
		defer s.stop()
		servers = append(servers, s)
		// No game can end within twelve turns.
		err = share(s, o.Connections, games, func(c *client, i int) error {
			g, err := newGame(c, "solver")
			for turn := 0; err == nil && turn < i%13; turn++ {
				_, err = g.attack(c)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	p99s, err := alternate(o.Rounds, 0.99,
		func() ([]float64, error) { return o.latencies(servers[0]) },
		func() ([]float64, error) { return o.latencies(servers[1]) })
	if err != nil {
		return err
	}
	fmt.Printf("p99 with %d live games: %.0f µs, against %.0f µs with %d: %.2f\n",
		o.Games, p99s[1], p99s[0], o.Games/10, p99s[1]/p99s[0])
	// Only Linux reports resident memory.
	if resident, err := servers[1].metric("process_resident_memory_bytes"); err == nil {
		fmt.Printf("resident memory with %d live games: %.0f MiB\n", o.Games, resident/(1<<20))
	}
	return o.restart(servers[1], store)
}

// restart kills a server, and measures how long its successor takes to make a move in one of its games.
func (o options) restart(killed *server, store string) error {
	var g *game
	err := together(killed, 1, func(c *client, _ int) (err error) {
		g, err = newGame(c, "solver")
		return err
	})
	if err != nil {
		return err
	}
	killed.stop()
	start := time.Now()
	s, err := o.periscope(store)
	if err != nil {
		return err
	}
	defer s.stop()
	err = together(s, 1, func(c *client, _ int) error {
		_, err := g.attack(c)
		return err
	})
	if err != nil {
		return err
	}
	took := time.Since(start)
	games, err := s.metric("periscope_games")
	fmt.Printf("first move after kill -9, with %.0f games: %.2f s\n", games, took.Seconds())
	return err
}
