// Package ai is how a computer player joins a game. It has the [Player] interface, the [Roster] of players on
// offer, the built-in players ([Builtins]) and the list of games ([Games]).
//
// To write a player, start at [Player] and its example. Below this package, game describes a game, referee
// asks a player for a move and checks it, and grade scores the move.
package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/engine"
)

// A Player gets a view, never the game, so the solver and a language model
// compete on the same facts and neither can see a hidden ship. Any replica may
// take any turn, so it must not rely on earlier calls. It is safe for concurrent use.
type Player interface {
	// Place returns an engine.Place move with a legal board.
	Place(ctx context.Context, turn Turn) (Decision, error)
	// Move returns a legal engine.Shoot move, or in Identifier a Guess or a
	// Challenge.
	Move(ctx context.Context, turn Turn) (Decision, error)
	// Talk answers the other player's shot or message. An empty line is silence.
	Talk(ctx context.Context, scene Scene) (string, error)
	// Explain gives the reason for the player's own shot.
	Explain(ctx context.Context, scene Scene) (string, error)
}

// Silent is embedded by a Player that neither talks nor explains.
type Silent struct{}

// Talk says nothing.
func (Silent) Talk(context.Context, Scene) (string, error) { return "", nil }

// Explain says nothing.
func (Silent) Explain(context.Context, Scene) (string, error) { return "", nil }

// A Concluder also acts out of turn, as soon as only one board fits or none does.
type Concluder interface {
	// Conclude returns a Guess or a Challenge, if the view forces one.
	Conclude(ctx context.Context, turn Turn) (decision Decision, forced bool, err error)
}

// An Estimator can take the benchmark's test of chances.
type Estimator interface {
	// Estimate returns the chance, from 0 to 1, that each of the question's cells holds a ship.
	Estimate(ctx context.Context, question Question) ([]float64, error)
}

// A Question asks about some open cells of the board that the player seeks.
type Question struct {
	Turn
	Cells []engine.Cell
}

// A Locale is a language for prompts, talk and explanations.
type Locale string

// The languages that players speak.
const (
	English  Locale = "en"
	Japanese Locale = "ja"
)

// Setting is what a player is given in addition to the position.
type Setting struct {
	Locale Locale
	// Rand is the player's only source of randomness.
	Rand *rand.Rand
	// Meter, if set, admits and records each model call.
	Meter Meter
	// Analyzer, if set, computes the posteriors that a player asks Analyze for.
	Analyzer Analyzer
	// Pacer, if set, paces a built-in player's search.
	Pacer game.Pacer
	// GameID names the game. Client names whom it is played for, so that a
	// player with little capacity can serve clients in turn. Either may be empty.
	GameID, Client string
	// History is what came before the position. It may be nil.
	History *History
}

// A Turn asks for a placement or a move.
type Turn struct {
	View engine.View
	Setting
}

// A Scene asks for words about one shot. It holds none of the speaker's ships,
// so the words cannot give one away.
type Scene struct {
	// View is the game just after the shot for Talk, and just before for Explain.
	View engine.PublicView
	Cell engine.Cell
	Hit  bool
	// Source says who chose the shot to explain: a player's name or kind, or "fallback".
	Source string
	// Conversation is what has been said lately, for Talk. It may be nil.
	Conversation *Conversation
	Setting
}

// A Decision is a player's answer to a Turn.
type Decision struct {
	Move engine.Move
}
