package record

import (
	"time"

	"periscope/engine"
)

// placingFactor is how many moves' time a person has to place or disclose a board.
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

// restartsClock reports whether an event starts the time for a move. Talk does
// not, nor does a guess out of turn, which would give the other player more.
func restartsClock(e Event, before, after engine.Status) bool {
	return e.Type == Joined || before.Phase != after.Phase || before.Turn != after.Turn ||
		e.Move.Kind != 0 && e.Move.Player == before.Turn
}
