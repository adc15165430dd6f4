package journal

import (
	"fmt"
	"maps"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
)

// A Layout is a fleet.
type Layout struct {
	Rows []string `json:"board"`
	// Ships says which ship is which, where the rows leave that open.
	Ships []Ship `json:"placements,omitempty"`
}

// A Ship is listed as in a placement request.
type Ship struct {
	Piece string `json:"piece"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
	O     string `json:"o"`
}

// A Board is what every player seeks in one game. Its line has the form of a
// line of a boards file. Its rows give the width and height.
type Board struct {
	Layout
	// Format 1 gave these three parameters fields of their own.
	Fleet      string          `json:"fleet,omitempty"`
	Symmetry   string          `json:"symmetry,omitempty"`
	Config     string          `json:"config,omitempty"`
	Shapes     [][]string      `json:"shapes,omitempty"`
	Parameters ai.StoredParams `json:"parameters,omitempty"`
}

func (b *Board) fields() map[string]*string {
	return map[string]*string{"fleet": &b.Fleet, "symmetry": &b.Symmetry, "config": &b.Config}
}

// NewBoard returns a layout with its game's parameters.
func NewBoard(l Layout, p game.Params) Board {
	b := Board{Layout: l}
	others := maps.Clone(p)
	for name, field := range b.fields() {
		*field = game.Get(p, name, "")
	}
	maps.DeleteFunc(others, func(name string, _ any) bool {
		return b.fields()[name] != nil || name == "width" || name == "height" || name == mode
	})
	if len(others) > 0 {
		b.Parameters = ai.StoredParams(others)
	}
	return b
}

// Params returns the parameters that b gives.
func (b Board) Params() game.Params {
	p := game.Params{}
	maps.Copy(p, b.Parameters)
	for name, field := range b.fields() {
		if *field != "" {
			p[name] = *field
		}
	}
	return p
}

// NamesGame reports whether b's parameters say which game it is for.
func (b Board) NamesGame() bool { return b.Config != "" || len(b.Parameters) > 0 }

// mode is never saved, because every benchmark game is a duel.
const mode = "mode"

// Describe writes parameters as a Run holds them.
func Describe(p game.Params) map[string]string {
	words := map[string]string{}
	for name, value := range p {
		if name != mode {
			words[name] = strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ",")
		}
	}
	return words
}
