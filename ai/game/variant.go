package game

import (
	"math/rand/v2"

	"periscope/engine"
)

// A Variant is a game with its parameters fixed. It is also a Sinker or a
// Deducer, by how it is won, and a Dealer if something is drawn before play.
type Variant interface {
	Rules() engine.Rules
	// Params returns the parameters in full, but for those that are PositionOnly.
	Params() Params
	// Duel reports whether both players hide a fleet and seek the other's.
	Duel() bool
	// Check refuses a variant for which no legal board can be found.
	Check(pacer Pacer) error
	// RandomPlacement returns an engine.Place move, with no Player, drawn from
	// the prior that the solver assumes.
	RandomPlacement(pacer Pacer, rng *rand.Rand) (engine.Move, error)
	// Analyze returns the posterior, or inconsistent_board if no board fits.
	Analyze(pacer Pacer, seen engine.Seen, effort Effort) (Analysis, error)
	// Describe names the variant in a position, as the title of a heat map.
	Describe(seen engine.Seen) string
	// Cost says how long some work may take, for queueing.
	Cost(Work) Cost
}

// A Sinker is a variant that is won by hitting every ship cell. Its ships are
// listed, and a shot is worth its chance of a hit.
type Sinker interface {
	// Pieces returns each ship's size lying across, largest first.
	Pieces() []engine.Size
	// List reads a listed placement, and Split a drawn one.
	List([]engine.Placement) (engine.Fleet, error)
	Split(engine.CellSet) (engine.Fleet, error)
	// Luck is the shots that chance saved (or, below zero, added) when a shot at
	// c led from a to after. Over random placements its mean is zero for any c.
	Luck(pacer Pacer, a Analysis, c engine.Cell, after engine.Seen) (float64, error)
}

// A Deducer is a variant that is won by guessing the whole board. A query is
// worth the bits in its answer.
type Deducer interface {
	// Conclusion returns the proved Guess or the Challenge, with no Player, that
	// a complete search forces, if it forces one.
	Conclusion(pacer Pacer, seen engine.Seen) (move engine.Move, forced bool, err error)
	// CanQuery is false where a guess is the only move.
	CanQuery(seen engine.Seen) bool
	// Contradiction says why a game ended as inconsistent, and is "" for any other.
	Contradiction(engine.State) string
}

// A Dealer is a variant for which something is drawn before play. Any other
// starts from engine.NewState.
type Dealer interface {
	// Deal draws a game from a seed, or refuses with too_complex.
	Deal(pacer Pacer, seed string) (Deal, error)
	// DrawShapes returns a deal that has only its shapes.
	DrawShapes(pacer Pacer, rng *rand.Rand) (Deal, error)
	// Start checks a deal, and returns the variant that has its shapes and the
	// first state.
	Start(Deal) (Variant, engine.State, error)
	// Shapes draws the shapes that both players know, if any.
	Shapes() [][]string
}

// A Normalizer is a variant whose Params keep a choice that makes no difference
// to play, such as the order of a list.
type Normalizer interface {
	// NormalParams is equal for all the ways to write one variant.
	NormalParams() Params
}

// A Deal is all that is drawn for a game before it starts.
type Deal struct {
	Shapes [][]string
	// Hidden is the board to find, outside a duel. Clues are a puzzle's empty cells.
	Hidden, Clues engine.CellSet
	// Goal is the number of queries to aim for, if there is one.
	Goal int
}

// Work is a kind of search.
type Work uint8

// Checking is Variant.Check and Dealing is Dealer.Deal. Moving is one move,
// placement or Quick analysis, and Counting is a Thorough one.
const (
	Checking Work = iota
	Dealing
	Moving
	Counting
)

// A Cost is the order of time that a search takes.
type Cost uint8

// Instant is microseconds, Short milliseconds, and Long up to many seconds.
const (
	Instant Cost = iota
	Short
	Long
)
