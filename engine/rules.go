package engine

// Rules are one game with its parameters fixed. They hold no play, so one
// value serves any number of games and goroutines.
type Rules interface {
	// Game is the game's name, such as "submarine".
	Game() string
	Size() Size
	// ShipCells is the number of ship cells on a legal board.
	ShipCells() int
	// CheckBoard refuses a board that no legal placement gives, with every fault.
	CheckBoard(ships CellSet) error
	// Apply returns the state after a move, or an *Error if it is illegal.
	Apply(s State, m Move) (State, error)
	// TextState writes a view in the format that language models are given.
	TextState(v View) string
}

// A MoveKind says what a player does.
type MoveKind uint8

// Submarine and Battleship know Place, Shoot and Resign. Identifier knows them all.
const (
	Place MoveKind = iota + 1
	Shoot
	Resign
	// PlaceSecret keeps the board on paper; its owner answers each query.
	PlaceSecret
	Answer
	Disclose
	Guess
	// Challenge records a complete search's finding that no board fits the
	// answers that the mover was given.
	Challenge
)

// A Move is one act of one player. Its kind says which other fields count.
type Move struct {
	Kind   MoveKind
	Player Player
	// Hit is an Answer.
	Hit bool
	// Proved marks a Guess that a complete search found to be the only board
	// that fits, so a secret board need not be disclosed to judge it.
	Proved bool
	// TimedOut marks a Resign that the clock made. It ends a game as Timeout.
	TimedOut bool
	// Cell is the target of Shoot.
	Cell Cell
	// Board is what Place, Disclose and Guess show.
	Board CellSet
	// Fleet says which ship is which in Place. Without it, Board is split into ships.
	Fleet Fleet
}
