package mcpserver

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"

	"periscope/ai"
	"periscope/ai/game"
)

// schemaFor returns the schema of T, in which the named optional fields are required too.
func schemaFor[T any](required ...string) *jsonschema.Schema {
	schema := schemaForType(reflect.TypeFor[T]())
	schema.Required = append(schema.Required, required...)
	return schema
}

func schemaForType(t reflect.Type) *jsonschema.Schema {
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[locale]():      {Type: "string", Enum: []any{"en", "ja"}},
		reflect.TypeFor[orientation](): {Type: "string", Enum: []any{"H", "V"}},
	}})
	if err != nil {
		panic(err)
	}
	simplify(schema)
	return schema
}

// simplify removes what some models' APIs refuse in a tool's schema: additionalProperties, and a list of types.
func simplify(schema *jsonschema.Schema) {
	schema.AdditionalProperties = nil
	if schema.Items != nil {
		schema.Type = "array"
		schema.Types = nil
		simplify(schema.Items)
	}
	for _, property := range schema.Properties {
		simplify(property)
	}
}

func noArguments() *jsonschema.Schema { return schemaFor[struct{}]() }

// withSeat adds the arguments of every tool that acts in the assistant's seat.
func withSeat(own *jsonschema.Schema) *jsonschema.Schema {
	return merge(schemaFor[seatArguments](), own)
}

// merge adds the properties of more to schema.
func merge(schema, more *jsonschema.Schema) *jsonschema.Schema {
	maps.Copy(schema.Properties, more.Properties)
	schema.Required = append(schema.Required, more.Required...)
	return schema
}

func (s *Server) newGameSchema() *jsonschema.Schema {
	schema := schemaFor[newGameArguments]()
	games := schema.Properties["game"]
	games.Description = fmt.Sprintf("The default is %s.", ai.Games().Names()[0])
	for _, d := range ai.Games() {
		games.Enum = append(games.Enum, d.Name)
		games.Description += describePresets(d)
		players := strings.Join(s.config.Roster.Names(d.Name), ", ")
		schema.Properties["opponent"].Description += fmt.Sprintf(" %s has %s.", d.Title, players)
	}
	for _, p := range ai.Games().Parameters() {
		if !p.PositionOnly {
			schema.Properties[p.Name] = parameterSchema(p)
		}
	}
	return schema
}

// describePresets lists the presets that a person may ask for by name.
func describePresets(d *game.Definition) (text string) {
	for _, preset := range d.Presets {
		if preset.Name != "" {
			text += fmt.Sprintf(" For %s's %q, add %s.", d.Title, preset.Name, asJSON(preset.Params))
		}
	}
	return text
}

// parameterSchema describes a parameter, with its default and range in each game that takes it.
func parameterSchema(shared game.Parameter) *jsonschema.Schema {
	schema := schemaForType(shared.Kind.Type())
	var games []string
	for _, d := range ai.Games() {
		p, takes := d.Parameter(shared.Name)
		if !takes {
			continue
		}
		text := d.Title
		if p.Default != nil {
			text += fmt.Sprintf(" (default %s)", asJSON(p.Default))
		}
		if limits := p.Limits(); limits != "" {
			text += " in the range " + limits
		}
		games = append(games, text)
		for _, choice := range p.Choices {
			if !slices.Contains(schema.Enum, any(choice)) {
				schema.Enum = append(schema.Enum, choice)
			}
		}
	}
	schema.Description = fmt.Sprintf("%s Only for %s.", shared.Help, strings.Join(games, " and "))
	return schema
}

// asJSON encodes a plain value, which cannot fail.
func asJSON(value any) []byte {
	text, _ := json.Marshal(value, json.Deterministic(true))
	return text
}

func defaultVariant(d *game.Definition) game.Variant {
	// A game's default parameters are always valid.
	variant, _ := d.New(game.Params{})
	return variant
}

// titlesOf names the games whose default variant is a T, such as game.Deducer.
func titlesOf[T any]() string {
	var names []string
	for _, d := range ai.Games() {
		if _, is := defaultVariant(d).(T); is {
			names = append(names, d.Title)
		}
	}
	return strings.Join(names, ", ")
}
