package mcpserver

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"

	"periscope/ai"
	"periscope/ai/game"
)

// These types only describe the tools' arguments. Package wire checks them, with better advice than a validator gives.
type (
	seatArguments struct {
		// The schema requires both so that models pass them. A call without them may still succeed: see resolve.
		GameID    string  `json:"game_id" jsonschema:"From this chat's latest result. Pass it in every call."`
		SeatToken string  `json:"seat_token" jsonschema:"From new-game. Pass it in every call."`
		Wait      float64 `json:"wait,omitempty" jsonschema:"Seconds to wait for your turn before returning, up to 45."`
	}
	newGameArguments struct {
		Game        string `json:"game,omitempty"`
		Opponent    string `json:"opponent,omitempty" jsonschema:"Who plays Player 1: human (the default) or a computer."`
		Name        string `json:"name,omitempty" jsonschema:"Your name, as the person sees it. Up to 40 characters."`
		MoveSeconds int    `json:"move_seconds,omitempty"`
		Locale      locale `json:"locale,omitempty" jsonschema:"The language of the rules."`
		Seed        string `json:"seed,omitempty" jsonschema:"Reproduces a computer's play. Leave it out for a fair game."`
	}
	cell struct {
		X int `json:"x" jsonschema:"The column, from 0 at the left."`
		Y int `json:"y" jsonschema:"The row, from 0 at the top."`
	}
	ship struct {
		Piece string `json:"piece" jsonschema:"Width by height when lying across, such as 3x1."`
		cell
		O orientation `json:"o,omitempty" jsonschema:"H is across and V is down. Needed unless the piece is square."`
	}
	drawing struct {
		Board []string `json:"board,omitempty" jsonschema:"Every row, from the top: '#' is a ship cell and '.' is empty."`
	}
	placement struct {
		Placements []ship `json:"placements,omitempty" jsonschema:"Every ship, each by its top-left cell."`
		drawing
		Random bool `json:"random,omitempty" jsonschema:"True lets the server draw a legal fleet."`
	}
	remark struct {
		Text string `json:"text" jsonschema:"Up to 280 characters."`
	}
	locale      string
	orientation string
)

// The arguments that only the board's tools take.
type (
	boardArguments struct {
		GameID      string `json:"game_id"`
		PlayerToken string `json:"player_token,omitempty" jsonschema:"The person's token, which only their board holds."`
		NoStorage   bool   `json:"no_storage,omitempty" jsonschema:"The board cannot save the token for a later board."`
	}
	viewArguments struct {
		After int `json:"after,omitempty" jsonschema:"Waits a while for a version later than this."`
	}
	secretPlacement struct {
		placement
		Secret bool `json:"secret,omitempty"`
	}
	answer struct {
		drawing
		Hit bool `json:"hit,omitempty"`
	}
)

// schemaFor returns the schema of T, in which the named optional fields are required too.
func schemaFor[T any](required ...string) *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[locale]():      {Type: "string", Enum: []any{"en", "ja"}},
		reflect.TypeFor[orientation](): {Type: "string", Enum: []any{"H", "V"}},
	}})
	if err != nil {
		panic(err)
	}
	simplify(schema)
	schema.Required = append(schema.Required, required...)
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
	schema.Properties["move_seconds"].Description = "A clock for you and the person: whoever takes longer over a " +
		"move, or five times as long to place, loses. Leave it out unless they ask."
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
			schema.Properties[p.Name] = describeParameter(p)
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

// parameterHelp explains parameters to a model. One that is missing here is
// still offered, with its type and default.
var parameterHelp = map[string]*jsonschema.Schema{
	"mode":        {Description: "Single and puzzle you play alone.", Enum: []any{"duel", "single", "puzzle"}},
	"width":       {Description: "Columns, up to 15."},
	"height":      {Description: "Rows, up to 15."},
	"fleet":       {Description: "Shapes of each player's own design, drawn and shown, or straight lines.", Enum: []any{"unknown", "random", "standard"}},
	"symmetry":    {Description: "How a copy of a shape may be turned.", Enum: []any{"all", "rotate", "mirror", "none"}},
	"config":      {Description: "Groups of shapes, as copies*size."},
	"ships":       {Description: "The length of each ship."},
	"touching":    {Description: "False keeps ships apart, even at a corner."},
	"shoot_again": {Description: "True gives another shot after a hit."},
}

func describeParameter(p game.Parameter) *jsonschema.Schema {
	schema := map[game.Kind]*jsonschema.Schema{
		game.Text: schemaFor[string](), game.Integer: schemaFor[int](), game.Flag: schemaFor[bool](),
		game.Integers: schemaFor[[]int](), game.Drawings: schemaFor[[][]string](),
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

// titlesOf names the games whose default variant is a T, such as game.Deducer.
func titlesOf[T any]() string {
	var names []string
	for _, d := range ai.Games() {
		usual, _ := d.New(game.Params{})
		if _, is := usual.(T); is {
			names = append(names, d.Title)
		}
	}
	return strings.Join(names, ", ")
}
