package release

import (
	"log/slog"
	"time"

	"periscope/ai"
	"periscope/api"
	"periscope/bench"
	"periscope/engine"
)

// The Example functions in ai, api and bench compile most of the Go names that
// the docs show. These are the rest. If this file stops compiling, so does some
// user's program.
var (
	_ ai.Concluder
	_ = []engine.MoveKind{
		engine.Place, engine.PlaceSecret, engine.Shoot, engine.Answer, engine.Disclose, engine.Guess, engine.Resign,
	}

	_ = api.Config{
		Roster: ai.Roster{}, Logger: slog.Default(), Version: "", Now: time.Now,
		Store: "", Lease: time.Second,
		Origins: []string{}, Hosts: []string{}, CheckHost: true, Proxies: []string{},
		APIKey: "", KeyOnlyForModels: true,
		Limits: api.Limits{
			BodyBytes: 1, RequestsPerMinute: 1,
			Games: 1, GamesPerClient: 1, NewGamesPerHour: 1, GameTTL: time.Hour,
			Streams: 1, StreamsPerClient: 1, Solves: 1, QueuedSolves: 1,
			ModelCalls: 1, ModelCallsPerGame: 1, ModelTokensPerDay: 1, ModelTokensPerClient: 1,
		},
	}

	_ = bench.Config{
		Roster: ai.Roster{}, Players: []string{}, Game: "", Games: 1, Positions: 1, Seed: "", Boards: "", Out: "",
	}
)
