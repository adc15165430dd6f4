package game

import (
	"fmt"
	"slices"
	"strings"

	"periscope/engine"
)

// A Catalog is a list of games. The first is the default.
type Catalog []*Definition

// Names returns every game's name.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, d := range c {
		names[i] = d.Name
	}
	return names
}

// Find returns the named game, ignoring case and surrounding space. An empty name means the default game.
func (c Catalog) Find(name string) (*Definition, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, d := range c {
		if d.Name == name || name == "" {
			return d, nil
		}
	}
	return nil, Invalid("game", "is %.20q: choose from %s", name, strings.Join(c.Names(), ", "))
}

// Infer returns the first game that takes all of p, or else the default game. Generic parameters alone do
// not count.
func (c Catalog) Infer(p Params) *Definition {
	implies := func(parameter Parameter) bool { return p.Has(parameter.Name) && !parameter.Generic }
	for _, d := range c {
		if d.Takes(p) && slices.ContainsFunc(d.Parameters, implies) {
			return d
		}
	}
	return c[0]
}

// Parameters lists the parameters of all the games. A name that games share appears once, as the first has it.
func (c Catalog) Parameters() []Parameter {
	var all []Parameter
	for _, d := range c {
		for _, p := range d.Parameters {
			if _, listed := findParameter(all, p.Name); !listed {
				all = append(all, p)
			}
		}
	}
	return all
}

// Typed returns a copy of p in which each value has the Go type of its parameter's Kind. It refuses a name
// that no game has, and a value of the wrong type.
func (c Catalog) Typed(p Params) (Params, error) { return p.typed(c.Parameters()) }

// New returns a variant of the named game.
func (c Catalog) New(name string, p Params) (Variant, error) {
	d, err := c.findTaking(name, p)
	if err != nil {
		return nil, err
	}
	return d.New(p)
}

// Position reads a drawn board of the named game, and returns its variant and what has been seen.
func (c Catalog) Position(name string, p Params, board engine.Drawing) (Variant, engine.Seen, error) {
	d, err := c.findTaking(name, p)
	if err != nil {
		return nil, engine.Seen{}, err
	}
	if p, err = p.typed(d.Parameters); err != nil {
		return nil, engine.Seen{}, err
	}
	v, seen, err := d.ReadPosition(p, board)
	if err == nil && v.Rules().Size() != board.Size {
		err = Invalid("board", "is %v, and this game's is %v", board.Size, v.Rules().Size())
	}
	return v, seen, err
}

// findTaking is like Find, but refuses a parameter of another game, and says which game that is.
func (c Catalog) findTaking(name string, p Params) (*Definition, error) {
	d, err := c.Find(name)
	if err != nil || d.Takes(p) {
		return d, err
	}
	for _, parameter := range c.Parameters() {
		alone := Params{parameter.Name: nil}
		if !p.Has(parameter.Name) || d.Takes(alone) {
			continue
		}
		owner := c.Infer(p)
		if !owner.Takes(alone) {
			owner = c.Infer(alone)
		}
		return nil, Invalid(parameter.Name, `is %s's: add "game": %q, or leave it out`, owner.Title, owner.Name)
	}
	return d, nil
}

// Of returns the variant that has these rules.
func (c Catalog) Of(rules engine.Rules) (Variant, error) {
	for _, d := range c {
		if v := d.VariantOf(rules); v != nil {
			return v, nil
		}
	}
	return nil, fmt.Errorf("no game has rules of type %T", rules)
}
