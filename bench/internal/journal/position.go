package journal

import (
	"math"

	"periscope/ai"
	"periscope/bench/internal/stats"
)

// A Position is one question of the position test, with all that grading needs.
type Position struct {
	// Source is the number of the game that it was taken from, or its id in an export.
	Source int    `json:"source_game"`
	Kind   string `json:"kind"`
	// Board is the hidden fleet, and Shots the cells that were shot at it.
	Board
	Shots []Cell `json:"shots"`
	// Own is the player's own fleet, and Attack the cells that were shot at it.
	Own    Layout `json:"placement"`
	Attack []Cell `json:"opponent_shots"`
	// Rewards holds each open cell's skill, in reading order, as Heat does.
	Rewards []float64 `json:"rewards,omitempty"`
	Heat    []byte    `json:"heat"`
	// Layouts is 0 in a run of an earlier release.
	Layouts float64 `json:"layouts,omitempty"`
	// Cells and their exact Chances take the place of Rewards in the test of chances.
	Cells   []Cell    `json:"cells,omitempty"`
	Chances []float64 `json:"chances,omitempty"`
	// Shown is set in a position that was read from an export, which holds neither fleet.
	// Board then shows no ships, unless only one board fits.
	Shown *Shown `json:"shown,omitempty"`
}

// Shown is a position as the player saw it.
type Shown struct {
	Board  []string `json:"board"`
	Own    []string `json:"own_board,omitempty"`
	Afloat []int    `json:"afloat,omitempty"`
}

// WorstError is the error of an answer that is not legal. A legal one has less,
// because most of the exact chances lie between 0 and 1.
const WorstError = 1

// ErrorOf is the mean absolute gap between some chances and the exact ones.
func (p *Position) ErrorOf(chances []float64) float64 {
	if len(chances) != len(p.Chances) {
		return WorstError
	}
	sum := 0.0
	for i, exact := range p.Chances {
		sum += math.Abs(chances[i] - exact)
	}
	return stats.Round(sum / float64(len(chances)))
}

// An Answer is one player's only try at a position.
type Answer struct {
	Key
	// Cell is the cell that was named, even if it was illegal.
	Cell  *Cell    `json:"cell,omitempty"`
	Guess []string `json:"guess,omitempty"`
	Skill float64  `json:"skill,omitempty"`
	// Chances and Error take the place of the fields above in the test of chances.
	Chances []float64 `json:"chances,omitempty"`
	Error   float64   `json:"error,omitempty"`
	// Rejected says why the answer was not a legal move, and Mistake how it was illegal.
	Rejected ai.Reason  `json:"rejected,omitempty"`
	Mistake  ai.Mistake `json:"mistake,omitempty"`
	// Detail explains the failure of a bot or a Go player.
	Detail string `json:"detail,omitempty"`
}
