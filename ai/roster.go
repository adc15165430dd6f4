package ai

import (
	"slices"
	"strings"
	"time"
)

// An Entry is a player under the name by which people ask for it.
type Entry struct {
	// Name is "solver", "llm", "llm:NAME" and so on.
	Name string
	// Title is the name that people are shown, such as a model's own. It may be empty.
	Title       string
	Description string
	// Games names the games that it plays.
	Games  []string
	Player Player
	// Metered says that the player spends the operator's credit, so that the
	// limits and the API key for models apply to it.
	Metered bool
	// Timeout is how long the player has for one answer. Zero is a minute.
	Timeout time.Duration
}

// Kind returns the part of the name before any colon, such as "llm" for "llm:small".
func (e Entry) Kind() string {
	kind, _, _ := strings.Cut(e.Name, ":")
	return kind
}

// IsModel reports whether the player is metered. A name of kind "llm" implies it.
func (e Entry) IsModel() bool { return e.Metered || e.Kind() == "llm" }

// BuiltIn reports whether the player is one of Builtins, and not a wrapper of one.
// Only those are known to do a bounded amount of work and never to block.
func (e Entry) BuiltIn() bool {
	_, ok := e.Player.(builtin)
	return ok
}

// Plays reports whether the player knows a game.
func (e Entry) Plays(game string) bool { return slices.Contains(e.Games, game) }

// A Roster lists the players on offer.
type Roster []Entry

// Find looks up a name, ignoring case and surrounding space.
func (r Roster) Find(name string) (Entry, bool) {
	for _, e := range r {
		if strings.EqualFold(e.Name, strings.TrimSpace(name)) {
			return e, true
		}
	}
	return Entry{}, false
}

// Names lists the players that know a game.
func (r Roster) Names(game string) []string {
	var names []string
	for _, e := range r {
		if e.Plays(game) {
			names = append(names, e.Name)
		}
	}
	return names
}
