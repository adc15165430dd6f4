package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// playAll plays all that is unfinished. The built-in players share the cores,
// while each model and bot has workers of its own, so a slow or failing one
// holds up nobody else.
func (r *run) playAll(ctx context.Context) (err error) {
	if r.budget, err = r.openBudget(r.journal); err != nil {
		return err
	}
	var models, bots, others []*player
	for _, who := range r.players {
		switch {
		case who.model != nil:
			models, who.endpoint = append(models, who), newEndpoint(r, who)
		case who.bot != nil:
			bots, who.endpoint = append(bots, who), newEndpoint(r, who)
		default:
			others = append(others, who)
		}
	}
	defer r.startProgress()()

	var external sync.WaitGroup
	external.Go(func() { r.playModels(ctx, models) })
	for _, who := range bots {
		external.Go(func() { r.playExternal(ctx, who, 1) })
	}
	err = forEach(1, r.length, r.cores(), func(number int) error { return r.play(ctx, number, others) })
	external.Wait()
	for _, who := range slices.Concat(models, bots) {
		if cause := who.endpoint.stopped(); cause != nil && ctx.Err() == nil {
			err = errors.Join(err, fmt.Errorf("%s stopped: %w. Its moves are saved, and the same command resumes the run", who.Name, cause))
		}
	}
	return err
}

// playModels gives each model an even share of the budget. What one leaves over
// is then shared among those that ran out.
func (r *run) playModels(ctx context.Context, models []*player) {
	for len(models) > 0 {
		r.budget.divide(models)
		var round sync.WaitGroup
		ranOut := make([]*player, len(models))
		for i, who := range models {
			round.Go(func() {
				if r.playExternal(ctx, who, min(who.model.Concurrency, cmp.Or(r.Concurrency, maxConcurrency))) {
					ranOut[i] = who
				}
			})
		}
		round.Wait()
		if !slices.Contains(ranOut, nil) {
			return
		}
		models = slices.DeleteFunc(ranOut, func(who *player) bool { return who == nil })
	}
}

// playExternal plays all that a model or a bot has left, until its endpoint
// stops or it runs out of budget.
func (r *run) playExternal(ctx context.Context, who *player, workers int) (ranOut bool) {
	made := func(number int) int { return len(r.journal.Unfinished(who.key(number)).Moves) }
	numbers := r.left(r.journal, who)
	slices.SortStableFunc(numbers, func(a, b int) int { return made(b) - made(a) })

	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(workers)
	for _, number := range numbers {
		if failed.Err() != nil {
			break
		}
		done := r.budget.begin(who, number, made(number))
		group.Go(func() error {
			defer done()
			if failed.Err() != nil {
				return nil
			}
			err := r.play(ctx, number, []*player{who})
			if err != nil && !errors.Is(err, errBudget) {
				who.endpoint.stop(err)
			}
			return err
		})
	}
	err := group.Wait()
	// The first error is the cause, and the others follow from it.
	cause := who.endpoint.stopped()
	if cause != nil && ctx.Err() == nil {
		// Other models may play on for hours before the error is shown.
		r.progress.say("%s has stopped: %v", who.Name, cause)
	}
	return err != nil && cause == nil
}

// play has some players finish one game or answer one position.
func (r *run) play(ctx context.Context, number int, players []*player) error {
	players = slices.DeleteFunc(slices.Clone(players), func(who *player) bool { return r.journal.Finished(who.key(number)) })
	switch {
	case len(players) == 0:
		return nil
	case r.Positions > 0:
		return r.askPosition(ctx, number, players)
	}
	return r.playBoard(ctx, number, players)
}

// keep saves a line of a player's, and flushes it to the disk if it was paid for.
func (r *run) keep(who *player, l journal.Line) error {
	if err := r.journal.Add(l); err != nil || who.model == nil {
		return err
	}
	return r.journal.Sync()
}

func (r *run) playBoard(ctx context.Context, number int, players []*player) error {
	f, err := r.newFixture(number)
	if err != nil {
		return err
	}
	for _, who := range players {
		m := match{run: r, fixture: f, who: who, saved: r.journal.Unfinished(who.key(number))}
		if err := m.play(ctx); err != nil {
			return err
		}
	}
	return nil
}

// A fixture is one board, and what the players who seek it can share.
type fixture struct {
	board journal.Board
	start duel.Duel
	// seed drives every player's random choices, independently of the board.
	seed string
	// attacks caches the solver's play against each fleet. Players who draw their
	// fleets from the prior draw the same one.
	attacks map[engine.Side][]journal.Cell
}

func (r *run) newFixture(number int) (*fixture, error) {
	board, err := r.journal.Board(number)
	if err != nil {
		return nil, err
	}
	start, err := duel.Open(r.Game, board, nil)
	return &fixture{board, start, fmt.Sprintf("%s/%d", r.Seed, number), map[engine.Side][]journal.Cell{}}, err
}
