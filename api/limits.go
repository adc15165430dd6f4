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
			reset, _ := strconv.ParseInt(w.Header().Get("X-RateLimit-Reset"), 10, 64)
			untilReset := max(0, reset-time.Now().Unix())
			// The last minute's requests still count when the window resets, and fade
			// over the next one. The margin lets enough of them fade to admit a request.
			margin := 30/int64(limit) + 1
			w.Header().Set("Retry-After", strconv.FormatInt(untilReset+margin, 10))
			return engine.Errorf(session.RateLimited,
				"you may make %d requests a minute (--rate-limit): wait for Retry-After seconds", limit)
		})))
}

// A streamCount counts and limits the open event streams and long polls.
type streamCount struct {
	limit, limitPerClient int

	mu       sync.Mutex
	open     int
	byClient map[string]int
}

func newStreamCount(limits Limits) *streamCount {
	return &streamCount{limit: limits.Streams, limitPerClient: limits.StreamsPerClient, byClient: map[string]int{}}
}

// enter counts a new stream, or refuses it. Call leave when the stream ends.
func (c *streamCount) enter(client string) (leave func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.limit > 0 && c.open >= c.limit:
		return nil, engine.Errorf(session.AtCapacity,
			"the server has reached its limit of open streams (--max-streams): try again, or poll the view")
	case c.limitPerClient > 0 && c.byClient[client] >= c.limitPerClient:
		return nil, engine.Errorf(session.RateLimited,
			"you may have %d streams open (--max-streams-per-client): close one", c.limitPerClient)
	}
	c.open++
	c.byClient[client]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.open--
		c.byClient[client]--
		if c.byClient[client] == 0 {
			delete(c.byClient, client)
		}
	}, nil
}

func (c *streamCount) total() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return float64(c.open)
}
