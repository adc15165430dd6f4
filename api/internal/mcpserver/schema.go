package mcpserver

import (
	"fmt"
	"maps"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"

	"periscope/ai"
	"periscope/ai/game"
)

// The schemas only describe: package wire does the checking, with better advice.
// They keep to the few keywords that every model's API accepts.
type fields = map[string]*jsonschema.Schema

func object(properties fields, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: required}
}

func typed(kind, description string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: kind, Description: description}
}

func array(description string, items *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "array", Description: description, Items: items}
}

func choice(description string, values ...any) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description, Enum: values}
}

// seated adds the fields of every tool that acts in the assistant's seat.
func seated(own fields, required ...string) *jsonschema.Schema {
	all := fields{
		"wait":       typed("number", fmt.Sprintf("Seconds to wait for your turn before returning, up to %v.", maxWait.Seconds())),
		"game_id":    typed("string", "From new-game. Leave it out for your latest game."),
		"seat_token": typed("string", "From new-game. Needed only if a result asks for it."),
	}
	maps.Copy(all, own)
	return object(all, required...)
}

func cellFields() fields {
	return fields{"x": typed("integer", "The column, from 0 at the left."), "y": typed("integer", "The row, from 0 at the top.")}
}

func boardFields() fields {
	return fields{"board": array("The whole board, one string for each row from the top: '#' is a ship cell and '.' is empty.", typed("string", ""))}
}

func placementFields() fields {
	ship := cellFields()
	ship["piece"] = typed("string", "Width by height when lying across, such as 3x1.")
	ship["o"] = choice("H is across and V is down. Needed unless the piece is square.", "H", "V")
	all := boardFields()
	all["placements"] = array("Every ship, each by its top-left cell.", object(ship, "piece", "x", "y"))
	all["random"] = typed("boolean", "True lets the server draw a legal fleet.")
	return all
}

func (s *Server) newGameFields() fields {
	games := choice(fmt.Sprintf("The default is %s.", ai.Games().Names()[0]))
	opponents := typed("string", "Who plays Player 1: human (the default) or a computer.")
	for _, d := range ai.Games() {
		games.Enum = append(games.Enum, d.Name)
		games.Description += describePresets(d)
		opponents.Description += fmt.Sprintf(" %s has %s.", d.Title, strings.Join(s.config.Roster.Names(d.Name), ", "))
	}
	all := fields{
		"game": games, "opponent": opponents,
		"name":         typed("string", "Your own name, as the person's board shows it. Up to 40 characters."),
		"move_seconds": typed("integer", "A clock for you and the person: whoever takes longer over a move, or five times as long to place, loses. Leave it out unless they ask."),
		"locale":       choice("The language of the rules.", "en", "ja"),
		"seed":         typed("string", "Reproduces a computer's fleet and moves. Leave it out for a fair game."),
	}
	for _, p := range ai.Games().Parameters() {
		if !p.PositionOnly {
			all[p.Name] = describeParameter(p)
		}
	}
	return all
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

// parameterHelp explains parameters to a model. One that is missing here is
// still offered, with its type and default.
var parameterHelp = fields{
	"mode":        choice("Single and puzzle you play alone.", "duel", "single", "puzzle"),
	"width":       {Description: "Columns, up to 15."},
	"height":      {Description: "Rows, up to 15."},
	"fleet":       choice("Shapes of each player's own design, drawn and shown, or straight lines.", "unknown", "random", "standard"),
	"symmetry":    choice("How a copy of a shape may be turned.", "all", "rotate", "mirror", "none"),
	"config":      {Description: "Groups of shapes, as copies*size."},
	"ships":       {Description: "The length of each ship."},
	"touching":    {Description: "False keeps ships apart, even at a corner."},
	"shoot_again": {Description: "True gives another shot after a hit."},
}

func describeParameter(p game.Parameter) *jsonschema.Schema {
	schema := map[game.Kind]*jsonschema.Schema{
		game.Text: typed("string", ""), game.Integer: typed("integer", ""), game.Flag: typed("boolean", ""),
		game.Integers: array("", typed("integer", "")), game.Drawings: array("", array("", typed("string", ""))),
	}[p.Kind]
	if help := parameterHelp[p.Name]; help != nil {
		schema.Description, schema.Enum = help.Description+" ", help.Enum
	}
	var takers []string
	for _, d := range ai.Games() {
		if usual, err := d.New(game.Params{}); err == nil && d.Takes(game.Params{p.Name: nil}) {
			takers = append(takers, fmt.Sprintf("%s (default %s)", d.Title, asJSON(usual.Params()[p.Name])))
		}
	}
	schema.Description += "Only for " + strings.Join(takers, " and ") + "."
	return schema
}

// asJSON is for plain values, which always encode.
func asJSON(value any) []byte {
	text, _ := json.Marshal(value, json.Deterministic(true))
	return text
}

// titles names the games whose default variant is a T, such as game.Deducer.
func titles[T any]() string {
	var names []string
	for _, d := range ai.Games() {
		usual, _ := d.New(game.Params{})
		if _, is := usual.(T); is {
			names = append(names, d.Title)
		}
	}
	return strings.Join(names, ", ")
}
