package bench

import (
	"context"
	"errors"
	"fmt"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
)

// maxBarrenGames is how many games in a row may give no position.
const maxBarrenGames = 20

// drawPositions visits count positions, from those of the game first on. Each
// game has its own generator, so no position depends on how many are drawn.
func (p *plan) drawPositions(ctx context.Context, first, count int, visit func(*position.Position) error) error {
	barren := 0
	take := func(positions []*position.Position) error {
		if barren++; len(positions) > 0 {
			barren = 0
		} else if barren == maxBarrenGames {
			return errors.New("these games have no position with a choice that can be graded exactly: try other parameters")
		}
		for _, each := range positions[:min(count, len(positions))] {
			if err := visit(each); err != nil {
				return err
			}
			count--
		}
		return nil
	}
	draw := func(number int) ([]*position.Position, error) { return p.positionsOf(ctx, number) }
	for count > 0 {
		last := first + (count-1)/position.PerGame
		if err := inOrder(first, last, p.cores(), draw, take); err != nil {
			return err
		}
		first = last + 1
	}
	return nil
}

// positionsOf returns the positions that are taken from one game.
func (p *plan) positionsOf(ctx context.Context, number int) ([]*position.Position, error) {
	board, err := p.board(ctx, number)
	if err != nil {
		return nil, err
	}
	start, err := duel.Open(p.Game, board, nil)
	if err != nil {
		return nil, err
	}
	positions, err := position.Draw(ctx, start, game.Stream(p.Seed, "positions", number))
	for _, each := range positions {
		each.Saved.Source = number
	}
	return positions, err
}

// savePositions draws those that the journal lacks. It may have ended among the
// positions of one game.
func (r *run) savePositions(ctx context.Context) error {
	saved, first, skip := r.journal.Boards(), 1, 0
	if saved >= r.length {
		return nil
	}
	for n := saved; n > 0; n-- {
		_, source, err := r.journal.Source(n)
		if err != nil {
			return err
		}
		if skip > 0 && source != first {
			break
		}
		first, skip = source, skip+1
	}
	if r.variant.Cost(game.Moving) != game.Instant {
		fmt.Fprintf(r.Stderr, "Drawing %d positions.\n", r.length-saved)
	}
	return r.drawPositions(ctx, first, r.length-saved+skip, func(p *position.Position) error {
		if skip--; skip >= 0 {
			return nil
		}
		return r.journal.Add(journal.Line{Position: &p.Saved})
	})
}

func openPosition(saved *journal.Journal, number int) (*position.Position, error) {
	record, err := saved.Position(number)
	if err != nil {
		return nil, err
	}
	p, err := position.Open(saved.Run().Game, record)
	if err != nil {
		return nil, fmt.Errorf("position %d in %s is damaged: %w", number, journal.FileName, err)
	}
	return p, nil
}

func (r *run) askPosition(ctx context.Context, number int, players []*player) error {
	p, err := openPosition(r.journal, number)
	if err != nil {
		return err
	}
	setting := func() ai.Setting {
		return ai.Setting{Rand: game.Stream(r.Seed, "answer", number), GameID: fmt.Sprint("position-", number)}
	}
	for _, who := range players {
		move, conduct, err := who.ask(ctx, turn{key: who.key(number), move: 1, duel: &p.Duel, seat: engine.Player2, oneTry: true, setting: setting})
		if err == nil {
			err = r.keep(who, journal.Line{Answer: gradeAnswer(who.key(number), p, move, conduct)})
		}
		if err != nil {
			return err
		}
		r.progress.add(who, 1, 0, 1)
	}
	return nil
}

func gradeAnswer(key journal.Key, p *position.Position, move engine.Move, conduct journal.Conduct) *journal.Answer {
	if conduct.Rejected != nil {
		answer := &journal.Answer{Key: key, Cell: conduct.FirstTry, Skill: p.Worst(), Rejected: conduct.Rejected[0], Detail: conduct.Detail}
		if conduct.Mistakes != nil {
			answer.Mistake = conduct.Mistakes[0]
		}
		return answer
	}
	answer := &journal.Answer{Key: key, Skill: p.Score(move)}
	switch move.Kind {
	case engine.Shoot:
		answer.Cell = new(journal.CellOf(move.Cell))
	case engine.Guess:
		answer.Guess = engine.SolutionRows(p.Duel.Seen().Size, move.Board)
	}
	return answer
}
