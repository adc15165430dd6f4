package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// A flood is the costly request that one client sends over and over.
type flood struct {
	name, path string
	body       func() string
}

const (
	floodConnections = 66
	flooder          = "192.0.2.1"
)

func always(body string) func() string { return func() string { return body } }

var allFloods = []flood{
	{"9x9 duels of two computers", "/v1/games?wait=0",
		always(`{"game":"identifier","player1":"random","opponent":"random",` +
			`"width":9,"height":9,"config":"1*9,1*8,1*7,3*1"}`)},
	{"9x9 puzzles", "/v1/games?wait=0",
		always(`{"game":"identifier","mode":"puzzle","width":9,"height":9,"config":"1*9,1*8,1*7,3*1"}`)},
	{"15x15 single games", "/v1/games?wait=0",
		always(`{"game":"identifier","mode":"single","width":15,"height":15,"config":"2*10,3*7,4*5"}`)},
	{"exact analyses", "/v1/analysis", func() string {
		// Two misses keep each board out of the cache.
		board := bytes.Repeat([]byte(`"........",`), 8)
		for range 2 {
			board[rand.IntN(8)*11+1+rand.IntN(8)] = 'o'
		}
		return `{"game":"identifier","exact":true,"board":[` + string(board[:len(board)-1]) + `]}`
	}},
	{"Battleship games of two computers", "/v1/games?wait=0",
		always(`{"game":"battleship","player1":"master","opponent":"master",` +
			`"ships":[4,3,3,2,2,2,1,1,1,1],"touching":false,"shoot_again":true}`)},
}

// send keeps the flooder's share of the scheduler full until ctx ends, and then cancels its work.
func (f flood) send(ctx context.Context, s *server, refused *atomic.Int64) error {
	return together(s, floodConnections, func(c *client, _ int) error {
		c.from = flooder
		// An analysis is cancelled by hanging up.
		if f.path == "/v1/analysis" {
			defer context.AfterFunc(ctx, func() { _ = c.Close() })()
		}
		tokens := map[string]string{}
		for ctx.Err() == nil {
			switch body, err := c.send(http.MethodPost, f.path, "", f.body()); {
			case err == nil && stringField(body, "token") != "":
				tokens[stringField(body, "id")] = stringField(body, "token")
			case err != nil && strings.Contains(err.Error(), "at_capacity"):
				refused.Add(1)
			case err != nil && ctx.Err() == nil:
				return err
			}
			select {
			case <-ctx.Done():
			case <-time.After(time.Second/2 + rand.N(time.Second)):
			}
		}
		for id, token := range tokens {
			if _, err := c.send(http.MethodDelete, "/v1/games/"+id, token, ""); err != nil {
				return err
			}
		}
		return nil
	})
}

// queries measures queries in default Identifier duels, with the solver's reply,
// in microseconds.
func (o options) queries(s *server) (samples []float64, err error) {
	const side, perGame = 8, 12
	err = together(s, 1, func(c *client, _ int) error {
		for start := time.Now(); time.Since(start) < o.Round; {
			body, err := c.send(http.MethodPost, "/v1/games", "", `{"game":"identifier"}`)
			if err != nil {
				return err
			}
			path, token := "/v1/games/"+stringField(body, "id"), stringField(body, "token")
			_, err = c.send(http.MethodPost, path+"/placement", token, `{"random":true}`)
			for _, cell := range rand.Perm(side * side)[:perGame] {
				if sent := time.Now(); err == nil {
					query := fmt.Sprintf(`{"x":%d,"y":%d}`, cell%side, cell/side)
					_, err = c.send(http.MethodPost, path+"/attacks", token, query)
					samples = append(samples, float64(time.Since(sent).Microseconds()))
				}
			}
			if err == nil {
				_, err = c.send(http.MethodDelete, path, token, "")
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return samples, err
}

// floods compares one client's p99 on an idle server with that under another
// client's flood. If the first is ever refused, the measure fails.
func floods(o options) error {
	o.Connections = 1
	o.Pace = 500
	o.Rounds = (o.Rounds + 2) / 3
	for _, f := range allFloods {
		if err := f.measure(o); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

func (f flood) measure(o options) error {
	s, err := o.periscope(o.newFile(), "--trusted-proxy=127.0.0.1")
	if err != nil {
		return err
	}
	defer s.stop()
	var refused atomic.Int64
	idle := func(measure func(*server) ([]float64, error)) func() ([]float64, error) {
		return func() ([]float64, error) { return measure(s) }
	}
	flooded := func(measure func(*server) ([]float64, error)) func() ([]float64, error) {
		return func() ([]float64, error) {
			ctx, stop := context.WithCancel(context.Background())
			sent := make(chan error)
			go func() { sent <- f.send(ctx, s, &refused) }()
			time.Sleep(o.Round / 4)
			samples, err := measure(s)
			stop()
			return samples, errors.Join(err, <-sent)
		}
	}
	p99s, err := alternate(o.Rounds, 0.99,
		idle(o.latencies), idle(o.queries), flooded(o.latencies), flooded(o.queries))
	if err != nil {
		return err
	}
	fmt.Printf("p99 under a flood of %s (%d refused): "+
		"Submarine %.0f µs, against %.0f idle: %.2f; Identifier %.0f µs, against %.0f: %.2f\n",
		f.name, refused.Load(), p99s[2], p99s[0], p99s[2]/p99s[0], p99s[3], p99s[1], p99s[3]/p99s[1])
	return nil
}
