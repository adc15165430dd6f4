// Package bench compares players on the same positions or boards, grading every
// move against the posterior. A run lives in a folder, and resumes from it.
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
	// Positions, if set, asks that many positions instead of playing games.
	Positions int
	Seed      string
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

	// DryRun prints what the run would take, and calls and writes nothing.
	DryRun bool
	// FailIf holds conditions such as "llm.skill<40". See ErrFailIf.
	FailIf []string
	// Version is Periscope's, which the run records.
	Version string

	// Stdout gets the results, and Stderr the progress. Nil discards them.
	Stdout, Stderr io.Writer
}

// Run plays the games or asks the positions that the folder lacks, then writes
// and prints the results so far, even if it had to stop early. Reaching a budget
// is not an error.
func Run(ctx context.Context, config Config) (err error) {
	p, err := newPlan(ctx, config)
	if err != nil {
		return err
	}
	if p.DryRun {
		return p.dryRun(ctx)
	}
	saved, err := p.openFolder()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, saved.Close()) }()

	r := &run{plan: p, journal: saved}
	stopped := r.prepare(ctx)
	if stopped == nil {
		stopped = r.playAll(ctx)
	}
	s, err := r.results().publish(p.Stdout)
	switch {
	case err != nil:
		return errors.Join(stopped, err)
	case s.Complete:
		stopped = nil
	case ctx.Err() != nil:
		stopped = errors.New("interrupted: the same command resumes the run")
	case stopped == nil:
		fmt.Fprintf(p.Stderr, "Stopped at the budget, with %v. Raise it to resume the run.\n", r.budget)
	}
	return errors.Join(stopped, p.conditions.check(s))
}

// prepare runs before anyone plays, so that a player who joins later faces the
// same boards or positions even if drawing has changed since.
func (r *run) prepare(ctx context.Context) error {
	if r.Positions > 0 {
		return r.savePositions(ctx)
	}
	return r.saveBoards(ctx)
}

// A run is a plan in progress.
type run struct {
	*plan
	journal  *journal.Journal
	budget   *budget
	progress *progress
}
