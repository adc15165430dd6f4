package runner

import (
	"log"

	"periscope/bench/internal/ask"
	"periscope/bench/internal/budget"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
)

// A run is a plan in progress.
type run struct {
	*plan.Plan
	journal  *journal.Journal
	budget   *budget.Budget
	askers   map[*plan.Player]*ask.Asker
	progress *progress
	log      *log.Logger
}

// save adds a player's line to the journal, and flushes it to the disk if it was paid for.
func (r *run) save(who *plan.Player, line journal.Line) error {
	if err := r.journal.Add(line); err != nil || who.Model == nil {
		return err
	}
	return r.journal.Sync()
}
