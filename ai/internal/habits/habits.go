// Package habits gives the chances in Submarine or Battleship when a person has hidden the fleet.
// Start at [Expect], and then [Expectation.Weigh].
//
// # The prior
//
// A habit is a distribution of layouts. A layout's odds are a product of one factor for where each ship
// lies, and one for each two ships that touch. The prior is a mixture of the habits listed below. Each
// shot's result reweighs the mixture by Bayes' rule, and so does each fleet of an earlier game.
//
// Only [CellWeights] rests on data: the share of 56,837 people's fleets that covered each cell of the classic
// board, from cliambrown/battleship-data (MIT). The other habits, and all the priors, are assumptions.
//
// # The posterior
//
// The exact counters cannot weigh layouts, so this package approximates. A cover is a way to put ships on
// all the hits. The search (covers.go) lists the covers, and keeps a weighted sample if there are many. For each
// cover, it takes the remaining ships as independent, except for a constant factor for each pair of them.
//
// The uniform habit is approximated in the same way, and the exact chances are multiplied by the ratio of
// the two approximations. That cancels most of the error, and keeps what is certain or impossible.
package habits

import (
	"periscope/ai/game"
	"periscope/engine"
)

// A habit is one way to hide a fleet.
type habit struct {
	// prior is the share of people who are assumed to have it.
	prior float64
	region
	spacing
}

// uniform is the index of the habit that makes every layout equally likely.
const uniform = 0

var habits = [...]habit{
	uniform: {0.12, anywhere, anyDistance},
	{0.08, anywhere, apart},
	{0.02, anywhere, together},
	{0.30, peoplesCells, anyDistance},
	{0.17, peoplesCells, apart},
	{0.17, peoplesCells, wellApart},
	{0.02, onEdge, anyDistance},
	{0.03, onEdge, apart},
	{0.02, alongEdge, anyDistance},
	{0.01, offEdge, anyDistance},
	{0.02, offEdge, apart},
	{0.01, horizontal, anyDistance},
	{0.01, vertical, anyDistance},
	{0.005, corner(0), anyDistance},
	{0.005, corner(engine.FlipX), anyDistance},
	{0.005, corner(engine.FlipY), anyDistance},
	{0.005, corner(engine.FlipX | engine.FlipY), anyDistance},
}

// exception is the factor for a ship that breaks a habit. It is above zero, as people keep to no rule strictly.
const exception = 0.03

// A region says where ships tend to lie.
type region struct {
	odds func(ship engine.Ship, board engine.Size) float64
	// words completes "I expected ships ...". It is empty if the region is the whole board.
	words game.Phrase
}

var (
	anywhere     = region{odds: func(engine.Ship, engine.Size) float64 { return 1 }}
	peoplesCells = region{peoplesOdds, game.Say("towards the edge, where people often put them", "人がよく選ぶ端寄りにある")}

	onEdge = regionWhere(game.Say("on the edge", "盤の端に接している"), func(s engine.Ship, board engine.Size) bool {
		return cellsOnEdge(s, board) > 0
	})
	alongEdge = regionWhere(game.Say("along the edge", "盤の端に沿っている"), func(s engine.Ship, board engine.Size) bool {
		return cellsOnEdge(s, board) >= s.Piece().Width
	})
	offEdge = regionWhere(game.Say("away from the edge", "盤の端を避けている"), func(s engine.Ship, board engine.Size) bool {
		return cellsOnEdge(s, board) == 0
	})
	horizontal = regionWhere(game.Say("all horizontal", "すべて横向きである"), func(s engine.Ship, _ engine.Size) bool {
		return s.Size.Width >= s.Size.Height
	})
	vertical = regionWhere(game.Say("all vertical", "すべて縦向きである"), func(s engine.Ship, _ engine.Size) bool {
		return s.Size.Height >= s.Size.Width
	})
)

// regionWhere returns the region of the ships that pass a test.
func regionWhere(words game.Phrase, test func(engine.Ship, engine.Size) bool) region {
	return region{words: words, odds: func(s engine.Ship, board engine.Size) float64 {
		if test(s, board) {
			return 1
		}
		return exception
	}}
}

// corner returns the region within two thirds of each side, from the corner that flip takes to the top left.
func corner(flip engine.Transform) region {
	return regionWhere(game.Say("in one corner", "一つの隅に集まっている"), func(s engine.Ship, board engine.Size) bool {
		s = flip.Ship(s, board)
		right, bottom := s.Corner.X+s.Size.Width, s.Corner.Y+s.Size.Height
		return 3*right <= 2*board.Width+1 && 3*bottom <= 2*board.Height+1
	})
}

func cellsOnEdge(s engine.Ship, board engine.Size) int {
	innerSize := engine.Size{Width: board.Width - 2, Height: board.Height - 2}
	inner := engine.Ship{Corner: engine.Cell{X: 1, Y: 1}, Size: innerSize}
	return s.Cells().Minus(inner.Cells()).Len()
}

// peoplesOdds is the product of the weights of a ship's cells. On any board, a cell takes the mean weight of the
// classic cells that are as far from the edges. The mean keeps symmetric cells tied, so that the first shots vary.
func peoplesOdds(s engine.Ship, board engine.Size) float64 {
	const last = len(CellWeights) - 1
	odds := 1.0
	for c := range s.Cells().All() {
		x := min(c.X, board.Width-1-c.X, last/2)
		y := min(c.Y, board.Height-1-c.Y, last/2)
		sum := 0.0
		for _, i := range [...]int{min(x, y), last - min(x, y)} {
			for _, j := range [...]int{max(x, y), last - max(x, y)} {
				sum += CellWeights[i][j] + CellWeights[j][i]
			}
		}
		odds *= sum / 8
	}
	return odds
}

// A spacing has the factor for two ships that are side by side, and for two that meet only at a corner.
type spacing struct {
	side, corner float64
	// words completes "I expected ships ...". It is empty if distance does not matter.
	words game.Phrase
}

var (
	anyDistance = spacing{side: 1, corner: 1}
	apart       = spacing{exception, 1, wordsForApart}
	wellApart   = spacing{exception, 0.15, wordsForApart}
	together    = spacing{6, 1, game.Say("next to each other", "互いに接している")}

	wordsForApart = game.Say("apart from each other", "互いに離れている")
)

// words completes "I expected ships ...".
func (h habit) words() game.Phrase {
	switch none := (game.Phrase{}); {
	case h.spacing.words == none:
		return h.region.words
	case h.region.words == none:
		return h.spacing.words
	}
	return game.Say("%s and %s", "%s、そして%s").With(h.spacing.words, h.region.words)
}
