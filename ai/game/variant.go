package game

import (
	"math/rand/v2"

	"periscope/engine"
)

// A Variant is a game with its parameters fixed. Depending on how it is won, it is
// also a Sinker or a Deducer. It is a Dealer too if something is drawn at random before play.
type Variant interface {
	Rules() engine.Rules
	// Params returns every parameter that has a value, except those that are PositionOnly. A Sinker leaves out the
	// mode of a duel: stored games and benchmark runs identify a duel by its parameters without one.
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
	// Cost tells the scheduler how long a kind of search may take.
	Cost(Work) Cost
}

// A Sinker is a variant that is won by hitting every ship cell. Its ships are
// listed, and a shot is worth its chance of a hit.
type Sinker interface {
	// Pieces returns each ship's size lying across, largest first.
	Pieces() []engine.Size
	// List returns the fleet for a list of ships.
	List([]engine.Placement) (engine.Fleet, error)
	// Split returns the fleet that covers these cells.
	Split(engine.CellSet) (engine.Fleet, error)
	// Luck is the shots that chance saved (or, below zero, added) when a shot at
	// c led from a to after. Over random placements its mean is zero for any c.
	Luck(pacer Pacer, a Analysis, c engine.Cell, after engine.Seen) (float64, error)
	// Outlook values a position that Analyze accepts.
	Outlook(pacer Pacer, seen engine.Seen) (Outlook, error)
}

// A Deducer is a variant that is won by guessing the whole board. A query is
// worth the bits in its answer.
type Deducer interface {
	// Conclusion returns a proved Guess if exactly one board fits, and a Challenge
	// if none does. The move has no Player. Otherwise forced is false.
	Conclusion(pacer Pacer, seen engine.Seen) (move engine.Move, forced bool, err error)
	// CanQuery reports whether a query is allowed. If not, the only move is a guess.
	CanQuery(seen engine.Seen) bool
	// Contradiction says why a game ended as inconsistent, and is "" for any other.
	Contradiction(engine.State) string
}

// A Counter is a variant whose Analyze may take a sample, and may weigh some boards above others.
type Counter interface {
	// Count returns the posterior in which every board that fits is equally likely. If the boards are too
	// many to visit, the analysis is empty and not Exact.
	Count(pacer Pacer, seen engine.Seen) (Analysis, error)
	// Placements lists, for each ship, the sets of cells that it could cover.
	Placements(pacer Pacer, seen engine.Seen) [][]engine.CellSet
}

// A Dealer is a variant for which shapes or a board are drawn at random before play.
// Any other variant starts from engine.NewState.
type Dealer interface {
	// Deal draws a game from a seed. It returns too_complex if that takes too long.
	Deal(pacer Pacer, seed string) (Deal, error)
	// DrawShapes returns a deal that has only its shapes.
	DrawShapes(pacer Pacer, rng *rand.Rand) (Deal, error)
	// Start checks a deal, and returns the variant that has its shapes and the
	// first state.
	Start(Deal) (Variant, engine.State, error)
	// Shapes returns the rows of each shape that both players know, if any.
	Shapes() [][]string
}

// A Normalizer is a variant whose Params can be written in several ways that
// play alike, such as a list in any order.
type Normalizer interface {
	// NormalParams returns the same Params for all those ways.
	NormalParams() Params
}

// A Deal is everything that is drawn at random for a game before it starts.
type Deal struct {
	Shapes [][]string
	// Hidden is the board to find, outside a duel. Clues are a puzzle's empty cells.
	Hidden, Clues engine.CellSet
	// Fleet says which ship is which in Hidden, for a Sinker.
	Fleet engine.Fleet
	// Goal is the number of queries to aim for, if there is one.
	Goal int
}

// Work is a kind of search.
type Work uint8

// The kinds of search.
const (
	Checking Work = iota // Variant.Check
	Dealing              // Dealer.Deal
	Moving               // a move, a placement, a hint or a Quick analysis
	Counting             // a Thorough analysis
)

// A Cost is roughly how long a search takes.
type Cost uint8

// Instant is microseconds, Short milliseconds, and Long up to many seconds.
const (
	Instant Cost = iota
	Short
	Long
)
