package plan

import (
	"context"
	"errors"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/parallel"
	"periscope/bench/internal/position"
)

// maxEmptyGames is how many games in a row may give no position.
const maxEmptyGames = 20

// DrawPositions visits count positions, starting with those of the game numbered
// first. Each game has its own generator, so no position depends on how many are drawn.
func (p *Plan) DrawPositions(ctx context.Context, first, count int, visit func(*position.Position) error) error {
	emptyGames := 0
	take := func(positions []*position.Position) error {
		if len(positions) > 0 {
			emptyGames = 0
		} else if emptyGames++; emptyGames == maxEmptyGames {
			return errors.New("these games have no position that can be graded exactly: try other parameters")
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
		if err := parallel.InOrder(first, last, p.Cores(), draw, take); err != nil {
			return err
		}
		first = last + 1
	}
	return nil
}

// positionsOf returns the positions that are taken from one game.
func (p *Plan) positionsOf(ctx context.Context, number int) ([]*position.Position, error) {
	board, err := p.Board(ctx, number)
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
