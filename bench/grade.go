package bench

import (
	"context"
	"math"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

// randomRegret is roughly the mean regret of a shot chosen at random.
const randomRegret = 0.4

// gradeShot grades the shot just played, from the analysis before it.
func (m *match) gradeShot(ctx context.Context, a game.Analysis, c engine.Cell, conduct journal.Conduct) (*journal.Move, error) {
	move := &journal.Move{
		X: c.X, Y: c.Y, Hit: m.duel.Hidden().Has(c), Best: a.Best.Has(c), Conduct: conduct, Heat: journal.Heat(a),
		Chance: stats.Round(a.Chance[a.Seen.Size.Index(c)]), Regret: stats.Round(a.Regret(c)),
	}
	if ship, sank := m.duel.Seen().Sunk.At(c); sank {
		move.Sunk = journal.CellsOf(ship.Cells())
	}
	sinker, ok := m.duel.Variant.(game.Sinker)
	if !ok {
		// Once one board is left, the best move is to guess.
		move.Best = move.Best && a.Solution.Empty()
		return move, nil
	}
	// The solver's estimate of luck supposes that a hit will be followed up, so for
	// a random shooter it adds noise. Two estimates are therefore weighed by the
	// regret so far. The weight does not depend on the shot's result, so the mean
	// of luck stays zero.
	regret := move.Regret
	for _, earlier := range m.saved.Moves {
		regret += earlier.Regret
	}
	weight := min(1, regret/float64(len(m.saved.Moves)+1)/randomRegret)
	luck, err := sinker.Luck(ctx, a, c, m.duel.Seen())
	move.Luck = stats.Round((1-weight)*luck + weight*randomLuck(m.duel.Hidden().Minus(a.Seen.Hits).Len(), a.Seen.Open().Len(), move))
	return move, err
}

// randomLuck rests on the r(n+1)/(r+1) random shots that it takes to find r ship
// cells among n.
func randomLuck(r, n int, move *journal.Move) float64 {
	savedByHit := float64(n) / float64(r*(r+1))
	if move.Hit {
		return -(1 - move.Chance) * savedByHit
	}
	return move.Chance * savedByHit
}

// gradeGuess takes any move but a guess as giving up.
func (m *match) gradeGuess(a game.Analysis, answer engine.Move, conduct journal.Conduct) *journal.Guess {
	guess := &journal.Guess{Conduct: conduct, Heat: journal.Heat(a)}
	forced := answer.Proved || !a.Solution.Empty()
	if !forced {
		// An estimate of the boards left can be too low, but two at least remain.
		guess.Regret = stats.Round(math.Log2(max(a.Layouts, 2)))
	}
	if answer.Kind == engine.Guess {
		guess.Rows = engine.SolutionRows(a.Seen.Size, answer.Board)
		guess.Correct, guess.Early = answer.Board == m.duel.Hidden(), !forced
	}
	return guess
}
