package record

import (
	"slices"

	"periscope/ai"
	"periscope/engine"
)

// An Entry is the public part of an event. It is small and has no pointers,
// because a server holds millions.
type Entry struct {
	Type Type
	// Player is who acted, and Turn is who was to move next.
	Player, Turn engine.Player
	Result       Result
	// origin holds an index into fallbacks (bits 0-5) and one into bases (bits 6-7).
	origin uint8
	// packed holds an index into phases (bits 0-2), the kind of move (bits 3-6) and flagBit.
	packed uint8
	// subject is a cell, or for Talk and Explained the number of a shot. For a resignation, 1 means abandoned.
	subject uint16
	// delay is the milliseconds since the event before.
	delay uint32
}

const (
	phaseMask = 1<<kindShift - 1
	kindShift = 3
	// flagBit is set on a shot that sank a ship, a proved guess and a timeout.
	flagBit = 1 << 7

	fallbackMask = 1<<basisShift - 1
	basisShift   = 6
)

// A Result is the answer to a shot.
type Result uint8

// NoResult is for a shot that has not been answered yet, and for any event that is not a shot.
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
	phases = []engine.Phase{
		engine.Battle, engine.Preparing, engine.PlacementP1, engine.PlacementP2, engine.Disclosure, engine.Finished,
	}
	fallbacks = []ai.Reason{
		"", ai.Illegal, ai.Unreadable, ai.Truncated, ai.Timeout, ai.ProviderError, ai.Budget, ai.Crashed,
	}
	bases = []engine.Basis{"", engine.FromMemory, engine.FromHabit}
)

// KnownReason returns r, or ai.Crashed if r is not one of the reasons that package ai defines.
func KnownReason(r ai.Reason) ai.Reason {
	if slices.Index(fallbacks, r) > 0 {
		return r
	}
	return ai.Crashed
}

func newEntry(e Event, after engine.Status, cell engine.Cell, result Result) Entry {
	subject := cell.Y<<8 | cell.X
	if e.Type == Talk || e.Type == Explained {
		subject = e.AfterShot
	} else if e.Move.Abandoned {
		subject = 1
	}
	packed := uint8(slices.Index(phases, after.Phase)) | uint8(e.Move.Kind)<<kindShift
	if e.Move.Kind == engine.Guess && e.Move.Proved || e.Move.Kind == engine.Resign && e.Move.TimedOut {
		packed |= flagBit
	}
	fallback, basis := max(0, slices.Index(fallbacks, e.Fallback)), max(0, slices.Index(bases, e.Move.Basis))
	return Entry{
		Type: e.Type, Player: e.Move.Player, Turn: after.Turn, Result: result, subject: uint16(subject), packed: packed,
		origin: uint8(fallback | basis<<basisShift),
	}
}

// Cell is the cell that was shot or answered for.
func (e Entry) Cell() engine.Cell {
	return engine.Cell{X: int(e.subject & 0xFF), Y: int(e.subject >> 8)}
}

// AfterShot is the shot, counted from 1, that Talk follows or Explained is about.
func (e Entry) AfterShot() int { return int(e.subject) }

// Phase is the phase that the event led to.
func (e Entry) Phase() engine.Phase { return phases[e.packed&phaseMask] }

// Sank reports whether a shot was announced to have sunk a ship.
func (e Entry) Sank() bool { return e.Type == Shot && e.packed&flagBit != 0 }

func (e Entry) timedOut() bool { return e.kind() == engine.Resign && e.packed&flagBit != 0 }

func (e Entry) abandoned() bool { return e.kind() == engine.Resign && e.subject == 1 }

func (e Entry) kind() engine.MoveKind { return engine.MoveKind(e.packed &^ flagBit >> kindShift) }

// Fallback says why the solver moved in another player's place, if it did.
func (e Entry) Fallback() ai.Reason { return fallbacks[e.origin&fallbackMask] }

// Basis says whether a built-in player made a shot from memory or for a habit.
func (e Entry) Basis() engine.Basis { return bases[e.origin>>basisShift] }
