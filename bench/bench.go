// Package bench compares players on the same positions or boards, and grades
// every move against the exact chances. A run lives in a folder, and resumes from it.
//
// Start at [Config] and [Run]. Run makes a plan from the Config (internal/plan),
// plays what the folder's journal lacks (internal/runner, internal/journal), and
// writes the results from the journal alone (internal/report).
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"periscope/bench/internal/budget"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/report"
	"periscope/bench/internal/runner"
	"periscope/bench/internal/summary"
)

// Run plays the games or asks the positions that the folder lacks, then writes
// and prints the results so far, even if it had to stop early. Reaching a budget
// is not an error.
func Run(ctx context.Context, config Config) (err error) {
	stdout, stderr := cmp.Or(config.Stdout, io.Discard), cmp.Or(config.Stderr, io.Discard)
	f, err := openPlan(ctx, config, stderr)
	if err != nil {
		return err
	}
	p := f.plan
	replay, err := parseReplay(config.Replay)
	if err != nil {
		return err
	}
	conditions, err := parseConditions(config.FailIf, p.Names(), summary.Ranking(p.Run))
	if err != nil {
		return err
	}
	if config.DryRun {
		return dryRun(ctx, f, stdout)
	}
	saved, err := f.open(stderr)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, saved.Close()) }()
	spending, err := budget.Open(p, saved)
	if err != nil {
		return err
	}

	stopped := runner.Run(ctx, p, saved, spending, stderr)

	results := report.Results{
		Run: p.Run, Length: p.Length, Entrants: entrants(p, saved),
		Replay: replay, Version: config.Version, Cores: p.Cores(),
	}
	s, err := results.Write(f.path, stdout)
	switch {
	case err != nil:
		return errors.Join(stopped, err)
	case s.Complete:
		stopped = nil
	case ctx.Err() != nil:
		stopped = errors.New("interrupted: the same command resumes the run")
	case stopped == nil:
		fmt.Fprintf(stderr, "Stopped at the budget, with %v. Raise it to resume the run.\n", spending.Spent())
	}
	return errors.Join(stopped, conditions.check(s))
}

func entrants(p *plan.Plan, saved *journal.Journal) (all []*report.Entrant) {
	for _, who := range p.Players {
		e := report.NewEntrant(saved, who.Name, p.Length)
		e.ReferenceOnly = who.ReferenceOnly
		all = append(all, e)
	}
	return all
}
