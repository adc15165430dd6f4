package main

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"periscope/ai"
	"periscope/api"
	"periscope/llm"
)

// serverFlags are shared by the commands that hold games.
type serverFlags struct {
	Store string `placeholder:"STORE" help:"Where games are kept: file:PATH, memory or a redis:// URL (default: a file in your state folder)."`

	Lease     time.Duration `default:"6s" help:"How long before another replica takes over a computer's turn."`
	LogLevel  slog.Level    `default:"info" help:"Least level to log: debug, info, warn or error."`
	LogFormat string        `default:"text" enum:"text,json" help:"Log as text or json."`

	accessFlags `group:"Access"`
	limitFlags  `group:"Limits"`
	modelFlags
}

type accessFlags struct {
	CORSOrigin    []string `placeholder:"ORIGIN" help:"Origins, besides localhost, that may call the API; * for all."`
	FrameAncestor []string `placeholder:"ORIGIN" help:"Origins that may show the page in a frame; * for all."`
	AllowedHost   []string `placeholder:"HOST" help:"Host names, besides localhost, to answer to."`
	TrustedProxy  []string `placeholder:"CIDR" help:"Addresses or networks whose X-Forwarded headers are trusted."`
	APIKey        string   `placeholder:"KEY" help:"Key that creating a game needs, sent as X-API-Key."`
	APIKeyFor     string   `default:"all" enum:"all,models" help:"Games that need the key: all, or those with models."`
}

type limitFlags struct {
	MaxBodyBytes int64 `default:"${body}" help:"Largest request body."`

	RateLimit int `default:"${rate}" help:"Requests a minute for each client; 0 also lifts the per-client limits on games and streams."`

	MaxGames           int `default:"${games}" help:"Games held at once, finished ones included."`
	MaxGamesPerClient  int `default:"${games_per_client}" help:"Games for each client; its oldest finished ones make room."`
	MaxNewGamesPerHour int `default:"${new_games}" help:"Games that each client may create in an hour."`

	GameTTL time.Duration `placeholder:"TIME" help:"Idle time after which a game expires (default: 168h in a file, else 2h)."`

	MaxStreams          int `default:"${streams}" help:"Open event streams and long polls."`
	MaxStreamsPerClient int `default:"${streams_per_client}" help:"The same, for each client."`

	MaxSolves       int `default:"${solves}" help:"Searches that run at once (half the cores by default)."`
	MaxQueuedSolves int `default:"${queued_solves}" help:"Searches that may wait before busy clients are refused."`

	MaxModelCalls        int `default:"${model_calls}" help:"Model calls at once, over all models."`
	MaxModelCallsPerGame int `default:"${game_calls}" help:"Model calls in a game, with talk; then the solver moves."`

	MaxModelTokensPerDay    int64  `default:"${tokens}" help:"Model tokens in a UTC day; then model games are refused."`
	MaxModelTokensPerClient *int64 `placeholder:"N" help:"The same, for each client; 0 is no limit. By default a tenth, except for this machine."`
}

// limitDefaults lets --help show the defaults that package api defines.
func limitDefaults() kong.Vars {
	limits := api.DefaultLimits()
	vars := kong.Vars{}
	for name, value := range map[string]any{
		"body": limits.BodyBytes, "rate": limits.RequestsPerMinute,
		"games": limits.Games, "games_per_client": limits.GamesPerClient, "new_games": limits.NewGamesPerHour,
		"streams": limits.Streams, "streams_per_client": limits.StreamsPerClient,
		"solves": limits.Solves, "queued_solves": limits.QueuedSolves,
		"model_calls": limits.ModelCalls, "game_calls": limits.ModelCallsPerGame,
		"tokens": limits.ModelTokensPerDay,
	} {
		vars[name] = fmt.Sprint(value)
	}
	return vars
}

// config describes the server that the flags ask for, for use on a listener.
func (f *serverFlags) config(listener net.Listener, roster ai.Roster, logger *slog.Logger) api.Config {
	return api.Config{
		Roster: roster, RulePrompt: llm.RulePrompt,
		Logger: logger, Version: version(),
		Store: f.Store, Lease: f.Lease, Limits: f.limits(),
		Origins: f.CORSOrigin, FrameAncestors: f.FrameAncestor, Proxies: f.TrustedProxy,
		Hosts: f.AllowedHost, CheckHost: listener.Addr().(*net.TCPAddr).IP.IsLoopback(),
		APIKey: f.APIKey, KeyOnlyForModels: f.APIKeyFor == "models",
	}
}

func (f *serverFlags) limits() api.Limits {
	limits := api.Limits{
		BodyBytes: f.MaxBodyBytes, RequestsPerMinute: f.RateLimit, GameTTL: f.GameTTL,
		Games: f.MaxGames, GamesPerClient: f.MaxGamesPerClient, NewGamesPerHour: f.MaxNewGamesPerHour,
		Streams: f.MaxStreams, StreamsPerClient: f.MaxStreamsPerClient,
		Solves: f.MaxSolves, QueuedSolves: f.MaxQueuedSolves,
		ModelCalls: f.MaxModelCalls, ModelCallsPerGame: f.MaxModelCallsPerGame,
		ModelTokensPerDay: f.MaxModelTokensPerDay,
	}
	if f.MaxModelTokensPerClient != nil {
		limits.ModelTokensPerClient = *f.MaxModelTokensPerClient
	} else {
		limits.ModelTokenShares = api.DefaultLimits().ModelTokenShares
	}
	if f.RateLimit == 0 {
		limits.GamesPerClient, limits.NewGamesPerHour, limits.StreamsPerClient = 0, 0, 0
	}
	return limits
}

func (f *serverFlags) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
