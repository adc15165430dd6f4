package ask

import (
	"context"

	"periscope/ai"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/engine"
)

// A Turn is one request for a placement or a move.
type Turn struct {
	Key journal.Key
	// Move is 0 for the placement, and then counts from 1.
	Move int
	Duel *duel.Duel
	Seat engine.Player
	// OneTry allows a model no second answer.
	OneTry bool
	// Setting returns a fresh random generator each time, so that repeating the turn gives the same move.
	Setting func() ai.Setting
}

// send asks a player once, through the referee.
func (t Turn) send(ctx context.Context, who *plan.Player, meter ai.Meter) (engine.Move, error) {
	setting := t.Setting()
	setting.Locale = who.Locale()
	setting.Meter = meter
	return t.Duel.Ask(ctx, who.Entry, t.Seat, setting)
}

// refusal describes an answer that the referee did not accept.
func (t Turn) refusal(answer engine.Move, reason ai.Reason) journal.Conduct {
	conduct := journal.Conduct{Rejected: []ai.Reason{reason}, Fallback: true}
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
