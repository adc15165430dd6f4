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
	if r.Variant.Cost(game.Moving) != game.Instant {
		r.log.Printf("Drawing %d positions.", missing)
	}
	return r.DrawPositions(ctx, r.journal, missing, func(p *position.Position) error {
		return r.journal.Add(journal.Line{Position: &p.Saved})
	})
}

func (r *run) askPosition(ctx context.Context, number int, players []*plan.Player) error {
	p, err := position.Load(r.journal, number)
	if err != nil {
		return err
	}
	turn := ask.Turn{Move: 1, Duel: &p.Duel, Seat: engine.Player2, Cells: p.Cells(), OneTry: true}
	turn.Setting = func() ai.Setting {
		return ai.Setting{Rand: game.Stream(r.Seed, "answer", number), GameID: fmt.Sprint("position-", number)}
	}
	for _, who := range players {
		turn.Key = who.Key(number)
		reply, conduct, err := r.askers[who].Ask(ctx, turn)
		if err != nil {
			return err
		}
		if err := r.save(who, journal.Line{Answer: p.Grade(turn.Key, reply, conduct)}); err != nil {
			return err
		}
		r.progress.moved(who)
		r.progress.finish(who, 1)
	}
	return nil
}
