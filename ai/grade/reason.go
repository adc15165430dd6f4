package grade

import (
	"periscope/ai/game"
	"periscope/engine"
)

// A Reason says what was wrong with a shot, from the position alone.
type Reason string

// The reasons. A shot gets the first that applies.
const (
	// NoShipFits: no ship afloat can cover the cell.
	NoShipFits Reason = "no_ship_fits"
	// OffLine: the shot was beside a line of hits, and the best one extends that line.
	OffLine Reason = "off_line"
	// UnfinishedHit: the best shot was beside a hit, and this one was not.
	UnfinishedHit Reason = "unfinished_hit"
	// SpentHit: the shot was beside a hit whose ship was sunk, or probably complete.
	SpentHit Reason = "spent_hit"
	// OffPattern: the shot left the search pattern that the earlier ones had set up.
	OffPattern Reason = "off_pattern"
	// LessLikely: fewer layouts put a ship there.
	LessLikely Reason = "less_likely"
	// RulesOutLess: a hit was about as likely, but a miss leaves more to search.
	RulesOutLess Reason = "rules_out_less"
)

var directions = [...]engine.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// reasonFor compares a shot at c with the best one.
func reasonFor(before game.Analysis, outlook game.Outlook, c, best engine.Cell) Reason {
	hits := before.Seen.Hits
	afloat := hits.Minus(before.Seen.Sunk.Cells())
	share := before.ChanceAt(c) / before.ChanceAt(best)
	switch {
	case share == 0:
		return NoShipFits
	case extendsLine(afloat, best, 2) && besideLine(afloat, c) && !extendsLine(afloat, c, 2):
		return OffLine
	case beside(afloat, best) && !beside(afloat, c):
		return UnfinishedHit
	case share < 0.9 && beside(hits, c) && !beside(hits, best):
		return SpentHit
	case share > 0.6 && outlook.OffPattern.Has(c):
		return OffPattern
	case share < 0.9:
		return LessLikely
	}
	return RulesOutLess
}

func step(c, direction engine.Cell) engine.Cell {
	return engine.Cell{X: c.X + direction.X, Y: c.Y + direction.Y}
}

func beside(hits engine.CellSet, c engine.Cell) bool { return extendsLine(hits, c, 1) }

// extendsLine reports whether at least length hits lie in a straight line that starts next to c.
func extendsLine(hits engine.CellSet, c engine.Cell, length int) bool {
	for _, direction := range directions {
		run := 0
		for next := step(c, direction); hits.Has(next); next = step(next, direction) {
			run++
		}
		if run >= length {
			return true
		}
	}
	return false
}

// besideLine reports whether c is next to a hit that is itself next to another.
func besideLine(hits engine.CellSet, c engine.Cell) bool {
	for _, direction := range directions {
		if next := step(c, direction); hits.Has(next) && beside(hits, next) {
			return true
		}
	}
	return false
}
