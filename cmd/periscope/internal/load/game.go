package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const cells = 49

// A game is a game of Submarine with both fleets placed. Each person shoots the cells in a random order.
type game struct {
	path   string
	tokens []string
	order  []int
	shots  int
}

func newGame(c *client, opponent string) (*game, error) {
	body, err := c.send(http.MethodPost, "/v1/games", "", `{"opponent":"`+opponent+`"}`)
	if err != nil {
		return nil, err
	}
	g := &game{
		path:   "/v1/games/" + stringField(body, "id"),
		tokens: []string{stringField(body, "token")},
		order:  rand.Perm(cells),
	}
	if opponent == "human" {
		invite := `{"invite":"` + stringField(body, "invite") + `"}`
		if body, err = c.send(http.MethodPost, g.path+"/join", "", invite); err != nil {
			return nil, err
		}
		g.tokens = append(g.tokens, stringField(body, "token"))
	}
	for _, token := range g.tokens {
		if _, err := c.send(http.MethodPost, g.path+"/placement", token, `{"random":true}`); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// attack makes the next person's shot.
func (g *game) attack(c *client) (finished bool, err error) {
	cell := g.order[g.shots/len(g.tokens)%cells]
	token := g.tokens[g.shots%len(g.tokens)]
	g.shots++
	body, err := c.send(http.MethodPost, g.path+"/attacks", token, fmt.Sprintf(`{"x":%d,"y":%d}`, cell%7, cell/7))
	return stringField(body, "phase") == "finished", err
}

// play plays whole games. It hands each attack to measure, which must make it, and
// stops when measure returns false. The opponent "echo" is the baseline server,
// whose one game never ends.
func play(c *client, opponent string, measure func(attack func()) (more bool)) error {
	for more := true; more; {
		var err error
		g := &game{path: "/v1/games/echo", tokens: []string{"echo"}, order: rand.Perm(cells)}
		if opponent != "echo" {
			g, err = newGame(c, opponent)
		}
		for finished := false; more && !finished && err == nil; {
			more = measure(func() { finished, err = g.attack(c) })
		}
		if err == nil && opponent != "echo" {
			_, err = c.send(http.MethodDelete, g.path, g.tokens[0], "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// together runs work on each of several connections.
func together(s *server, connections int, work func(c *client, i int) error) error {
	var group errgroup.Group
	for i := range connections {
		group.Go(func() error {
			c, err := dial(s)
			if err != nil {
				return err
			}
			defer c.Close()
			return work(c, i)
		})
	}
	return group.Wait()
}

// share deals n jobs out to several connections.
func share(s *server, connections, n int, job func(c *client, i int) error) error {
	var taken atomic.Int64
	return together(s, connections, func(c *client, _ int) error {
		for i := int(taken.Add(1)); i <= n; i = int(taken.Add(1)) {
			if err := job(c, i-1); err != nil {
				return err
			}
		}
		return nil
	})
}
