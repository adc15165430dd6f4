package store

import (
	"context"
	"slices"
	"time"

	"periscope/engine"
	"periscope/internal/record"
)

// MaxPosition is the highest position. Any JSON parser, and Redis's Lua, can hold it exactly.
const MaxPosition = 1<<53 - 1

// Lists indexes games by ref and phase. Create, Append, Delete and expiry update the index.
//
// A game gets a position when it enters a list, higher than any given before, and keeps it until it
// leaves. No game leaves the phase finished, so following that list gives each result exactly once.
type Lists interface {
	// List returns up to limit games whose position is above after. Its cost does not depend on the
	// number of games in the store, and it does not count as using them.
	List(ctx context.Context, list List, after int64, limit int) (Page, error)
}

// A List is the games that have a player with Ref and are in Phase. An empty field matches every game.
type List struct {
	Ref   string
	Phase engine.Phase
}

// A Page is a part of a list, in order of position.
type Page struct {
	Games []*record.Game
	// Last is the position that the next page starts after.
	Last int64
	// More is set if the list goes on after Last.
	More bool
}

// ListsOf returns the lists that a game is in.
func ListsOf(g *record.Game) []List {
	lists := []List{{}, {Phase: g.State.Phase}}
	for _, p := range []engine.Player{engine.Player1, engine.Player2} {
		if all := (List{Ref: g.Profile(p).Ref}); !slices.Contains(lists, all) {
			lists = append(lists, all, List{all.Ref, g.State.Phase})
		}
	}
	return lists
}

// ChangesLists reports whether two versions of a game may be in different lists.
func ChangesLists(before, after *record.Game) bool {
	return before.State.Phase != after.State.Phase || before.Joined() != after.Joined()
}

// NextPosition returns a position above last. It is the time in microseconds where it can be, so that
// a position that a client has saved stays valid even if the store loses its latest changes.
func NextPosition(last int64) int64 { return max(last+1, time.Now().UnixMicro()) }
