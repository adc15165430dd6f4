package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const spectators = 5

// streams opens every stream, then plays their games, and checks that each
// stream had every event once and in order.
func streams(o options) error {
	s, err := o.periscope(o.newFile())
	if err != nil {
		return err
	}
	defer s.stop()
	var (
		games   = make([]*game, (o.Streams+spectators-1)/spectators)
		readers errgroup.Group
		events  atomic.Int64
	)
	err = share(s, o.Connections, len(games), func(c *client, i int) (err error) {
		games[i], err = newGame(c, "solver")
		return err
	})
	if err != nil {
		return err
	}
	for i := range o.Streams {
		c, err := dial(s)
		if err != nil {
			return err
		}
		defer c.Close()
		response, err := c.open(http.MethodGet, games[i/spectators].path+"/events", "", "")
		if err != nil {
			return err
		}
		readers.Go(func() error { return follow(response.Body, &events) })
	}
	open, err := s.metric("periscope_open_streams")
	if err != nil {
		return err
	}
	err = share(s, o.Connections, len(games), func(c *client, i int) error {
		for {
			if finished, err := games[i].attack(c); finished || err != nil {
				return err
			}
		}
	})
	if err != nil {
		return err
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	fmt.Printf("%.0f open streams carried %d events, with none lost or out of order\n", open, events.Load())
	return nil
}

func follow(stream io.Reader, events *atomic.Int64) error {
	seen, last := 0, ""
	lines := bufio.NewScanner(stream)
	for lines.Scan() {
		switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
		case "id":
			if seen++; value != strconv.Itoa(seen) {
				return fmt.Errorf("event %s came in place %d", value, seen)
			}
		case "event":
			last = value
		}
	}
	if last != "finished" {
		return fmt.Errorf("a stream ended after %d events, at %q", seen, last)
	}
	events.Add(int64(seen))
	return lines.Err()
}
