package main

import (
	"encoding/json"

	"periscope/ai/game"
)

// gameFlags are the games' parameters, named as in a request.
type gameFlags struct {
	Width  int `json:"width,omitempty" group:"Identifier and Battleship" placeholder:"N" help:"Columns, up to 15 (default: the board's, or the game's)."`
	Height int `json:"height,omitempty" group:"Identifier and Battleship" placeholder:"N" help:"Rows, up to 15 (default: the board's, or the game's)."`

	Mode     string `json:"mode,omitempty" group:"Identifier" placeholder:"NAME" help:"duel (the default), single or puzzle."`
	Fleet    string `json:"fleet,omitempty" group:"Identifier" placeholder:"NAME" help:"unknown (the default), random or standard."`
	Symmetry string `json:"symmetry,omitempty" group:"Identifier" placeholder:"NAME" help:"all (the default), rotate, mirror or none."`
	Config   string `json:"config,omitempty" group:"Identifier" placeholder:"GROUPS" help:"Groups of shapes as copies*size (default: 2*6,3*4, or 3*9 in a puzzle)."`

	Ships      []int `json:"ships,omitempty" group:"Battleship" placeholder:"LENGTH" help:"The ships' lengths (default: 5,4,3,3,2)."`
	Touching   *bool `json:"touching,omitempty" group:"Battleship" negatable:"" help:"Whether ships may touch (default: true)."`
	ShootAgain bool  `json:"shoot_again,omitempty" group:"Battleship" help:"A hit earns another shot."`
}

// params returns the flags that were given.
func (f gameFlags) params() (p game.Params) {
	// The fields are plain, and each is named and typed as its parameter is.
	text, _ := json.Marshal(f)
	_ = json.Unmarshal(text, &p)
	return p
}
