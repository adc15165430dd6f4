package engine

// A Player is one of a game's two seats.
type Player uint8

// Nobody is a spectator, the winner of an undecided game, and the player to
// move in a finished one.
const (
	Nobody Player = iota
	Player1
	Player2
)

// Other returns the opposing seat.
func (p Player) Other() Player { return Player1 + Player2 - p }

// Check refuses a move by anyone but Player 1 or Player 2.
func (p Player) Check() error {
	if p != Player1 && p != Player2 {
		return Errorf(NotYourTurn, "there is no Player %d: only Players 1 and 2 move", p)
	}
	return nil
}

// A Phase is a stage of a game.
type Phase string

// The phases, in the order in which games pass through them.
const (
	Preparing   Phase = "preparing"
	PlacementP1 Phase = "placementP1"
	PlacementP2 Phase = "placementP2"
	Battle      Phase = "battle"
	Disclosure  Phase = "disclosure"
	Finished    Phase = "finished"
)

// An EndReason says how a game was decided. It is empty until then.
type EndReason string

// The ways to decide a game.
const (
	FleetDestroyed EndReason = "fleet_destroyed"
	Resignation    EndReason = "resignation"
	Timeout        EndReason = "timeout"
	Abandoned      EndReason = "abandoned"
	Identified     EndReason = "identified"
	Draw           EndReason = "draw"
	WrongGuess     EndReason = "wrong_guess"
	Inconsistent   EndReason = "inconsistent"
)

// A Verdict is the outcome of a player's guess in Identifier.
type Verdict uint8

// Unjudged is a guess at a secret board that has not been disclosed.
const (
	NoGuess Verdict = iota
	Unjudged
	Right
	Wrong
)

// Status is the part of a game that everyone may know.
type Status struct {
	Phase Phase
	// Turn is the player who moves next.
	Turn   Player
	Winner Player
	End    EndReason
	// Asking is true while the owner of a secret board has yet to answer Query.
	Asking bool
	Query  Cell
}

// A Side is one player's half of a game.
type Side struct {
	Ships CellSet
	// Fleet says which ship is which, in Submarine and Battleship.
	Fleet Fleet
	// Seen is what this player knows of the other's board.
	Seen  Seen
	Guess CellSet
	// Shots counts this player's shots or queries. A puzzle's clues do not count.
	Shots   int
	Verdict Verdict
	// Secret says that the board is on paper and Ships is unknown.
	Secret bool
	// Stopped says that this player has guessed or resigned.
	Stopped bool
	// TimedOut and Abandoned are those of this player's Resign.
	TimedOut, Abandoned bool
}

// Forfeit is the end reason of a game that this player has lost by resigning.
func (s *Side) Forfeit() EndReason {
	switch {
	case s.TimedOut:
		return Timeout
	case s.Abandoned:
		return Abandoned
	}
	return Resignation
}

// A State is a whole game, hidden ships included. It is a plain value, so a
// copy is a snapshot. Players and responses get a View instead.
type State struct {
	Status
	Sides [2]Side
}

// NewState returns a game that waits for Player 1's placement.
func NewState(size Size) State {
	side := Side{Seen: Seen{Size: size}}
	return State{Status{Phase: PlacementP1, Turn: Player1}, [2]Side{side, side}}
}

// Side returns p's half of s.
func (s *State) Side(p Player) *Side { return &s.Sides[p-Player1] }
