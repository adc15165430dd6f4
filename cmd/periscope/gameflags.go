package main

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"periscope/ai"
	"periscope/ai/game"
)

// gameFlags has a flag for each parameter of each game. kong reads flags from struct fields, so the struct is
// built at run time from the games' definitions, and given to kong as a plugin.
type gameFlags struct {
	kong.Plugins
	// values is that struct, and parameters has the parameter of each of its fields.
	values     reflect.Value
	parameters []game.Parameter
}

// newGameFlags returns the flags that choose a variant and, if position is set, those that describe a position.
func newGameFlags(position bool) gameFlags {
	var flags gameFlags
	var fields []reflect.StructField
	for i, p := range ai.Games().Parameters() {
		if p.PositionOnly && !position {
			continue
		}
		flags.parameters = append(flags.parameters, p)
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("Flag", i), Type: flagType(p), Tag: flagTag(p)})
	}
	pointer := reflect.New(reflect.StructOf(fields))
	flags.Plugins = kong.Plugins{pointer.Interface()}
	flags.values = pointer.Elem()
	return flags
}

// flagType returns a type whose zero value means that the flag was not given.
func flagType(p game.Parameter) reflect.Type {
	switch {
	case p.Default == true:
		return reflect.TypeFor[*bool]()
	case p.Kind == game.Drawings:
		// Each drawing is one word, with '/' between its rows.
		return reflect.TypeFor[[]string]()
	}
	return p.Kind.Type()
}

func flagTag(p game.Parameter) reflect.StructTag {
	var titles, values []string
	for _, d := range ai.Games() {
		if own, found := d.Parameter(p.Name); found {
			titles = append(titles, d.Title)
			values = append(values, describeValues(own))
		}
	}
	if len(titles) > 1 {
		for i, title := range titles {
			values[i] = title + ": " + values[i]
		}
	}
	help := strings.TrimSuffix(p.Help, ".")
	if p.Kind == game.Drawings {
		help += ". Put '/' between rows, as in '##/#.,###'"
	}
	if details := strings.Join(values, "; "); details != "" {
		help += " (" + details + ")"
	}
	tag := fmt.Sprintf("name:%q group:%q placeholder:%q help:%q",
		strings.ReplaceAll(p.Name, "_", "-"), strings.Join(titles, " and "), p.Placeholder, help+".")
	if p.Default == true {
		tag += ` negatable:""`
	}
	return reflect.StructTag(tag)
}

// describeValues writes what a parameter may be, as in "3 to 15, default 8".
func describeValues(p game.Parameter) string {
	var parts []string
	if allowed := cmp.Or(p.Limits(), strings.Join(p.Choices, "|")); allowed != "" {
		parts = append(parts, allowed)
	}
	if list, ok := p.Default.([]int); ok {
		parts = append(parts, "default "+game.List(list))
	} else if p.Default != nil {
		parts = append(parts, fmt.Sprint("default ", p.Default))
	}
	return strings.Join(parts, ", ")
}

// params returns the parameters that were given as flags, and any that those imply.
func (f gameFlags) params() game.Params {
	params := game.Params{}
	for i, p := range f.parameters {
		field := f.values.Field(i)
		if field.IsZero() {
			continue
		}
		params[p.Name] = reflect.Indirect(field).Interface()
		if p.Kind == game.Drawings {
			params[p.Name] = splitRows(field.Interface().([]string))
		}
		for name, value := range p.Implies {
			if !params.Has(name) {
				params[name] = value
			}
		}
	}
	return params
}

func splitRows(words []string) (drawings [][]string) {
	for _, word := range words {
		drawings = append(drawings, strings.Split(word, "/"))
	}
	return drawings
}

// gameVariables gives the help of --game its ${game_names} and ${default_game}.
func gameVariables() kong.Vars {
	names := ai.Games().Names()
	return kong.Vars{"game_names": strings.Join(names, ", "), "default_game": names[0]}
}
