package journal

import "periscope/ai"

// A Position is one question of the position test, with all that grading needs.
type Position struct {
	// Source is the number of the game that it was taken from.
	Source int    `json:"source_game"`
	Kind   string `json:"kind"`
	// Board is the hidden fleet, and Shots the cells that were shot at it.
	Board
	Shots []Cell `json:"shots"`
	// Own is the player's own fleet, and Attack the cells that were shot at it.
	Own    Layout `json:"placement"`
	Attack []Cell `json:"opponent_shots"`
	// Rewards holds each open cell's skill, in reading order, as Heat does.
	Rewards []float64 `json:"rewards"`
	Heat    []byte    `json:"heat"`
}

// An Answer is one player's only try at a position.
type Answer struct {
	Key
	// Cell is the cell that was named, even if it was illegal.
	Cell  *Cell    `json:"cell,omitempty"`
	Guess []string `json:"guess,omitempty"`
	Skill float64  `json:"skill"`
	// Rejected says why the answer was not a legal move, and Mistake how it was illegal.
	Rejected ai.Reason  `json:"rejected,omitempty"`
	Mistake  ai.Mistake `json:"mistake,omitempty"`
	// Detail explains the failure of a bot or a Go player.
	Detail string `json:"detail,omitempty"`
}
