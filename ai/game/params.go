package game

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"periscope/engine"
)

// A Parameter is one setting of a game. Games that share a name must share its Kind and Help.
type Parameter struct {
	// Name is the field in a request. The flag has dashes for its underscores.
	Name string
	Kind Kind
	// Help is a sentence or two, for people and for models.
	Help string
	// Placeholder stands for the value in a command's help, as in --config=GROUPS.
	Placeholder string
	// Default has the Go type of Kind. It is nil if there is no default.
	Default any
	// Choices lists the values of a Text, if they are few.
	Choices []string
	// Min and Max bound an Integer, or each of Integers. The game's rules enforce them.
	Min, Max int
	// PositionOnly marks a parameter that describes a position to analyse, and cannot start a game.
	PositionOnly bool
	// Generic marks a parameter that does not imply this game when it is given alone.
	Generic bool
	// Implies holds what the command line assumes of other parameters when this one is given.
	Implies Params
}

// Width returns the parameter for a board's columns.
func Width(usual, least int) Parameter { return side("width", "Columns", usual, least) }

// Height returns the parameter for a board's rows.
func Height(usual, least int) Parameter { return side("height", "Rows", usual, least) }

func side(name, what string, usual, least int) Parameter {
	return Parameter{
		Name: name, Kind: Integer, Default: usual, Min: least, Max: engine.MaxSide,
		Help: what + ", unless a drawn board gives them.", Placeholder: "N",
	}
}

// Limits writes a number's range, as in "3 to 15". It returns "" if there is none.
func (p Parameter) Limits() string {
	if p.Max == 0 {
		return ""
	}
	return fmt.Sprintf("%d to %d", p.Min, p.Max)
}

// A Kind is a parameter's type.
type Kind uint8

// The kinds, and the Go types that Params holds them as.
const (
	Text     Kind = iota // string
	Integer              // int
	Flag                 // bool
	Integers             // []int
	Drawings             // [][]string: shapes, each a list of rows
)

// Type returns the Go type that Params holds the kind as.
func (k Kind) Type() reflect.Type {
	zeros := [...]any{Text: "", Integer: 0, Flag: false, Integers: []int{}, Drawings: [][]string{}}
	return reflect.TypeOf(zeros[k])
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

// typed returns a copy of p in which each value has the Go type of its parameter's kind.
func (p Params) typed(known []Parameter) (Params, error) {
	typed := maps.Clone(p)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		parameter, found := findParameter(known, name)
		if !found {
			return nil, fmt.Errorf("there is no parameter %.40q", name)
		}
		value, ok := convert(reflect.ValueOf(p[name]), parameter.Kind.Type())
		if !ok {
			return nil, fmt.Errorf("parameter %s has the wrong type", name)
		}
		typed[name] = value.Interface()
	}
	return typed, nil
}

// convert converts a value without loss. It accepts what decoding JSON gives: float64 for int, []any for a list.
func convert(value reflect.Value, to reflect.Type) (converted reflect.Value, ok bool) {
	if value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	switch {
	case value.Kind() == reflect.Slice && to.Kind() == reflect.Slice:
		list := reflect.MakeSlice(to, value.Len(), value.Len())
		for i := range value.Len() {
			item, ok := convert(value.Index(i), to.Elem())
			if !ok {
				return list, false
			}
			list.Index(i).Set(item)
		}
		return list, true
	case value.Kind() == to.Kind(), to.Kind() == reflect.Int && isWholeNumber(value):
		return value.Convert(to), true
	}
	return value, false
}

func isWholeNumber(value reflect.Value) bool {
	if !value.CanInt() && !value.CanUint() && !value.CanFloat() {
		return false
	}
	n := value.Convert(reflect.TypeFor[float64]()).Float()
	return n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32
}
