package record

import (
	"iter"
	"slices"
	"time"
	"unique"

	"periscope/ai/game"
	"periscope/engine"
)

// Phases lists every phase, in the order in which games pass through them.
var Phases = []engine.Phase{
	engine.Preparing, engine.PlacementP1, engine.PlacementP2, engine.Battle, engine.Disclosure, engine.Finished,
}

// A Game is a record replayed up to some version. Once stored it never changes, so
// any number of goroutines may read it; a Draft makes the next one.
type Game struct {
	*Header
	State engine.State
	// Log has one entry for each event.
	Log []Entry
	// Texts has the text of each Talk entry. It is interned, because built-in players
	// say the same things in every game.
	Texts []unique.Handle[string]
	// Setup is shared between versions, as it rarely changes.
	*Setup

	keys []usedKey
	// updated is the last event's time in Unix milliseconds. The events up to
	// version untimed come from a record of format 1, and have none.
	updated int64
	untimed uint16
	// These are the versions at which the game was decided, was closed, and last restarted its clock, or 0.
	decided, closed, clockStart uint16
}

// Setup holds the state that is mostly settled before the first shot.
type Setup struct {
	// Dealt is the variant including its random deal, and Rules are its
	// rules. Both are nil until the game is ready.
	Dealt              game.Variant
	Rules              engine.Rules
	Salts, Commitments [2]string
	// Goal is the number of queries to aim for, if there is one.
	Goal int
	// Failure says why the deal failed.
	Failure string
	// Guest is the digest of the guest's token, once a person has joined.
	Guest Digest
	*Extras
}

type usedKey struct {
	key           uint64
	move, version uint32
}

// Version is the number of events so far.
func (g *Game) Version() int { return len(g.Log) }

// TimeOf returns the time of the event that made a version, or zero if the
// record has none.
func (g *Game) TimeOf(version int) time.Time {
	if version <= int(g.untimed) {
		return time.Time{}
	}
	at := g.updated
	for _, later := range g.Log[version:] {
		at -= int64(later.delay)
	}
	return time.UnixMilli(at).UTC()
}

// DecidedAt is the version that set the winner and the reason, or 0.
func (g *Game) DecidedAt() int { return int(g.decided) }

// ClosedAt is the version of the Finished event, or 0.
func (g *Game) ClosedAt() int { return int(g.closed) }

// Closed reports whether the Finished event has happened. A game that is over stays
// open for a moment, for a model's last message.
func (g *Game) Closed() bool { return g.closed > 0 }

// Vacant reports whether the guest's seat waits for a person to join.
func (g *Game) Vacant() bool { return !g.Computer(g.GuestSeat()) && !g.joined }

// ComputerToMove reports whether the game waits for a computer player.
func (g *Game) ComputerToMove() bool { return g.Computer(g.State.Turn) }

// NeedsServerMove reports whether the next event is the server's to make.
func (g *Game) NeedsServerMove() bool {
	return g.State.Phase == engine.Preparing || g.ComputerToMove() || g.State.Phase == engine.Finished && !g.Closed()
}

// View returns what p may know.
func (g *Game) View(p engine.Player) engine.View { return g.State.View(g.Rules, p) }

// Shots counts both players' shots.
func (g *Game) Shots() int { return g.State.Sides[0].Shots + g.State.Sides[1].Shots }

// Source names who chose a computer seat's move. It is empty for a person's.
func (g *Game) Source(e Entry) string {
	switch {
	case !g.Computer(e.Player):
		return ""
	case e.Fallback() != "":
		return "fallback"
	}
	return g.Kind(e.Player)
}

// Last returns the version of p's latest event of a type, or 0.
func (g *Game) Last(p engine.Player, t Type) int {
	for version := len(g.Log); version > 0; version-- {
		if e := g.Log[version-1]; e.Player == p && e.Type == t {
			return version
		}
	}
	return 0
}

// Count returns the number of events of a type up to and including a version.
func (g *Game) Count(t Type, version int) int {
	n := 0
	for _, e := range g.Log[:version] {
		if e.Type == t {
			n++
		}
	}
	return n
}

// ShotVersion returns the version of the n-th shot, counted from 1, or 0.
func (g *Game) ShotVersion(n int) int {
	for i, e := range g.Log {
		if e.Type == Shot {
			if n--; n == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// SunkBy returns the ship that a shot was announced to have sunk, if any.
func (g *Game) SunkBy(shot Entry) (engine.Ship, bool) {
	if !shot.Sank() {
		return engine.Ship{}, false
	}
	return g.State.Side(shot.Player).Seen.Sunk.At(shot.Cell())
}

// Continues reports whether g starts with all the events of earlier.
// It is false if the store has lost some.
func (g *Game) Continues(earlier *Game) bool {
	n := earlier.Version()
	return g.Version() >= n && slices.Equal(g.Log[:n], earlier.Log)
}

// Messages yields each Talk entry with its text.
func (g *Game) Messages() iter.Seq2[Entry, string] {
	return func(yield func(Entry, string) bool) {
		said := g.Texts
		for _, e := range g.Log {
			if e.Type == Talk {
				if !yield(e, said[0].Value()) {
					return
				}
				said = said[1:]
			}
		}
	}
}

// SeenAt returns what p had seen of the other's board after a version.
func (g *Game) SeenAt(p engine.Player, version int) engine.Seen {
	seen := g.State.Side(p).Seen
	for _, e := range g.Log[version:] {
		if e.Type == Shot && e.Player == p {
			later := engine.SetOf(e.Cell())
			seen.Hits, seen.Misses = seen.Hits.Minus(later), seen.Misses.Minus(later)
		}
	}
	seen.Sunk = seen.Sunk.Within(seen.Hits)
	return seen
}

// FindByKey returns the version made by the request with r's key, or 0, and
// whether that request made the same move.
func (g *Game) FindByKey(r IdempotencyKey) (version int, same bool) {
	for _, kept := range g.keys {
		if kept.key == r.Key {
			return int(kept.version), kept.move == r.Move
		}
	}
	return 0, false
}

// EndDetail says why a game was decided, where the reason alone does not.
func (g *Game) EndDetail() string {
	if deducer, ok := g.Dealt.(game.Deducer); ok {
		return deducer.Contradiction(g.State)
	}
	return g.Failure
}
