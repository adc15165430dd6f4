package api

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// idleAfter is how long a game with no clock counts against its creator's limit after its last use.
const idleAfter = 2 * time.Hour

// stdioClient is the name under which the client of ServeMCP is limited.
const stdioClient = "stdio"

// clientOf returns the name under which a request is limited: the ref that it acts for if it has the
// API key, and otherwise its address. The ref is hashed, as the name is used in the store's keys.
func (s *Server) clientOf(r *http.Request, ref string) string {
	if ref != "" && s.hasKey(r) {
		return fmt.Sprintf("ref:%.16x", record.DigestOf(ref))
	}
	return s.proxies.client(r)
}

// clientTokens returns the model tokens that a client may spend in a day, or 0 for no limit.
func (l Limits) clientTokens(client string) int64 {
	// "::/64" is the network of ::1.
	thisMachine := client == stdioClient || client == "::/64" || parseAddress(client).IsLoopback()
	if l.ModelTokensPerClient > 0 || l.ModelTokenShares == 0 || l.ModelTokensPerDay == 0 || thisMachine {
		return l.ModelTokensPerClient
	}
	return max(1, l.ModelTokensPerDay/l.ModelTokenShares)
}

// limitRate counts a request against its address. It leaves one that may act for a ref to countKeyedRequest,
// which each handler below /v1/games calls once it knows the ref.
func (s *Server) limitRate(next http.Handler) http.Handler {
	if s.config.RequestsPerMinute == 0 {
		return next
	}
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !s.hasKey(r) || !strings.HasPrefix(r.URL.Path, "/v1/games") {
			if err := s.countRequest(w, r, s.proxies.client(r)); err != nil {
				return err
			}
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func (s *Server) countKeyedRequest(w http.ResponseWriter, r *http.Request, ref string) error {
	if s.config.RequestsPerMinute == 0 || !s.hasKey(r) {
		return nil
	}
	return s.countRequest(w, r, s.clientOf(r, ref))
}

func (s *Server) countRequest(w http.ResponseWriter, r *http.Request, client string) error {
	if !s.requests.OnLimit(w, r, client) {
		return nil
	}
	limit := s.config.RequestsPerMinute
	reset, _ := strconv.ParseInt(w.Header().Get("X-RateLimit-Reset"), 10, 64)
	untilReset := max(0, reset-time.Now().Unix())
	// The last minute's requests still count when the window resets, and fade
	// over the next one. The margin lets enough of them fade to admit a request.
	margin := 30/int64(limit) + 1
	w.Header().Set("Retry-After", strconv.FormatInt(untilReset+margin, 10))
	return engine.Errorf(session.RateLimited,
		"you may make %d requests a minute (--rate-limit): wait for Retry-After seconds", limit)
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
