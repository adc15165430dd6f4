// Package game is what shared code knows of a game. Each game implements it under ai/internal, and ai.Games
// lists them, so the server, the benchmark and the model player never have to name one.
//
// Start at [Definition], in which a game describes its parameters, presets and players. Fixing the parameters
// gives a [Variant], which has the rules and computes the posterior, an [Analysis].
package game

import (
	"fmt"
	"slices"

	"periscope/engine"
)

// A Definition describes one game. Flags, MCP's schema, the reading of requests and the list of opponents
// are all derived from it.
type Definition struct {
	// Name is the game's name in requests, and Title is its name in a sentence.
	Name, Title string
	Parameters  []Parameter
	Presets     []Preset
	// Players lists the built-in players. It must include Solver.
	Players []Player

	// NewVariant checks the limits of well-typed parameters, and fills in defaults. Callers use New.
	NewVariant func(Params) (Variant, error)
	// ReadPosition is NewVariant for a drawn board, which gives the size. Callers use Catalog.Position.
	ReadPosition func(Params, engine.Drawing) (Variant, engine.Seen, error)
	// VariantOf returns the variant that has these rules, or nil if they are another game's.
	VariantOf func(engine.Rules) Variant
}

// A Preset is a ready-made choice of every parameter. Its name may be empty.
type Preset struct {
	Name   string
	Params Params
}

// Solver names the player that every game has. It is the default opponent and the benchmark's reference, and
// it moves for a player that fails.
const Solver = "solver"

// A Player is a built-in player of one game.
type Player struct {
	Name string
	// Description is shown in the list of opponents. If several games have a player of this name, only the
	// first of them in the catalog describes it.
	Description string
	Strategy    Strategy
}

// Strategy returns the built-in player with this name, or nil.
func (d *Definition) Strategy(name string) Strategy {
	for _, p := range d.Players {
		if p.Name == name {
			return p.Strategy
		}
	}
	return nil
}

// Parameter looks up one of the game's parameters.
func (d *Definition) Parameter(name string) (Parameter, bool) {
	return findParameter(d.Parameters, name)
}

func findParameter(all []Parameter, name string) (Parameter, bool) {
	i := slices.IndexFunc(all, func(p Parameter) bool { return p.Name == name })
	if i < 0 {
		return Parameter{}, false
	}
	return all[i], true
}

// Takes reports whether every name in p is a parameter of the game.
func (d *Definition) Takes(p Params) bool {
	for name := range p {
		if _, found := d.Parameter(name); !found {
			return false
		}
	}
	return true
}

// New returns the variant with these parameters. It does not search for a legal board: see Variant.Check.
func (d *Definition) New(p Params) (Variant, error) {
	p, err := p.typed(d.Parameters)
	if err != nil {
		return nil, err
	}
	return d.NewVariant(p)
}

// Invalid returns the error for a field whose value is not allowed. The message begins with the field's name.
func Invalid(name, format string, args ...any) error {
	detail := name + " " + fmt.Sprintf(format, args...)
	return engine.Faulty(engine.InvalidParameters, []engine.Fault{{Path: name, Detail: detail}})
}
