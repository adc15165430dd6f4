// Package game is what the server, the benchmark and the model player know of a
// game. Each game implements it under ai/internal, and package ai registers
// them, so nothing else has to name one.
package game

import (
	"fmt"
	"slices"
	"strings"

	"periscope/engine"
)

// A Definition is one game, before its parameters are chosen.
type Definition struct {
	// Name is the game's name in requests, and Title its name in a sentence.
	Name, Title string
	Parameters  []Parameter
	// Presets are ready-made parameters, written in full.
	Presets []Preset
	// Players holds the built-in players by name, among them "solver" and "random".
	Players map[string]Strategy

	// New checks the form and the limits of parameters, and fills in defaults.
	// It does no search: see Variant.Check.
	New func(Params) (Variant, error)
	// Position reads a drawn board for analysis. The drawing gives the size.
	Position func(Params, engine.Drawing) (Variant, engine.Seen, error)
	// Of returns the variant that has these rules, or nil for another game's.
	Of func(engine.Rules) Variant
}

// A Preset is a ready-made choice of parameters. Its name may be empty.
type Preset struct {
	Name   string
	Params Params
}

var definitions []*Definition

// Register lists the games. Package ai calls it once, as it is initialised.
func Register(all ...*Definition) { definitions = all }

// All returns every game. The first is the default.
func All() []*Definition { return definitions }

// Names returns every game's name.
func Names() []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.Name
	}
	return names
}

// Find returns the game with a name as typed, or the default one for no name.
func Find(name string) (*Definition, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if i := slices.IndexFunc(definitions, func(d *Definition) bool { return d.Name == name || name == "" }); i >= 0 {
		return definitions[i], nil
	}
	return nil, Invalid("game", "is %.20q: choose from %s", name, strings.Join(Names(), ", "))
}

// New returns a game's variant for parameters as typed.
func New(name string, p Params) (Variant, error) {
	d, err := findWith(name, p)
	if err != nil {
		return nil, err
	}
	return d.New(p)
}

// Position returns the variant and what has been seen, for a drawn board.
func Position(name string, p Params, board engine.Drawing) (Variant, engine.Seen, error) {
	d, err := findWith(name, p)
	if err != nil {
		return nil, engine.Seen{}, err
	}
	v, seen, err := d.Position(p, board)
	if err == nil && v.Rules().Size() != board.Size {
		err = Invalid("board", "is %v, and this game's is %v", board.Size, v.Rules().Size())
	}
	return v, seen, err
}

// findWith is Find, and refuses a parameter of another game.
func findWith(name string, p Params) (*Definition, error) {
	d, err := Find(name)
	if err != nil {
		return nil, err
	}
	for _, parameter := range Parameters() {
		if one := (Params{parameter.Name: nil}); p.Has(parameter.Name) && !d.Takes(one) {
			owner := Infer(p)
			if !owner.Takes(one) {
				owner = Infer(one)
			}
			return nil, Invalid(parameter.Name, `is %s's: add "game": %q, or leave it out`, owner.Title, owner.Name)
		}
	}
	return d, nil
}

// Takes reports whether all of p's names are parameters of d.
func (d *Definition) Takes(p Params) bool {
	for name := range p {
		if !slices.ContainsFunc(d.Parameters, func(own Parameter) bool { return own.Name == name }) {
			return false
		}
	}
	return true
}

// Infer returns the first game that takes all of p, or else the default one.
func Infer(p Params) *Definition {
	return definitions[max(0, slices.IndexFunc(definitions, func(d *Definition) bool { return d.Takes(p) }))]
}

// Of returns the variant that has these rules.
func Of(rules engine.Rules) (Variant, error) {
	for _, d := range definitions {
		if v := d.Of(rules); v != nil {
			return v, nil
		}
	}
	return nil, fmt.Errorf("no game has rules of type %T", rules)
}

// Invalid refuses a well-formed field for its value.
func Invalid(name, format string, args ...any) error {
	return engine.Faulty(engine.InvalidParameters, []engine.Fault{{Path: name, Detail: name + " " + fmt.Sprintf(format, args...)}})
}
