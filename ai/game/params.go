package game

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Parameter is one setting of a game, named as in a request. Games that share
// a name share its kind.
type Parameter struct {
	Name string
	Kind Kind
	// PositionOnly marks one that describes a position, and cannot start a game.
	PositionOnly bool
}

// A Kind is a parameter's type.
type Kind uint8

// The kinds, and the Go types that Params holds them as.
const (
	Text     Kind = iota // string
	Integer              // int
	Flag                 // bool
	Integers             // []int
	Drawings             // [][]string
)

// Parameters lists the parameters of all games, each name once.
func Parameters() []Parameter {
	var all []Parameter
	for _, d := range definitions {
		for _, p := range d.Parameters {
			if !slices.Contains(all, p) {
				all = append(all, p)
			}
		}
	}
	return all
}

// Params holds parameters by name. One that is absent takes its default.
type Params map[string]any

// Has reports whether a parameter was given.
func (p Params) Has(name string) bool {
	_, given := p[name]
	return given
}

// Get returns a parameter, or otherwise if it is absent.
func Get[T any](p Params, name string, otherwise T) T {
	if value, given := p[name].(T); given {
		return value
	}
	return otherwise
}

// UnmarshalJSON reads an object, and gives each parameter its kind's Go type.
func (p *Params) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	known := Parameters()
	*p = make(Params, len(fields))
	for name, raw := range fields {
		i := slices.IndexFunc(known, func(k Parameter) bool { return k.Name == name })
		if i < 0 {
			return fmt.Errorf("no game has a parameter %.40q", name)
		}
		var err error
		if (*p)[name], err = decoders[known[i].Kind](raw); err != nil {
			return fmt.Errorf("parameter %s has the wrong type", name)
		}
	}
	return nil
}

var decoders = [...]func([]byte) (any, error){
	Text: decode[string], Integer: decode[int], Flag: decode[bool], Integers: decode[[]int], Drawings: decode[[][]string],
}

func decode[T any](raw []byte) (any, error) {
	var value T
	err := json.Unmarshal(raw, &value)
	return value, err
}
