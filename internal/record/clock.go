package record

import (
	"errors"
	"time"

	"periscope/engine"
)

// placingFactor multiplies the time limit for placing or disclosing a board.
const placingFactor = 5

// Deadline is when the person to move runs out of time. It is zero while no clock runs.
func (g *Game) Deadline() time.Time {
	if g.MoveSeconds == 0 || g.State.Turn == engine.Nobody || g.ComputerToMove() || g.Vacant() {
		return time.Time{}
	}
	allowed := time.Duration(g.MoveSeconds) * time.Second
	if g.State.Phase != engine.Battle {
		allowed *= placingFactor
	}
	if len(g.extensions) > 0 {
		for _, extension := range g.extensions[g.Count(Extended, int(g.clockStart)):] {
			allowed += extension
		}
	}
	return g.TurnStart().Add(allowed)
}

// TurnStart is when the game began to wait for the move that is due.
func (g *Game) TurnStart() time.Time { return g.TimeOf(int(g.clockStart)) }

// ExtendedUntil is the time up to which the deadline already allows for outages.
func (g *Game) ExtendedUntil() time.Time {
	if len(g.extensions) == 0 {
		return g.TurnStart()
	}
	return g.TimeOf(max(int(g.clockStart), g.Last(g.State.Turn, Extended)))
}

func (d *Draft) extend(e Event) error {
	if d.Deadline().IsZero() || e.Move.Player != d.State.Turn || e.Extension <= 0 {
		return errors.New("there is no clock to extend")
	}
	d.editExtras().extensions = appendToCopy(d.extensions, e.Extension)
	return nil
}

// LastActed returns the time of p's latest event, leaving out those that the server made in p's absence.
// The creator's first act is to create the game.
func (g *Game) LastActed(p engine.Player) time.Time {
	for version := len(g.Log); version > 0; version-- {
		e := g.Log[version-1]
		if e.Player == p && e.Type != Extended && !e.timedOut() && !e.abandoned() {
			return g.TimeOf(version)
		}
	}
	if p == g.CreatorSeat() && g.Version() > 0 {
		return g.TimeOf(1)
	}
	return time.Time{}
}

// restartsClock reports whether an event starts the clock afresh. A message does not, and neither
// does a guess out of turn, which would give the player on move extra time.
func restartsClock(e Event, before, after engine.Status) bool {
	movedInTurn := e.Move.Kind != 0 && e.Move.Player == before.Turn
	return movedInTurn || e.Type == Joined || before.Phase != after.Phase || before.Turn != after.Turn
}
