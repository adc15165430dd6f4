package plan

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/parallel"
	"periscope/bench/internal/position"
)

// maxFailures is how many boards in a row may give no new position.
const maxFailures = 500

var errTooFew = errors.New("these games have too few positions that can be graded exactly: " +
	"ask for fewer, or try other parameters, kinds or levels")

// A positionDraw is one call of DrawPositions. Positions come from numbered sources, each with its own
// generator, so no position depends on how many are drawn. A source is a game, or one position of chances.
type positionDraw struct {
	*Plan
	visit func(*position.Position) error
	// wanted is the number of positions still to visit, after the next skip.
	wanted, skip int
	taken        *position.Set
	failures     int
}

// DrawPositions visits the count positions that follow those of a journal, which may be nil.
func (p *Plan) DrawPositions(
	ctx context.Context, saved *journal.Journal, count int, visit func(*position.Position) error,
) error {
	d := &positionDraw{Plan: p, visit: visit, wanted: count, taken: new(position.Set)}
	first, err := d.resume(saved)
	for err == nil && d.wanted > 0 {
		last := first + (d.wanted-1)/position.PerGame
		draw := func(source int) ([]*position.Position, error) { return d.draw(ctx, source, nil) }
		take := func(positions []*position.Position) error { return d.take(ctx, positions) }
		err = parallel.InOrder(first, last, p.Cores(), draw, take)
		first = last + 1
	}
	return err
}

// resume notes the saved positions, and returns the source to go on from.
func (d *positionDraw) resume(saved *journal.Journal) (source int, err error) {
	if saved == nil || saved.Boards() == 0 {
		return 1, nil
	}
	savedOfSource := 0
	for number := 1; number <= saved.Boards(); number++ {
		p, err := position.Load(saved, number)
		if err != nil {
			return 0, err
		}
		d.taken.Add(p.Duel.Seen())
		if p.Saved.Source != source {
			source, savedOfSource = p.Saved.Source, 0
		}
		savedOfSource++
	}
	// The journal may hold only some of its last game's positions, so that game is drawn again.
	switch d.Task {
	case journal.Chances:
		source++
	case "":
		d.skip = savedOfSource // An earlier release allowed repeats, so they cannot be told by their boards.
	}
	return source, nil
}

func (d *positionDraw) take(ctx context.Context, positions []*position.Position) (err error) {
	d.failures++
	for _, p := range positions {
		switch {
		case d.wanted == 0:
			return nil
		case d.skip > 0:
			d.skip--
			continue
		case d.Task == "" || d.isNew(p):
		case d.Task == journal.Shot:
			continue
		default:
			// A repeated position of chances is replaced, so that the levels stay in turn.
			others, err := d.draw(ctx, p.Saved.Source, d.isNew)
			if err != nil {
				return err
			}
			p = others[0]
		}
		d.wanted--
		d.failures = 0
		if err := d.visit(p); err != nil {
			return err
		}
	}
	if d.failures == maxFailures {
		return errTooFew
	}
	return nil
}

func (d *positionDraw) isNew(p *position.Position) bool { return d.taken.Add(p.Duel.Seen()) }

// draw returns the positions of a source. A position of chances must pass accept, if that is set.
func (d *positionDraw) draw(
	ctx context.Context, source int, accept func(*position.Position) bool,
) (positions []*position.Position, err error) {
	if d.Task == journal.Chances {
		positions, err = d.drawChances(ctx, source, accept)
	} else {
		positions, err = d.drawShots(ctx, source)
	}
	for _, p := range positions {
		p.Saved.Source = source
	}
	return positions, err
}

func (d *positionDraw) drawShots(ctx context.Context, source int) ([]*position.Position, error) {
	// Each split has games of its own, since a game's positions are much alike.
	start, err := d.Start(ctx, source, game.Stream(d.Seed, "board"+d.Split, source))
	if err != nil {
		return nil, err
	}
	return position.DrawShots(ctx, start, d.Selection, game.Stream(d.Seed, "positions"+d.Split, source))
}

func (d *positionDraw) drawChances(
	ctx context.Context, source int, accept func(*position.Position) bool,
) ([]*position.Position, error) {
	level := d.Levels[(source-1)%len(d.Levels)]
	rng := game.Stream(d.Seed, "chances"+d.Split, source)
	for try := range maxFailures {
		start, err := d.Start(ctx, source+try, rng)
		if err != nil {
			return nil, err
		}
		p, err := position.DrawChances(ctx, start, d.Selection, level, rng)
		if err != nil {
			return nil, err
		}
		if p != nil && (accept == nil || accept(p)) {
			return []*position.Position{p}, nil
		}
	}
	return nil, fmt.Errorf("at level %d, %w", level, errTooFew)
}

// Start returns a duel on a listed board, by its number, or else on a board drawn with rng.
func (p *Plan) Start(ctx context.Context, number int, rng *rand.Rand) (duel.Duel, error) {
	board, err := p.board(ctx, number, rng)
	if err != nil {
		return duel.Duel{}, err
	}
	return duel.Open(p.Game, board, nil)
}
