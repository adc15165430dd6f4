package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// playAll plays every unfinished game. The built-in players share the cores,
// while each model has workers of its own, so a slow or failing endpoint holds
// up nobody else.
func (r *run) playAll(ctx context.Context) (err error) {
	if r.budget, err = r.openBudget(); err != nil {
		return err
	}
	for _, who := range r.players {
		if who.model != nil {
			who.endpoint = newEndpoint(r, who)
		}
	}
	defer r.startProgress()()

	var (
		models sync.WaitGroup
		errs   = make([]error, len(r.players)+1)
	)
	for i, who := range r.players {
		if who.model != nil {
			models.Go(func() { errs[i] = r.playModel(ctx, who) })
		}
	}
	builtins := slices.DeleteFunc(slices.Clone(r.players), func(who *player) bool { return who.model != nil })
	errs[len(r.players)] = forEach(1, r.Games, r.cores(), func(game int) error {
		return r.playBoard(ctx, game, builtins)
	})
	models.Wait()
	return errors.Join(errs...)
}

func (r *run) playModel(ctx context.Context, who *player) error {
	workers := min(who.model.Concurrency, cmp.Or(r.Concurrency, maxConcurrency))
	_ = forEach(1, r.Games, workers, func(game int) error {
		err := r.playBoard(ctx, game, []*player{who})
		if err != nil {
			who.endpoint.stop(err)
		}
		return err
	})
	// The first error is the cause, and the others follow from it.
	cause := who.endpoint.stopped()
	if cause == nil || errors.Is(cause, errBudget) || ctx.Err() != nil {
		return nil
	}
	// Other models may play on for hours before the error is shown.
	r.progress.say("%s has stopped: %v", who.Name, cause)
	return fmt.Errorf("%s stopped: %w. Its moves are saved, and the same command resumes the run", who.Name, cause)
}

// unfinished lists the games that a player has yet to finish.
func (r *run) unfinished(who *player) (numbers []int) {
	for number := 1; number <= r.Games; number++ {
		if !r.journal.Finished(who.key(number)) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// playBoard plays one board with each of some players who has yet to finish it.
func (r *run) playBoard(ctx context.Context, number int, players []*player) (err error) {
	var f *fixture
	for _, who := range players {
		if r.journal.Finished(who.key(number)) {
			continue
		}
		if f == nil {
			if f, err = r.newFixture(number); err != nil {
				return err
			}
		}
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
