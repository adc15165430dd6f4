// Package api serves Periscope over HTTP: the REST API of openapi.yaml, its
// event streams, the web page and MCP.
//
// To embed it, pass a Config to New; the Server is an http.Handler. To read it,
// start at routes.go. A handler decodes its request with package wire, calls
// package session, and returns any error, which response.go turns into a status.
package api

import (
	"context"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/httprate"

	"periscope/internal/metrics"
	"periscope/internal/session"
	"periscope/internal/store"
	"periscope/internal/store/filestore"
	"periscope/internal/store/memstore"
	"periscope/internal/store/redisstore"
)

// A Server is an http.Handler that holds games. It must be closed.
type Server struct {
	config   Config
	store    store.Store
	sessions *session.Service
	metrics  *metrics.Metrics
	proxies  proxies
	streams  *streamCount
	requests *httprate.RateLimiter
	handler  http.Handler

	origins, frameAncestors origins
}

// New returns a server, or says what is wrong with its configuration.
func New(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	s := &Server{config: config, metrics: metrics.New(), streams: newStreamCount(config.Limits)}
	s.requests = httprate.NewRateLimiter(config.RequestsPerMinute, time.Minute)
	var err error
	if s.proxies, err = parseProxies(config.Proxies); err != nil {
		return nil, err
	}
	if s.origins, err = parseOrigins(config.Origins); err != nil {
		return nil, err
	}
	if s.frameAncestors, err = parseOrigins(config.FrameAncestors); err != nil {
		return nil, err
	}
	if s.store, err = openStore(config); err != nil {
		return nil, err
	}
	s.sessions = session.New(session.Config{
		Store: s.store, Roster: config.Roster, Logger: config.Logger, Metrics: s.metrics,
		Lease: config.Lease, Now: config.Now, IdleTime: config.GameTTL,
		Solves: config.Solves, QueuedSolves: config.QueuedSolves, NewGamesPerHour: config.NewGamesPerHour,
		ModelCalls: config.ModelCalls, ModelCallsPerGame: config.ModelCallsPerGame,
		ModelTokensPerDay: config.ModelTokensPerDay, ClientTokens: config.clientTokens,
	})
	s.metrics.Gauge("games", "Games in the store.", func() float64 {
		n, err := s.store.Len(context.Background())
		if err != nil {
			return math.NaN()
		}
		return float64(n)
	})
	s.metrics.Gauge("open_streams", "Event streams and long polls on this server.", s.streams.total)
	s.handler = s.routes()
	return s, nil
}

func openStore(config Config) (store.Store, error) {
	limits := store.Limits{Games: config.Games, GamesPerClient: config.GamesPerClient, TTL: config.GameTTL}
	limits.Idle = idleAfter
	if config.Store == "" || strings.EqualFold(config.Store, "memory") {
		return memstore.New(limits), nil
	}
	if path, isFile := config.storeFile(); isFile {
		return filestore.Open(path, limits, config.Logger)
	}
	return redisstore.Open(config.Store, limits, config.Logger)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.handler.ServeHTTP(w, withoutMountPath(r))
}

// Drain ends every stream and wait and fails /readyz, so that an http.Server
// can shut down promptly. Requests in progress still store their moves.
func (s *Server) Drain() { s.sessions.Close() }

// Close drains the server and closes its store.
func (s *Server) Close() error {
	s.Drain()
	return s.store.Close()
}
