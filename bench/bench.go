// Package bench compares players on the same boards, grading every move
// against the posterior. A run lives in a folder, and resumes from it.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/llm"
)

// A Config describes a run. Its zero values stand for the defaults of the
// flags of the same names, which errors refer to.
type Config struct {
	Game string
	// Parameters holds the game's parameters, named and typed as in a request.
	Parameters map[string]any
	// Identifier, an identifier.Spec, is another way to give that game's.
	Identifier identifierSpec
	Players    []string
	Games      int
	Seed       string
	// Boards is the path of a file of boards, to play instead of drawn ones.
	Boards string
	// Out is the run's folder.
	Out string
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

	// Stdout gets the results, and Stderr the progress. Nil discards them.
	Stdout, Stderr io.Writer
}

// Run plays the games that the folder lacks, then writes and prints the results
// of all finished games, even if it had to stop early. Reaching a budget is not
// an error.
func Run(ctx context.Context, config Config) (err error) {
	p, err := newPlan(ctx, config)
	if err != nil {
		return err
	}
	saved, err := p.openFolder()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, saved.Close()) }()

	r := &run{plan: p, journal: saved}
	stopped := r.saveBoards(ctx)
	if stopped == nil {
		stopped = r.playAll(ctx)
	}
	results, err := r.writeResults()
	if err == nil {
		err = results.WriteTables(p.Stdout)
	}
	if err != nil {
		return errors.Join(stopped, err)
	}
	fmt.Fprintf(p.Stdout, "\nReport and data: %s\n", p.path(reportFile))
	switch {
	case results.Complete:
		return nil
	case ctx.Err() != nil:
		return errors.New("interrupted: the same command resumes the run")
	case stopped == nil:
		fmt.Fprintf(p.Stderr, "Stopped at the budget, with %v. Raise it to resume the run.\n", r.budget)
	}
	return stopped
}

// A run is a plan in progress.
type run struct {
	*plan
	journal  *journal.Journal
	budget   *budget
	progress *progress
}
