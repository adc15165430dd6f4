package engine

// Rules are one game with its parameters fixed. They hold no game state, so one
// value serves any number of games and goroutines.
type Rules interface {
	// Game is the game's name, such as "submarine".
	Game() string
	Size() Size
	// ShipCells is the number of ship cells on a legal board.
	ShipCells() int
	// CheckBoard returns an error with every fault if ships is not a legal board.
	CheckBoard(ships CellSet) error
	// Apply returns the state after a move, or an *Error if it is illegal.
	Apply(s State, m Move) (State, error)
	// TextState writes a view in the format that language models are given.
	TextState(v View) string
}

// A MoveKind says what a player does.
type MoveKind uint8

// Submarine and Battleship use Place, Shoot and Resign. Identifier uses all the kinds.
const (
	Place MoveKind = iota + 1
	Shoot
	Resign
	// PlaceSecret keeps the board on paper; its owner answers each query.
	PlaceSecret
	// Answer says whether a query hit a secret board.
	Answer
	// Disclose shows a secret board.
	Disclose
	// Guess names the opponent's whole board.
	Guess
	// Challenge claims that no legal board fits the opponent's answers.
	// The caller must have proved that by an exhaustive search.
	Challenge
)

// A Basis is what a built-in player knew of its opponent, beyond this game's results, that decided a shot.
type Basis string

// FromMemory is a fleet of an earlier game, and FromHabit is how people, or this person, tend to hide.
const (
	FromMemory Basis = "memory"
	FromHabit  Basis = "habit"
)

// A Move is one action by one player. Kind determines which other fields are used.
type Move struct {
	Kind   MoveKind
	Player Player
	// Hit is the content of an Answer.
	Hit bool
	// Proved marks a Guess that an exhaustive search found to be the only board
	// that fits, so a secret board need not be disclosed to judge it.
	Proved bool
	// TimedOut marks a Resign caused by running out of time. It ends the game as Timeout.
	TimedOut bool
	// Abandoned marks a Resign made for a player who has left. It ends the game as Abandoned.
	Abandoned bool
	// Cell is the target of Shoot.
	Cell Cell
	// Basis labels a Shoot, and is usually empty. The rules ignore it.
	Basis Basis
	// Board holds the ship cells of Place, Disclose and Guess.
	Board CellSet
	// Fleet says which ship is which in Place. Without it, Board is split into ships.
	Fleet Fleet
}
