package bench

import (
	"maps"
	"strings"

	"periscope/ai/game"
	"periscope/engine/identifier"
)

// An identifierSpec is the type of Config.Identifier, which predates
// Config.Parameters. This is the only file of the package that names a game.
type identifierSpec = identifier.Spec

// params joins Config.Identifier and Config.Parameters.
func (c Config) params() game.Params {
	s := c.Identifier
	p := game.Params{"mode": s.Mode, "width": s.Width, "height": s.Height, "fleet": s.Fleet, "symmetry": s.Symmetry, "config": s.Config}
	maps.DeleteFunc(p, func(_ string, value any) bool { return value == "" || value == 0 })
	maps.Copy(p, c.Parameters)
	// A player's queries are the same with or without an opponent.
	if strings.EqualFold(strings.TrimSpace(game.Get(p, "mode", "")), string(identifier.Single)) {
		p["mode"] = string(identifier.Duel)
	}
	return p
}
