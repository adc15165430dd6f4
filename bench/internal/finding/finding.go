// Package finding tests a player's answers for habits that explain bad play.
package finding

// A Finding is a habit that a test has found beyond noise.
type Finding struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

// The codes of findings.
const (
	SwapsXY        = "swaps_x_y"
	CountsFromOne  = "counts_from_one"
	ReadsOwnBoard  = "reads_own_board"
	RepeatsCells   = "repeats_cells"
	IgnoresHits    = "ignores_hits"
	FavouriteCell  = "favourite_cell"
	KnowsTheBoards = "knows_the_boards"
)

// falseAlarm is the chance that one test reports a habit that is not there.
const falseAlarm = 0.001
