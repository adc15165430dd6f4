// Package identifier holds the rules of Identifier, Anders Holst's game of
// working out where polyominoes lie.
//
// [Spec] holds the parameters as a user types them, [Params] the validated ones, and
// [Rules] adds the shapes. Start at [Rules.Apply]. endings.go decides duels, and
// secret.go handles a board that Player 1 keeps on paper.
package identifier

import (
	"fmt"
	"slices"
	"strings"

	"periscope/engine"
	"periscope/engine/polyomino"
)

// Name is the game's name.
const Name = "identifier"

// A Mode says which players make queries.
type Mode string

// In a Duel both query, in Single only Player 1, and in a Puzzle nobody.
const (
	Duel   Mode = "duel"
	Single Mode = "single"
	Puzzle Mode = "puzzle"
)

// A Fleet says what is known of the shapes.
type Fleet string

// With Unknown only the sizes are known, Random shapes are drawn and shown,
// and Standard shapes are straight lines.
const (
	Unknown  Fleet = "unknown"
	Random   Fleet = "random"
	Standard Fleet = "standard"
)

// A Difficulty says what reasoning a puzzle needs. A puzzle without one has as few clues as possible, and may need
// a search.
type Difficulty string

// The difficulties, from the easiest.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// A Group is some copies of one shape of Cells cells.
type Group struct{ Copies, Cells int }

func (g Group) String() string { return fmt.Sprintf("%d*%d", g.Copies, g.Cells) }

// Params describe a game before its shapes and boards are generated.
type Params struct {
	Mode          Mode
	Width, Height int
	Fleet         Fleet
	Symmetry      polyomino.Symmetry
	// Groups are in the order typed. Under Standard, two groups of one size
	// share their shape; otherwise their shapes differ.
	Groups []Group
	// Difficulty is empty, except perhaps in a Puzzle.
	Difficulty Difficulty
}

// Size is the board's size.
func (p Params) Size() engine.Size { return engine.Size{Width: p.Width, Height: p.Height} }

// ShipCells is the number of ship cells on a board.
func (p Params) ShipCells() int {
	total := 0
	for _, g := range p.Groups {
		total += g.Copies * g.Cells
	}
	return total
}

// Config writes the groups as "2*6,3*4".
func (p Params) Config() string {
	groups := make([]string, len(p.Groups))
	for i, g := range p.Groups {
		groups[i] = g.String()
	}
	return strings.Join(groups, ",")
}

// Presets lists the ready-made games. Each mode's default comes first.
func Presets() []Params {
	var presets []Params
	add := func(mode Mode, difficulty Difficulty, side int, groups []Group, fleets ...Fleet) {
		for _, fleet := range fleets {
			presets = append(presets, Params{mode, side, side, fleet, polyomino.All, slices.Clone(groups), difficulty})
		}
	}
	for _, mode := range []Mode{Duel, Single} {
		add(mode, "", 8, []Group{{2, 6}, {3, 4}}, Unknown, Random)
		add(mode, "", 9, []Group{{2, 4}, {3, 3}, {4, 2}}, Standard)
	}
	add(Puzzle, "", 8, []Group{{3, 9}}, Unknown, Random)
	add(Puzzle, "", 10, []Group{{2, 10}, {3, 7}}, Unknown, Random)
	add(Puzzle, "", 12, []Group{{2, 10}, {3, 7}, {4, 5}}, Unknown, Random)
	add(Puzzle, Easy, 6, []Group{{3, 4}}, Random, Unknown)
	add(Puzzle, Easy, 8, []Group{{2, 6}, {3, 4}}, Random)
	add(Puzzle, Medium, 7, []Group{{3, 5}}, Random, Unknown)
	add(Puzzle, Medium, 8, []Group{{2, 6}, {3, 4}}, Random)
	add(Puzzle, Hard, 8, []Group{{2, 6}, {3, 4}}, Random)
	add(Puzzle, Hard, 8, []Group{{3, 7}}, Unknown)
	return presets
}
