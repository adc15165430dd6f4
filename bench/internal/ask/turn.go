package ask

import (
	"context"

	"periscope/ai"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/engine"
)

// A Turn is one request for a placement, a move or chances.
type Turn struct {
	Key journal.Key
	// Move is 0 for the placement, and then counts from 1.
	Move int
	Duel *duel.Duel
	Seat engine.Player
	// Cells, if set, asks for their chances instead of a move.
	Cells []engine.Cell
	// OneTry allows a model no second answer.
	OneTry bool
	// Setting returns a fresh random generator each time, so that repeating the turn gives the same move.
	Setting func() ai.Setting
}

// send asks a player once, through the referee.
func (t Turn) send(ctx context.Context, who *plan.Player, meter ai.Meter) (reply duel.Reply, err error) {
	setting := t.Setting()
	setting.Locale = who.Locale()
	setting.Meter = meter
	if t.Cells != nil {
		reply.Chances, err = t.Duel.AskChances(ctx, who.Entry, t.Cells, setting)
	} else {
		reply.Move, err = t.Duel.Ask(ctx, who.Entry, t.Seat, setting)
	}
	return reply, err
}

// refusal describes an answer that the referee did not accept.
func (t Turn) refusal(answer duel.Reply, reason ai.Reason) journal.Conduct {
	conduct := journal.Conduct{Rejected: []ai.Reason{reason}, Fallback: true}
	if reason == ai.Illegal && t.Cells != nil {
		conduct.Mistakes = []ai.Mistake{ai.BadChances}
	}
	if reason == ai.Illegal && answer.Kind == engine.Shoot && t.Duel.Phase == engine.Battle {
		mistake := ai.Repeated
		if !t.Duel.Seen().Size.Contains(answer.Cell) {
			mistake = ai.OffBoard
		}
		conduct.Mistakes = []ai.Mistake{mistake}
		conduct.FirstTry = new(journal.CellOf(answer.Cell))
	}
	return conduct
}
