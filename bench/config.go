package bench

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"
	"unicode/utf8"

	"periscope/ai"
	"periscope/llm"
)

const (
	maxGames       = 1_000_000
	maxConcurrency = 1024
	maxSeedLength  = 256
)

// A Config describes a run. Its zero values stand for the defaults of the
// flags of the same names, which errors refer to.
type Config struct {
	Game string
	// Parameters holds the game's parameters, named and typed as in a request.
	Parameters map[string]any
	Players    []string
	Games      int
	// Positions, if set, asks that many positions instead of playing games.
	Positions int
	// Task is "shot" or "chances", and Split "train" or "test". Kinds and Levels narrow the positions.
	Task, Split string
	Kinds       []string
	Levels      []int
	Seed        string
	// Boards is the path of a file of boards, to play instead of drawn ones.
	Boards string
	// Out is the run's folder.
	Out string
	// SamePlayers resumes an older release's run, which did not record a bot's
	// program or an unnamed model's address. It also resumes a player written in
	// Go after its program has been rebuilt.
	SamePlayers bool
	// Replay is the games that the report can replay, as in "1-200".
	Replay string

	// Roster holds every player on offer, and Models describes its models. It
	// defaults to the built-in players and those models.
	Roster ai.Roster
	Models []llm.Model

	Concurrency int
	TokenBudget int
	CostBudget  float64
	// OutageWait is how long an endpoint may fail before its model stops.
	OutageWait time.Duration

	// DryRun prints what the run would take, and calls and writes nothing.
	DryRun bool
	// FailIf holds conditions such as "llm.skill<40". See ErrFailIf.
	FailIf []string
	// Version is Periscope's, which the run records.
	Version string

	// Stdout gets the results, and Stderr the progress. Nil discards them.
	Stdout, Stderr io.Writer
}

func (c Config) checkLimits() error {
	switch {
	case c.Games < 0 || c.Games > maxGames:
		return fmt.Errorf("--games must be from 1 to %d", maxGames)
	case c.Positions < 0 || c.Positions > maxGames:
		return fmt.Errorf("--positions must be from 1 to %d", maxGames)
	case c.Positions > 0 && c.Games > 0:
		return errors.New("give --games or --positions, not both")
	case c.Concurrency < 0 || c.Concurrency > maxConcurrency:
		return fmt.Errorf("--concurrency must be from 1 to %d", maxConcurrency)
	case len(c.Seed) > maxSeedLength || !utf8.ValidString(c.Seed):
		return fmt.Errorf("--seed must be text of at most %d bytes", maxSeedLength)
	case c.TokenBudget < 0:
		return errors.New("--token-budget cannot be negative")
	case c.CostBudget < 0 || math.IsNaN(c.CostBudget):
		return errors.New("--cost-budget must be a positive number")
	case c.OutageWait < 0:
		return errors.New("--outage-wait cannot be negative")
	}
	return nil
}
