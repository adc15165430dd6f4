package ai

import "periscope/engine"

// MaxRememberedFleets is the most earlier fleets that a rematch keeps.
const MaxRememberedFleets = 8

// A History is the public past of a game, and of the games that it is a rematch of.
type History struct {
	// Shots has both players' shots and queries in this game, in order.
	Shots []Shot
	// Fleets has the opponent's fleets in the earlier games, oldest first.
	Fleets []engine.Fleet
	// Person says that the opponent's seat is a person's, however that person placed the fleet. It is false for
	// a computer player, a chat assistant, a fleet that was dealt, and throughout the benchmark.
	Person bool
}

// A Shot is one shot or query and its answer.
type Shot struct {
	Player engine.Player
	Cell   engine.Cell
	Hit    bool
	// Fallback says that the player failed to move, and the cell was chosen for it.
	Fallback bool
}

// A Conversation is the last lines of a game's talk, oldest first.
type Conversation struct {
	Lines []Line
	// Reply asks for an answer to the last line. The scene then has no shot.
	Reply bool
}

// A Line is something that a player said.
type Line struct {
	Player engine.Player
	Text   string
}
