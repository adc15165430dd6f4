// Package runner plays whatever a plan has left, and saves it in the journal.
//
// Start at Run, which shares out the work. match.go plays one game, and
// positions.go asks one position. Package ask talks to the players.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"periscope/bench/internal/ask"
	"periscope/bench/internal/budget"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/parallel"
	"periscope/bench/internal/plan"
)

// Run plays until the plan is finished or every player has stopped, and shows
// its progress on stderr. Running out of budget is not an error.
func Run(ctx context.Context, p *plan.Plan, saved *journal.Journal, b *budget.Budget, stderr io.Writer) error {
	r := &run{Plan: p, journal: saved, budget: b, askers: map[*plan.Player]*ask.Asker{}}
	r.progress = newProgress(p, saved, b, stderr)
	r.log = log.New(r.progress, "", 0)
	for _, who := range p.Players {
		r.askers[who] = ask.New(who, saved, b, p.OutageWait, r.log)
	}

	// Saving these first gives a player who joins later the same ones, even if drawing has changed since.
	prepare := r.saveBoards
	if p.AsksPositions() {
		prepare = r.savePositions
	}
	if err := prepare(ctx); err != nil {
		return err
	}

	r.log.Printf("Playing %s in %s: %d %s to go, %d already saved.",
		p.Game, saved.Folder(), r.progress.total()-r.progress.finished, p.Unit(), r.progress.finished)
	r.progress.start = time.Now()
	var showing sync.WaitGroup
	done := make(chan struct{})
	showing.Go(func() { r.progress.showUntil(done) })
	err := r.playAll(ctx)
	close(done)
	showing.Wait()
	r.log.Printf("%s after %v.", r.progress.count(), time.Since(r.progress.start).Round(100*time.Millisecond))
	return err
}

// playAll lets the built-in players share the cores. Each model and bot has
// workers of its own, so a slow or failing one holds up nobody else.
func (r *run) playAll(ctx context.Context) error {
	var external sync.WaitGroup
	var models, builtIn []*plan.Player
	for _, who := range r.Players {
		switch {
		case who.Model != nil:
			models = append(models, who)
		case who.Bot != nil:
			external.Go(func() { r.playExternal(ctx, who, 1) })
		default:
			builtIn = append(builtIn, who)
		}
	}
	external.Go(func() { r.playModels(ctx, models) })
	err := parallel.ForEach(1, r.Length, r.Cores(), func(number int) error { return r.play(ctx, number, builtIn) })
	external.Wait()

	for _, who := range r.Players {
		if cause := r.askers[who].Stopped(); cause != nil && ctx.Err() == nil {
			const resume = "Its moves are saved, and the same command resumes the run"
			err = errors.Join(err, fmt.Errorf("%s stopped: %w. %s", who.Name, cause, resume))
		}
	}
	return err
}

// playModels gives each model an even share of the budget. What one leaves over
// is then shared among those that ran out.
func (r *run) playModels(ctx context.Context, models []*plan.Player) {
	for len(models) > 0 {
		r.budget.Divide(models)
		var round sync.WaitGroup
		ranOut := make([]*plan.Player, len(models))
		for i, who := range models {
			round.Go(func() {
				if r.playExternal(ctx, who, r.Workers(who.Model.Concurrency)) {
					ranOut[i] = who
				}
			})
		}
		round.Wait()
		if !slices.Contains(ranOut, nil) {
			return
		}
		models = slices.DeleteFunc(ranOut, func(who *plan.Player) bool { return who == nil })
	}
}

// playExternal plays all that a model or a bot has left, starting with the games
// that are furthest along, until it stops or runs out of budget.
func (r *run) playExternal(ctx context.Context, who *plan.Player, workers int) (ranOut bool) {
	movesMade := func(number int) int { return len(r.journal.Unfinished(who.Key(number)).Moves) }
	numbers := r.Left(r.journal, who)
	slices.SortStableFunc(numbers, func(a, b int) int { return movesMade(b) - movesMade(a) })

	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(workers)
	for _, number := range numbers {
		if failed.Err() != nil {
			break
		}
		done := r.budget.BeginGame(who, number, movesMade(number))
		group.Go(func() error {
			defer done()
			if failed.Err() != nil {
				return nil
			}
			err := r.play(ctx, number, []*plan.Player{who})
			if err != nil && !errors.Is(err, budget.ErrSpent) {
				r.askers[who].Stop(err)
			}
			return err
		})
	}
	err := group.Wait()
	cause := r.askers[who].Stopped()
	if cause != nil && ctx.Err() == nil {
		// Other models may play on for hours before Run returns the error.
		r.log.Printf("%s has stopped: %v", who.Name, cause)
		r.progress.drop(who)
	}
	return err != nil && cause == nil
}

// play has some players finish one game or answer one position.
func (r *run) play(ctx context.Context, number int, players []*plan.Player) error {
	finished := func(who *plan.Player) bool { return r.journal.Finished(who.Key(number)) }
	players = slices.DeleteFunc(slices.Clone(players), finished)
	switch {
	case len(players) == 0:
		return nil
	case r.AsksPositions():
		return r.askPosition(ctx, number, players)
	}
	return r.playBoard(ctx, number, players)
}
