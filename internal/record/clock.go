package record

import (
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
	return g.TimeOf(int(g.clockStart)).Add(allowed)
}

// restartsClock reports whether an event starts the clock afresh. A message does not, and neither
// does a guess out of turn, which would give the player on move extra time.
func restartsClock(e Event, before, after engine.Status) bool {
	movedInTurn := e.Move.Kind != 0 && e.Move.Player == before.Turn
	return movedInTurn || e.Type == Joined || before.Phase != after.Phase || before.Turn != after.Turn
}
