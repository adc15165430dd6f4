package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"periscope/bench"
)

type benchCommand struct {
	Game      string   `placeholder:"NAME" help:"One of ${game_names} (default: ${default_game})."`
	Players   []string `placeholder:"NAME" help:"Built-in players, llm, llm:NAME, bot:NAME, or the groups llm:*, bot:* and baselines (the default)."`
	Positions *int     `placeholder:"N" help:"Ask each player the same N positions, instead of playing games."`
	Games     *int     `placeholder:"N" help:"Games for each player (default: 100, or 20 with a model or outside Submarine, or each line of --boards)."`
	Seed      string   `default:"1" help:"Any text. The same seed gives the same boards and positions."`
	Boards    string   `placeholder:"FILE" help:"Play the boards in this JSON Lines file instead of drawing them."`
	Out       string   `placeholder:"DIR" help:"The run's folder, from which it resumes (default: one under runs/)."`
	DryRun    bool     `help:"Print the calls, tokens and cost to expect, and call nothing."`

	SamePlayers bool `help:"Resume an older release's run, whose bots and unnamed models have not changed since."`

	selectionFlags
	resultFlags

	TokenBudget *int          `group:"Limits" placeholder:"N" help:"Stop once the models have used N tokens."`
	CostBudget  *float64      `group:"Limits" placeholder:"AMOUNT" help:"Stop once they have cost this much."`
	Concurrency int           `group:"Limits" placeholder:"N" help:"At most this many games or positions at once for each model, and for the built-in players together."`
	OutageWait  time.Duration `group:"Limits" default:"5m" help:"How long to keep trying a failing endpoint."`

	gameFlags
	modelFlags
}

// selectionFlags say which positions to ask or to write.
type selectionFlags struct {
	Task  string   `group:"Positions" placeholder:"NAME" help:"shot, to name the likeliest cell (the default), or chances, to state four cells' chances."`
	Split string   `group:"Positions" placeholder:"NAME" help:"train or test (default: test for bench, train for positions)."`
	Kind  []string `group:"Positions" placeholder:"NAME" help:"Only these kinds: search, follow, tangled, certain or declare."`
	Level []int    `group:"Positions" placeholder:"N" help:"Only these levels: up to 10^N layouts fit (default for chances: 1 to 6 in turn)."`
}

// resultFlags are those of the commands that write a report.
type resultFlags struct {
	Replay string   `placeholder:"FIRST-LAST" help:"The games or positions that report.html can show (default: 1-200)."`
	FailIf []string `sep:"none" placeholder:"CONDITION" help:"Exit with status 3 if this holds, as in 'llm.skill<40', or if the run is incomplete. May be repeated."`
}

func (c *benchCommand) Run(ctx context.Context) error {
	roster, models, stop, err := c.players(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if err != nil {
		return err
	}
	defer stop()
	positions, positionsErr := positive("--positions", c.Positions)
	games, gamesErr := positive("--games", c.Games)
	tokens, tokensErr := positive("--token-budget", c.TokenBudget)
	cost, costErr := positive("--cost-budget", c.CostBudget)
	if err := errors.Join(positionsErr, gamesErr, tokensErr, costErr); err != nil {
		return err
	}
	return withExitStatus(bench.Run(ctx, bench.Config{
		Game: c.Game, Parameters: c.params(), Games: games, Positions: positions, Seed: c.Seed, Boards: c.Boards,
		Task: c.Task, Split: c.Split, Kinds: c.Kind, Levels: c.Level,
		Players: c.Players, Roster: roster, Models: models, SamePlayers: c.SamePlayers,
		Out: c.Out, Replay: c.Replay, DryRun: c.DryRun, FailIf: c.FailIf, Version: version(),
		Concurrency: c.Concurrency, TokenBudget: tokens, CostBudget: cost, OutageWait: c.OutageWait,
		Stdout: os.Stdout, Stderr: os.Stderr,
	}))
}

// A failedCondition has an exit status of its own, so that CI can tell a weak
// player from a broken command.
type failedCondition struct{ error }

func (failedCondition) ExitCode() int { return 3 }

func withExitStatus(err error) error {
	if errors.Is(err, bench.ErrFailIf) {
		return failedCondition{err}
	}
	return err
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
