package ai

import (
	"periscope/ai/game"
	"periscope/ai/internal/battleship"
	"periscope/ai/internal/identifier"
	"periscope/ai/internal/submarine"
)

// This is the one list of games. The first is the default.
func init() { game.Register(submarine.Definition, identifier.Definition, battleship.Definition) }
