package runner

import (
	"context"
	"fmt"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/ask"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/position"
	"periscope/engine"
)

// savePositions draws and saves the positions that the journal lacks.
func (r *run) savePositions(ctx context.Context) error {
	missing := r.Length - r.journal.Boards()
	if missing <= 0 {
		return nil
	}
	// The journal may hold only some of its last game's positions, so that game is drawn again.
	lastGame, skip, err := r.lastSourceGame()
	if err != nil {
		return err
	}
	if r.Variant.Cost(game.Moving) != game.Instant {
		r.log.Printf("Drawing %d positions.", missing)
	}
	return r.DrawPositions(ctx, lastGame, skip+missing, func(p *position.Position) error {
		if skip > 0 {
			skip--
			return nil
		}
		return r.journal.Add(journal.Line{Position: &p.Saved})
	})
}

// lastSourceGame returns the game of the last saved position, or 1, and how many of its positions are saved.
func (r *run) lastSourceGame() (number, saved int, err error) {
	number = 1
	for n := r.journal.Boards(); n > 0; n-- {
		_, source, err := r.journal.Source(n)
		if err != nil {
			return 0, 0, err
		}
		if saved > 0 && source != number {
			break
		}
		number = source
		saved++
	}
	return number, saved, nil
}

func (r *run) askPosition(ctx context.Context, number int, players []*plan.Player) error {
	p, err := position.Load(r.journal, number)
	if err != nil {
		return err
	}
	turn := ask.Turn{Move: 1, Duel: &p.Duel, Seat: engine.Player2, OneTry: true}
	turn.Setting = func() ai.Setting {
		return ai.Setting{Rand: game.Stream(r.Seed, "answer", number), GameID: fmt.Sprint("position-", number)}
	}
	for _, who := range players {
		turn.Key = who.Key(number)
		move, conduct, err := r.askers[who].Ask(ctx, turn)
		if err != nil {
			return err
		}
		if err := r.save(who, journal.Line{Answer: p.Grade(turn.Key, move, conduct)}); err != nil {
			return err
		}
		r.progress.moved(who)
		r.progress.finish(who, 1)
	}
	return nil
}
