// Package finding tests a player's answers for habits that explain bad play, such as
// swapping x and y. Start at [Habits]. [Confidence] tests stated chances, and
// [Knowledge] tests for play that is too good to be honest.
package finding

// A Finding is a habit that is statistically significant. Its Detail stands alone: it names the
// habit, gives the evidence, and says what a good player would get.
type Finding struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

// The codes of findings.
const (
	SwapsXY          = "swaps_x_y"
	CountsFromOne    = "counts_from_one"
	ReadsOwnBoard    = "reads_own_board"
	RepeatsCells     = "repeats_cells"
	IgnoresHits      = "ignores_hits"
	FavouriteCell    = "favourite_cell"
	KnowsTheBoards   = "knows_the_boards"
	Overconfident    = "overconfident"
	Hedges           = "hedges"
	IgnoresCertainty = "ignores_certainty"
)

// habitAlpha is the significance level: the chance that one test reports a habit that is not there.
const habitAlpha = 0.001
