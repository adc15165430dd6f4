package api

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"time"

	"periscope/ai"
	"periscope/engine"
)

// Config describes a server. Its zero value serves the built-in players from
// memory, with no limit on any client. Set Limits to DefaultLimits() for a server
// that other people can reach.
type Config struct {
	// Roster lists the computer players. If nil, they are the built-in ones.
	Roster ai.Roster
	// RulePrompt, if set, gives MCP clients the rules of a game.
	RulePrompt func(rules engine.Rules, locale ai.Locale) string
	// Logger, if set, gets a line for each request and each failure.
	Logger *slog.Logger
	// Version is the release number that the server reports.
	Version string
	// Now, if set, replaces time.Now as the clock of games.
	Now func() time.Time

	// Store is "memory" (the default), "file:PATH", or a redis:// URL, which
	// may name a cluster (?cluster=true) or a Sentinel (?master_name=NAME).
	Store string
	// Lease is how long other servers wait before taking over a computer's turn
	// from one that has died.
	Lease time.Duration

	// Origins lists the web origins, besides localhost, whose pages may call the API.
	Origins []string
	// FrameAncestors lists the web origins whose pages may show the game's page in a frame.
	FrameAncestors []string
	// Hosts lists the names, besides localhost, that the server answers to. The
	// Host header is checked only if Hosts is not empty, or CheckHost is set.
	Hosts     []string
	CheckHost bool
	// Proxies lists the addresses and networks whose X-Forwarded headers are trusted.
	Proxies []string
	// APIKey, if set, is needed to create a game. With KeyOnlyForModels, it is
	// needed only for a game in which a model plays.
	APIKey           string
	KeyOnlyForModels bool

	Limits
}

// Limits bound what clients can make a server do. Zero is no limit, except for
// BodyBytes, GameTTL and Solves, where it is the default. That of GameTTL is a
// week in a file, and two hours in the other stores, which hold every game in memory.
type Limits struct {
	BodyBytes int64
	// RequestsPerMinute is for one client on one server.
	RequestsPerMinute     int
	Games, GamesPerClient int
	// NewGamesPerHour is for one client.
	NewGamesPerHour           int
	GameTTL                   time.Duration
	Streams, StreamsPerClient int
	// Solves is how many searches run at once. Once QueuedSolves more are waiting,
	// clients that hold more than their share of the queue are refused.
	Solves, QueuedSolves          int
	ModelCalls, ModelCallsPerGame int
	// ModelTokensPerDay is for all clients together, and ModelTokensPerClient
	// for each, in the same UTC day.
	ModelTokensPerDay, ModelTokensPerClient int64
	// ModelTokenShares applies if ModelTokensPerClient is zero. Each client but this
	// machine may then spend ModelTokensPerDay divided by it.
	ModelTokenShares int64
}

// DefaultLimits returns the limits that the command line starts from.
func DefaultLimits() Limits {
	return Limits{
		BodyBytes: 64 << 10, RequestsPerMinute: 6000,
		Games: 100_000, GamesPerClient: 200, NewGamesPerHour: 3000,
		Streams: 10_000, StreamsPerClient: 100,
		Solves: max(1, runtime.NumCPU()/2), QueuedSolves: 64,
		ModelCalls: 32, ModelCallsPerGame: 500, ModelTokensPerDay: 5_000_000, ModelTokenShares: 10,
	}
}

func (l Limits) anyNegative() bool {
	counts := min(l.RequestsPerMinute, l.Games, l.GamesPerClient, l.NewGamesPerHour, l.Streams, l.StreamsPerClient,
		l.Solves, l.QueuedSolves, l.ModelCalls, l.ModelCallsPerGame)
	sizes := min(l.BodyBytes, l.ModelTokensPerDay, l.ModelTokensPerClient, l.ModelTokenShares)
	return counts < 0 || l.GameTTL < 0 || sizes < 0
}

const (
	defaultLease = 6 * time.Second
	minLease     = 100 * time.Millisecond
)

// storeFile returns the path in Store, if it names a file.
func (c *Config) storeFile() (path string, isFile bool) { return strings.CutPrefix(c.Store, "file:") }

func (c *Config) defaultTTL() time.Duration {
	if _, isFile := c.storeFile(); isFile {
		return 7 * 24 * time.Hour
	}
	return 2 * time.Hour
}

// complete fills in the defaults, and refuses invalid settings.
func (c *Config) complete() error {
	defaults := DefaultLimits()
	c.BodyBytes = cmp.Or(c.BodyBytes, defaults.BodyBytes)
	c.GameTTL = cmp.Or(c.GameTTL, c.defaultTTL())
	c.Solves = cmp.Or(c.Solves, defaults.Solves)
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
	case c.anyNegative():
		return errors.New("a limit cannot be negative: use 0 to lift it")
	case c.Store == "file:":
		return errors.New("the store names no file: write file:PATH")
	case c.Lease < minLease:
		return fmt.Errorf("a lease of %v cannot be renewed in time: use at least %v", c.Lease, minLease)
	case c.KeyOnlyForModels && c.APIKey == "":
		return errors.New("--api-key-for models needs an API key: set --api-key")
	}
	return nil
}
