package main

import (
	"encoding/json"

	"periscope/internal/game"
)

// gameFlags are the games' parameters, named as in a request.
type gameFlags struct {
	Mode     string `json:"mode,omitempty" group:"Identifier" placeholder:"NAME" help:"duel (the default), single or puzzle."`
	Width    int    `json:"width,omitempty" group:"Identifier" placeholder:"N" help:"Columns, from 3 to 15 (default: the board's, or 8)."`
	Height   int    `json:"height,omitempty" group:"Identifier" placeholder:"N" help:"Rows, from 3 to 15 (default: the board's, or 8)."`
	Fleet    string `json:"fleet,omitempty" group:"Identifier" placeholder:"NAME" help:"unknown (the default), random or standard."`
	Symmetry string `json:"symmetry,omitempty" group:"Identifier" placeholder:"NAME" help:"all (the default), rotate, mirror or none."`
	Config   string `json:"config,omitempty" group:"Identifier" placeholder:"GROUPS" help:"Groups of shapes as copies*size (default: 2*6,3*4, or 3*9 in a puzzle)."`
}

// params returns the flags that were given.
func (f gameFlags) params() (p game.Params) {
	// The fields are plain, and each is named and typed as its parameter is.
	text, _ := json.Marshal(f)
	_ = json.Unmarshal(text, &p)
	return p
}
