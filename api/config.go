package api

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"periscope/ai"
	"periscope/engine"
)

// Config describes a server. Its zero value serves the built-in players from
// memory with no limit on any client, which suits a test; DefaultLimits suits
// a network.
type Config struct {
	// Roster lists the computer players. If nil, they are the built-in ones.
	Roster ai.Roster
	// RulePrompt, if set, gives MCP clients the rules of a game.
	RulePrompt func(game string, locale ai.Locale) string
	// RulePromptFor, if set, replaces it for a game that has been made, whose
	// board and fleet may not be the default ones.
	RulePromptFor func(rules engine.Rules, locale ai.Locale) string
	// Logger, if set, gets a line for each request and each failure.
	Logger *slog.Logger
	// Version is what the server calls its release.
	Version string
	// Now, if set, replaces time.Now as the clock of games.
	Now func() time.Time

	// Store is "memory", or empty for that, or a redis:// URL, which may name
	// a cluster (?cluster=true) or a Sentinel (?master_name=NAME).
	Store string
	// Lease is how long other servers wait before taking over a computer's turn
	// from one that has died.
	Lease time.Duration

	// Origins lists the pages, beside those on localhost, that may call the API.
	Origins []string
	// Hosts lists the names, beside localhost, that the server answers to. They
	// are checked if there are any, or if CheckHost is set.
	Hosts     []string
	CheckHost bool
	// Proxies lists the addresses and networks whose X-Forwarded headers are trusted.
	Proxies []string
	// APIKey, if set, is needed to create a game; with KeyOnlyForModels, only a
	// game that a model plays in.
	APIKey           string
	KeyOnlyForModels bool

	Limits
}

// Limits bound what clients can make a server do. Zero is no limit, except for
// BodyBytes, GameTTL and Solves, where it is the default.
type Limits struct {
	BodyBytes int64
	// RequestsPerMinute is for one client on one server.
	RequestsPerMinute     int
	Games, GamesPerClient int
	// NewGamesPerHour is for one client, as finished games take up room too.
	NewGamesPerHour           int
	GameTTL                   time.Duration
	Streams, StreamsPerClient int
	// Solves is how many searches run at once, and QueuedSolves how many may
	// wait before a client over its share is refused.
	Solves, QueuedSolves          int
	ModelCalls, ModelCallsPerGame int
	// ModelTokensPerDay is for all clients together, and ModelTokensPerClient
	// for each, in the same UTC day.
	ModelTokensPerDay, ModelTokensPerClient int64
}

// DefaultLimits returns the limits that the command line starts from.
func DefaultLimits() Limits {
	return Limits{
		BodyBytes: 64 << 10, RequestsPerMinute: 6000,
		Games: 100_000, GamesPerClient: 200, NewGamesPerHour: 3000, GameTTL: 2 * time.Hour,
		Streams: 10_000, StreamsPerClient: 100,
		Solves: max(1, runtime.NumCPU()/2), QueuedSolves: 64,
		ModelCalls: 32, ModelCallsPerGame: 500, ModelTokensPerDay: 5_000_000,
	}
}

const (
	defaultLease = 6 * time.Second
	leastLease   = 100 * time.Millisecond
)

// complete fills in the defaults, and refuses invalid settings.
func (c *Config) complete() error {
	defaults := DefaultLimits()
	c.BodyBytes, c.GameTTL, c.Solves = cmp.Or(c.BodyBytes, defaults.BodyBytes), cmp.Or(c.GameTTL, defaults.GameTTL), cmp.Or(c.Solves, defaults.Solves)
	c.Lease = cmp.Or(c.Lease, defaultLease)
	if c.Roster == nil {
		c.Roster = ai.Builtins()
	}
	for _, entry := range c.Roster {
		if entry.Player == nil {
			return fmt.Errorf("the roster's entry %q has no Player", entry.Name)
		}
	}
	if c.Logger == nil {
		c.Logger = slog.New(slog.DiscardHandler)
	}
	switch {
	case c.GameTTL < 0 || min(c.BodyBytes, c.ModelTokensPerDay, c.ModelTokensPerClient) < 0 ||
		min(c.RequestsPerMinute, c.Games, c.GamesPerClient, c.NewGamesPerHour, c.Streams, c.StreamsPerClient, c.Solves, c.QueuedSolves, c.ModelCalls, c.ModelCallsPerGame) < 0:
		return errors.New("a limit cannot be negative: use 0 to lift it")
	case c.Lease < leastLease:
		return fmt.Errorf("a lease of %v cannot be renewed in time: use at least %v", c.Lease, leastLease)
	case c.KeyOnlyForModels && c.APIKey == "":
		return errors.New("there is no API key to guard model games with: set --api-key")
	}
	return nil
}
