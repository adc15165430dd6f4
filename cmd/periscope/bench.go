package main

import (
	"context"
	"errors"
	"os"
	"time"

	"periscope/bench"
)

type benchCommand struct {
	Game    string   `placeholder:"NAME" help:"submarine (the default) or identifier."`
	Players []string `placeholder:"NAME" help:"Who plays: built-in players, llm, or llm:NAME (default: every built-in player)."`
	Games   *int     `placeholder:"N" help:"Games for each player (default: 100, or 20 with a model or in Identifier, or each line of --boards)."`
	Seed    string   `default:"1" help:"Any text. The same seed gives the same boards."`
	Boards  string   `placeholder:"FILE" help:"Play the boards in this JSON Lines file instead of drawing them."`
	Out     string   `placeholder:"DIR" help:"The run's folder. The same command resumes it (default: one under runs/)."`
	Replay  string   `placeholder:"FIRST-LAST" help:"The games that report.html can replay (default: 1-200)."`

	TokenBudget *int          `group:"Limits" placeholder:"N" help:"Stop once the run's models have used this many tokens."`
	CostBudget  *float64      `group:"Limits" placeholder:"AMOUNT" help:"Stop once they have cost this much, at the prices in --models."`
	Concurrency int           `group:"Limits" placeholder:"N" help:"At most this many games at once for each model, and for the built-in players together."`
	OutageWait  time.Duration `group:"Limits" default:"5m" help:"How long to keep trying a failing endpoint before stopping."`

	gameFlags
	modelFlags
}

func (c *benchCommand) Run(ctx context.Context) error {
	models, err := c.models()
	if err != nil {
		return err
	}
	games, gamesErr := positive("--games", c.Games)
	tokens, tokensErr := positive("--token-budget", c.TokenBudget)
	cost, costErr := positive("--cost-budget", c.CostBudget)
	if err := errors.Join(gamesErr, tokensErr, costErr); err != nil {
		return err
	}
	return bench.Run(ctx, bench.Config{
		Game: c.Game, Players: c.Players, Games: games, Seed: c.Seed, Boards: c.Boards, Out: c.Out, Replay: c.Replay,
		Parameters: c.params(), Models: models,
		Concurrency: c.Concurrency, TokenBudget: tokens, CostBudget: cost, OutageWait: c.OutageWait,
		Stdout: os.Stdout, Stderr: os.Stderr,
	})
}

// positive returns 0 for a flag left out. It refuses a 0 that was typed, since
// a budget of nothing must never be taken for no limit.
func positive[N int | float64](flag string, value *N) (N, error) {
	switch {
	case value == nil:
		return 0, nil
	case *value > 0:
		return *value, nil
	}
	return 0, errors.New(flag + " must be more than 0")
}
