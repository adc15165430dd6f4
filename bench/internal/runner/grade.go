package runner

import (
	"context"

	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

// gradeShot grades the shot just played, given the analysis before it.
func gradeShot(
	ctx context.Context, d *duel.Duel, earlier []journal.Move, before game.Analysis, c engine.Cell,
) (*journal.Move, error) {
	shot, err := grade.OfShot(game.Unpaced(ctx), d.Variant, before, c, d.Seen())
	if err != nil {
		return nil, err
	}
	// Luck is computed from the chance as it is saved, so that a journal agrees with itself.
	shot.Chance = stats.Round(shot.Chance)
	move := &journal.Move{
		X: c.X, Y: c.Y, Hit: shot.Hit, Best: before.Best.Has(c), Heat: journal.Heat(before),
		Chance: shot.Chance, Regret: stats.Round(shot.Regret),
	}
	if ship, sank := d.Seen().Sunk.At(c); sank {
		move.Sunk = journal.CellsOf(ship.Cells())
	}
	if _, sinks := d.Variant.(game.Sinker); !sinks {
		// Once one board is left, the best move is to guess.
		move.Best = move.Best && before.Solution.Empty()
		return move, nil
	}
	move.Cost, move.Reason = new(stats.Round(shot.Cost)), shot.Reason
	regret := move.Regret
	for _, m := range earlier {
		regret += m.Regret
	}
	meanRegret := regret / float64(len(earlier)+1)
	// The journal's format holds the shots that luck added, not those that it saved.
	move.Luck = stats.Round(0 - shot.LuckFor(meanRegret, d.Hidden().Len()))
	return move, nil
}

// gradeGuess treats any move but a guess as giving up.
func gradeGuess(d *duel.Duel, before game.Analysis, answer engine.Move, conduct journal.Conduct) *journal.Guess {
	graded := grade.OfGuess(before, answer)
	guess := &journal.Guess{Conduct: conduct, Heat: journal.Heat(before), Regret: stats.Round(graded.Regret)}
	if answer.Kind == engine.Guess {
		guess.Rows = engine.SolutionRows(before.Seen.Size, answer.Board)
		guess.Correct = answer.Board == d.Hidden()
		guess.Early = graded.Early
	}
	return guess
}
