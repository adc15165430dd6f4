package bench

import (
	"context"
	"errors"

	"periscope/ai"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/summary"
	"periscope/engine"
)

// longestDetail bounds what is saved of the reason for a player's failure.
const longestDetail = 300

// A turn is one request for a placement or a move.
type turn struct {
	key journal.Key
	// move is 0 for the placement, and then counts from 1.
	move int
	duel *duel.Duel
	seat engine.Player
	// oneTry takes a model's first answer as its last.
	oneTry bool
	// setting starts the player's chance afresh, so that an outage changes no move.
	setting func() ai.Setting
}

// put puts the turn to a player once.
func (t turn) put(ctx context.Context, who *player, meter ai.Meter) (engine.Move, error) {
	setting := t.setting()
	setting.Locale, setting.Meter = who.locale(), meter
	return t.duel.Ask(ctx, who.Entry, t.seat, setting)
}

// refusal describes an answer that the referee did not accept.
func (t turn) refusal(answer engine.Move, reason ai.Reason) journal.Conduct {
	conduct := journal.Conduct{Rejected: []ai.Reason{reason}, Fallback: true}
	if reason == ai.Illegal && answer.Kind == engine.Shoot && t.duel.Phase == engine.Battle {
		mistake := ai.Repeated
		if !t.duel.Seen().Size.Contains(answer.Cell) {
			mistake = ai.OffBoard
		}
		conduct.Mistakes, conduct.FirstTry = []ai.Mistake{mistake}, new(journal.CellOf(answer.Cell))
	}
	return conduct
}

// ask returns a player's answer to a turn. With a fallback in its conduct there is none.
func (p *player) ask(ctx context.Context, t turn) (answer engine.Move, conduct journal.Conduct, err error) {
	switch {
	case ctx.Err() != nil:
		return answer, conduct, ctx.Err()
	case p.model != nil:
		return p.endpoint.ask(ctx, t)
	case p.bot != nil:
		m := p.endpoint.newMeter(ctx, t)
		answer, err = t.put(ctx, p, m)
		if m.settle(true); m.err != nil {
			return answer, conduct, m.err
		}
		if failure, failed := errors.AsType[*ai.Failure](err); failed && failure.Permanent {
			return answer, conduct, err
		}
	default:
		answer, err = t.put(ctx, p, nil)
	}
	failure, failed := errors.AsType[*ai.Failure](err)
	if !failed {
		return answer, conduct, err
	}
	if p.bot != nil {
		p.endpoint.reportFailure(failure)
	}
	conduct = t.refusal(answer, failure.Reason)
	conduct.Detail = summary.Clip(failure.Advice, longestDetail)
	return answer, conduct, nil
}
