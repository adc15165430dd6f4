// Package grade scores moves against the posterior. The review of a finished game and the benchmark both
// call it, so they agree on every figure.
//
// Start at [OfGame], which reviews a whole game. [OfChoice] and [OfShot] score one shot, and [OfGuess] a guess.
//
// A game that is won by sinking is graded in shots, against best known play. One that is won by a guess is
// graded in bits, against the query that tells most. Luck is positive when it is good.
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

// limits holds the least loss that earns each mark below Best.
type limits struct{ good, inaccurate, blunder float64 }

var (
	// A cost is known to about 0.1 shots, so a shot is called inaccurate only well beyond that.
	inShots = limits{good: 0.02, inaccurate: 0.25, blunder: 0.6}
	inBits  = limits{good: 1e-12, inaccurate: 0.1, blunder: 0.4}
)

func (l limits) mark(loss float64) Mark {
	switch {
	case loss < l.good:
		return Best
	case loss < l.inaccurate:
		return Good
	case loss < l.blunder:
		return Inaccurate
	}
	return Blunder
}

// A Shot is the grade of one shot or query.
type Shot struct {
	// Before is the posterior just before the shot.
	Before game.Analysis
	Cell   engine.Cell
	Hit    bool
	Mark   Mark
	// Recommended holds the cells that best known play would choose.
	Recommended engine.CellSet
	// Chance is the cell's chance of a hit, and BestChance is that of a cell with the highest worth.
	Chance, BestChance float64
	// Regret is the worth given up by not choosing such a cell.
	Regret float64
	// Luck is what the result gave beyond what could be expected.
	Luck float64

	// InShots reports that the game is won by sinking. The fields below are set only then.
	InShots bool
	// Cost is the shots that the choice lost, on average, against best known play.
	Cost float64
	// Reason says why. It is empty if the mark is Best.
	Reason Reason
	// Foresight is the shots saved by a foreseen move, which has no cost or luck. Only OfGame sets it.
	Foresight float64
	// WinChance is the shooter's chance to win a duel, after the shot. Only OfGame sets it.
	WinChance *float64

	// atRisk is what a cell chosen at random would lose.
	atRisk float64
}

// OfChoice grades the choice of an open cell, whatever its result.
func OfChoice(pacer game.Pacer, v game.Variant, before game.Analysis, c engine.Cell) (Shot, error) {
	sinker, sinks := v.(game.Sinker)
	if !sinks {
		shot := againstPosterior(before, c)
		shot.Mark = inBits.mark(shot.Regret)
		return shot, nil
	}
	outlook, err := sinker.Outlook(pacer, before.Seen)
	if err != nil {
		return Shot{}, err
	}
	return ofSinkingChoice(before, outlook, c), nil
}

func againstPosterior(before game.Analysis, c engine.Cell) Shot {
	chance := before.ChanceAt(c)
	shot := Shot{
		Before: before, Cell: c, Recommended: before.Best,
		Chance: chance, BestChance: chance, Regret: before.Regret(c),
	}
	// Best is empty once the board is known, and then no cell is better than another.
	if !before.Best.Empty() && !before.Best.Has(c) {
		shot.BestChance = before.ChanceAt(before.Best.Nth(0))
	}
	return shot
}

func ofSinkingChoice(before game.Analysis, outlook game.Outlook, c engine.Cell) Shot {
	shot := againstPosterior(before, c)
	shot.InShots = true
	shot.Recommended = outlook.Best
	shot.Cost = outlook.Cost(c)
	shot.Mark = inShots.mark(shot.Cost)
	if shot.Mark != Best && !outlook.Best.Empty() {
		shot.Reason = reasonFor(before, outlook, c, outlook.Best.Nth(0))
	}
	return shot
}

// OfShot grades a shot at c, given the posterior before it and what the shooter had seen after it. Its luck
// has a mean of exactly zero, as the benchmark needs. That takes a count for each result that the shot could
// have had, so OfGame works out the luck of sinking from the game's own positions instead.
func OfShot(pacer game.Pacer, v game.Variant, before game.Analysis, c engine.Cell, after engine.Seen) (Shot, error) {
	shot, err := OfChoice(pacer, v, before, c)
	if err != nil {
		return Shot{}, err
	}
	shot.Hit = after.Hits.Has(c)
	if sinker, ok := v.(game.Sinker); ok {
		shot.Luck, err = sinker.Luck(pacer, before, c, after)
	} else if answered := !after.Open().Has(c); answered {
		shot.Luck = luckInBits(shot.Chance, shot.Hit)
	}
	return shot, err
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
