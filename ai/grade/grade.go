// Package grade scores moves against the posterior. The review of a finished game and the benchmark both
// call it, so they agree on every figure.
//
// Start at [OfShot]. [OfGuess] scores a guess, and [Total] adds up one player's shots.
//
// Luck is positive when it is good: shots saved in a game that is won by sinking, and bits gained in one
// that is won by a guess.
package grade

import (
	"math"

	"periscope/ai/game"
	"periscope/engine"
)

// A Mark is the verdict on one shot.
type Mark string

// The marks, from best to worst.
const (
	Best       Mark = "best"
	Good       Mark = "good"
	Inaccurate Mark = "inaccurate"
	Blunder    Mark = "blunder"
)

// The least regret, as a chance of a hit, that earns each mark. Marks follow regret and not skill, so that
// a choice that matters little is never a blunder.
const (
	inaccurateRegret = 0.05
	blunderRegret    = 0.2
)

// A Shot is the grade of one shot or query.
type Shot struct {
	// Before is the posterior just before the shot.
	Before game.Analysis
	Cell   engine.Cell
	Hit    bool
	Mark   Mark
	// Chance is the cell's chance of a hit, and BestChance is that of a best cell.
	Chance, BestChance float64
	// Regret is the worth given up by not choosing a best cell.
	Regret float64
	// Luck is what the result gave beyond what could be expected.
	Luck float64
}

// OfShot grades a shot at c, given the posterior before it and what the shooter had seen after it.
func OfShot(pacer game.Pacer, v game.Variant, before game.Analysis, c engine.Cell, after engine.Seen) (Shot, error) {
	chance := before.ChanceAt(c)
	shot := Shot{
		Before: before, Cell: c, Hit: after.Hits.Has(c),
		Mark: Best, Chance: chance, BestChance: chance, Regret: before.Regret(c),
	}
	// Best is empty once the board is known, and then no cell is better than another.
	if !before.Best.Empty() && !before.Best.Has(c) {
		shot.BestChance = before.ChanceAt(before.Best.Nth(0))
		shot.Mark = markFor(v, shot.Regret)
	}
	var err error
	if sinker, ok := v.(game.Sinker); ok {
		shot.Luck, err = sinker.Luck(pacer, before, c, after)
	} else if answered := !after.Open().Has(c); answered {
		shot.Luck = luckInBits(chance, shot.Hit)
	}
	return shot, err
}

func markFor(v game.Variant, regret float64) Mark {
	if _, inBits := v.(game.Deducer); inBits {
		// A chance of 0 is worth 0 bits and a chance of one half is worth 1, so a bit counts as half a chance.
		regret /= 2
	}
	switch {
	case regret < inaccurateRegret:
		return Good
	case regret < blunderRegret:
		return Inaccurate
	}
	return Blunder
}

// A Guess is the grade of a move that ends the search for a board.
type Guess struct {
	// Early reports that more than one board still fitted.
	Early bool
	// Regret is the bits that were still unknown.
	Regret float64
}

// OfGuess grades a guess, or giving up, given the posterior before it. The referee has verified move.Proved.
func OfGuess(before game.Analysis, move engine.Move) Guess {
	if move.Proved || !before.Solution.Empty() {
		return Guess{}
	}
	// An estimate of the boards left can be too low, but at least two remain.
	return Guess{Early: true, Regret: math.Log2(max(before.Layouts, 2))}
}
