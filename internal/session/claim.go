package session

import (
	"context"
	"math"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

const (
	// claimAfter is how much of their own turn a person must be unseen for, before the other may claim the game.
	claimAfter = time.Minute
	// With a clock of slowClock or more, people are expected to come and go.
	slowClock = time.Hour
)

// mayComeAndGo reports whether p's absence is normal. An assistant is seen only while its chat is writing.
func mayComeAndGo(g *record.Game, p engine.Player) bool {
	return g.Profile(p).Assistant || time.Duration(g.MoveSeconds)*time.Second >= slowClock
}

// claimBarred says why p cannot claim the game however long the other stays away, or returns "".
func claimBarred(g *record.Game, p engine.Player) string {
	switch other := p.Other(); {
	case !g.TwoPeople() || g.Profile(other).Assistant:
		return "a game can be claimed only against a person"
	case g.Vacant():
		return "nobody has joined this game: delete it instead"
	case mayComeAndGo(g, other):
		return "with a clock of an hour or more a player may come and go: wait for the deadline"
	case g.State.Turn != other:
		return "a game can be claimed only during the other player's turn"
	}
	return ""
}

func claimableAt(g *record.Game, absentSince time.Time) time.Time {
	return later(absentSince, g.TurnStart()).Add(claimAfter)
}

// claimEvent returns the resignation that p's claim makes for the other player, if they have gone.
func (s *Service) claimEvent(ctx context.Context, g *record.Game, p engine.Player) (record.Event, error) {
	if g.State.Phase == engine.Finished {
		return record.Event{}, engine.Errorf(engine.WrongPhase, "the game is already finished")
	}
	if why := claimBarred(g, p); why != "" {
		return record.Event{}, engine.Errorf(CannotClaim, "%s", why)
	}
	absent, err := s.absentSince(ctx, g, p.Other())
	if err != nil {
		return record.Event{}, err
	}
	if left := claimableAt(g, absent.at).Sub(s.config.Now()); left > 0 {
		return record.Event{}, engine.Errorf(CannotClaim,
			"Player %d has not been away for a minute of their turn: try again in %.0f s",
			p.Other(), math.Ceil(left.Seconds()))
	}
	return record.Event{Move: engine.Move{Kind: engine.Resign, Player: p.Other(), Abandoned: true}}, nil
}
