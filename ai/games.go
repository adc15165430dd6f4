package ai

import (
	"encoding/json"

	"periscope/ai/game"
	"periscope/ai/internal/battleship"
	"periscope/ai/internal/identifier"
	"periscope/ai/internal/submarine"
)

var games = game.Catalog{submarine.Definition, identifier.Definition, battleship.Definition}

// Games lists every game. The first is the default. The caller must not change the list.
func Games() game.Catalog { return games }

// StoredParams is game.Params as a field of a stored game or run. Decoding it restores each value's Go type.
type StoredParams game.Params

// UnmarshalJSON refuses an unknown parameter, and a value of the wrong type.
func (s *StoredParams) UnmarshalJSON(data []byte) error {
	var decoded game.Params
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	typed, err := games.Typed(decoded)
	*s = StoredParams(typed)
	return err
}
