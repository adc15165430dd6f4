package record

import (
	"slices"

	"periscope/ai"
	"periscope/engine"
)

// An Entry is the public part of an event. It is small and has no pointers,
// as a server holds millions.
type Entry struct {
	Type Type
	// Player acted, and Turn is whom the game then waited for.
	Player, Turn    engine.Player
	Result          Result
	phase, fallback uint8
	// subject is a cell, or for Talk the number of a shot.
	subject uint16
	// delay is the milliseconds since the event before.
	delay uint32
}

// A Result is the answer to a shot.
type Result uint8

// NoResult is that of a shot not yet answered, and of any other event.
const (
	NoResult Result = iota
	Hit
	Miss
)

// ResultAt returns what seen says of a cell.
func ResultAt(seen engine.Seen, c engine.Cell) Result {
	switch {
	case seen.Hits.Has(c):
		return Hit
	case seen.Misses.Has(c):
		return Miss
	}
	return NoResult
}

var (
	phases    = []engine.Phase{engine.Battle, engine.Preparing, engine.PlacementP1, engine.PlacementP2, engine.Disclosure, engine.Finished}
	fallbacks = []ai.Reason{"", ai.Illegal, ai.Unreadable, ai.Truncated, ai.Timeout, ai.ProviderError, ai.Budget, ai.Crashed}
)

// KnownReason returns r, or ai.Crashed if a player has made r up.
func KnownReason(r ai.Reason) ai.Reason {
	if slices.Index(fallbacks, r) > 0 {
		return r
	}
	return ai.Crashed
}

func newEntry(e Event, after engine.Status, cell engine.Cell, result Result) Entry {
	subject := cell.Y<<8 | cell.X
	if e.Type == Talk {
		subject = e.AfterShot
	}
	return Entry{
		Type: e.Type, Player: e.Move.Player, Turn: after.Turn,
		Result: result, subject: uint16(subject),
		phase:    uint8(slices.Index(phases, after.Phase)),
		fallback: uint8(max(0, slices.Index(fallbacks, e.Fallback))),
	}
}

// Cell is the cell that was shot or answered for.
func (e Entry) Cell() engine.Cell {
	return engine.Cell{X: int(e.subject & 0xFF), Y: int(e.subject >> 8)}
}

// AfterShot is the shot, counted from 1, that Talk follows.
func (e Entry) AfterShot() int { return int(e.subject) }

// Phase is the phase that the event led to.
func (e Entry) Phase() engine.Phase { return phases[e.phase] }

// Fallback says why the solver moved in another player's place, if it did.
func (e Entry) Fallback() ai.Reason { return fallbacks[e.fallback] }
