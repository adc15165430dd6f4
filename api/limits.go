package api

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/go-chi/httprate"

	"periscope/engine"
	"periscope/internal/session"
)

func (s *Server) limitRate() func(http.Handler) http.Handler {
	limit := s.config.RequestsPerMinute
	if limit == 0 {
		return func(next http.Handler) http.Handler { return next }
	}
	return httprate.LimitBy(limit, time.Minute,
		func(r *http.Request) (string, error) { return s.proxies.client(r), nil },
		httprate.WithLimitHandler(s.handle(func(w http.ResponseWriter, _ *http.Request) error {
			// The window slides, so there is room only a little after it resets.
			reset, _ := strconv.ParseInt(w.Header().Get("X-RateLimit-Reset"), 10, 64)
			w.Header().Set("Retry-After", strconv.FormatInt(max(0, reset-time.Now().Unix())+30/int64(limit)+1, 10))
			return engine.Errorf(session.RateLimited, "you may make %d requests a minute (--rate-limit): wait for Retry-After seconds", limit)
		})))
}

// A streamCount limits the requests that stay open to wait for a game.
type streamCount struct {
	limit, limitPerClient int

	mu       sync.Mutex
	open     int
	byClient map[string]int
}

func newStreamCount(limits Limits) *streamCount {
	return &streamCount{limit: limits.Streams, limitPerClient: limits.StreamsPerClient, byClient: map[string]int{}}
}

func (c *streamCount) enter(client string) (leave func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.limit > 0 && c.open >= c.limit:
		return nil, engine.Errorf(session.AtCapacity, "the server has as many streams open as it may (--max-streams): try again, or poll the view")
	case c.limitPerClient > 0 && c.byClient[client] >= c.limitPerClient:
		return nil, engine.Errorf(session.RateLimited, "you may have %d streams open (--max-streams-per-client): close one", c.limitPerClient)
	}
	c.open++
	c.byClient[client]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.open--
		if c.byClient[client]--; c.byClient[client] == 0 {
			delete(c.byClient, client)
		}
	}, nil
}

func (c *streamCount) total() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return float64(c.open)
}
