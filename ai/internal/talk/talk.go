// Package talk writes the built-in players' table talk in Submarine and Battleship.
// It uses only what both players know, so it cannot give a ship away. Start at [AfterShot].
package talk

import (
	"periscope/ai/game"
	"periscope/engine"
)

// scoreEvery is the number of misses from one report of the score to the next.
const scoreEvery = 4

// AfterShot returns a remark on the opponent's shot at c, given the game just after it.
// A line is not repeated until all the lines of its kind have been used.
func AfterShot(view engine.PublicView, c engine.Cell, hit bool) game.Phrase {
	cells := view.Rules.ShipCells()
	hits, misses := view.Incoming.Hits.Len(), view.Incoming.Misses.Len()
	ownHits := view.Seen.Hits.Len()
	_, sunk := view.Incoming.Sunk.At(c)
	switch {
	case hits == cells:
		return nth(afterDefeat, misses)
	case view.Phase == engine.Finished:
		return game.Phrase{}
	case hit && hits == cells-1:
		return nth(nearDefeat, misses)
	case hit && sunk:
		return nth(afterSinking, view.Incoming.Sunk.Len()-1)
	case hit:
		return nth(afterHit, hits-1)
	case misses == 0 || misses%scoreEvery != 0:
		return nth(afterMiss, misses-misses/scoreEvery-1)
	case ownHits == cells-1:
		return nearVictory.With(view.OpponentShots)
	}
	return nth(score, misses/scoreEvery-1).With(view.OpponentShots, hits, ownHits)
}

func nth(lines []game.Phrase, n int) game.Phrase { return lines[max(n, 0)%len(lines)] }
