package mcpserver

import (
	"fmt"
	"maps"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/api/internal/wire"
)

// The first four names, and their arguments, are those of the project
// mfukushim/submarine-attack-mcp-apps, so that prompts written for it work here.
const (
	newGameTool = "new-game"
	boardTool   = "get-board"
	placeTool   = "player2-placement"
	attackTool  = "player2-attack-position"
	guessTool   = "player2-guess"
	sayTool     = "player2-say"
	resignTool  = "player2-resign"
)

func (s *Server) addTools(server *mcp.Server) {
	add := func(name, title, description string, input *jsonschema.Schema, run tool) {
		server.AddTool(&mcp.Tool{
			Name: name, Title: title, Description: description, InputSchema: input, OutputSchema: reportSchema,
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name == boardTool, DestructiveHint: new(name == resignTool), OpenWorldHint: new(false)},
		}, s.handle(name, run))
	}
	add(newGameTool, "Start a game",
		"Start a game, with you as Player 2. With no arguments it is Submarine against the person, who plays on a web page at the link "+
			"that this returns. It also returns the rules. The other tools act on the game that you started last.",
		object(s.newGameFields()), s.newGame)
	add(boardTool, "See the boards",
		"Get the game as you may see it: the phase, whose turn it is, your own board, and your hits and misses. Give wait to wait for your turn.",
		seated(nil), s.atSeat(look))
	add(placeTool, "Place your fleet",
		"Hide your fleet, in phase placementP2. Give exactly one of placements, board and random. Submarine's fleet is one 2x2, one 3x1, "+
			"two 2x1 and two 1x1 on a 7x7 board; ships may touch but not overlap. Identifier takes board or random.",
		seated(fields{
			"placements": {Type: "array", Description: "Submarine's six ships, each by its top-left cell.", Items: object(fields{
				"piece": choice("Width by height when lying across.", "1x1", "2x1", "3x1", "2x2"),
				"x":     column(), "y": row(),
				"o": choice("H is across and V is down. Needed for 2x1 and 3x1.", "H", "V"),
			}, "piece", "x", "y")},
			"board":  board(),
			"random": {Type: "boolean", Description: "True lets the server draw a legal fleet."},
		}), s.atSeat(s.move(wire.ReadOpenPlacement)))
	add(attackTool, "Shoot a cell",
		"On your turn in phase battle, shoot (in Identifier, ask about) a cell shown as '.' in OPPONENT_BOARD_KNOWLEDGE. "+
			"Returns hit or miss, and the new state.",
		seated(fields{"x": column(), "y": row()}, "x", "y"), s.atSeat(s.move(wire.ReadAttack)))
	add(guessTool, "Guess the whole board",
		"Identifier only: stake the game on the other's whole board. You have one guess, and a wrong one loses.",
		seated(fields{"board": board()}, "board"), s.atSeat(s.move(wire.ReadGuess)))
	add(sayTool, "Say something",
		"Say a few words at the table, as a courteous, friendly rival. They appear on the page and cost no turn. Never say where your ships are.",
		seated(fields{"text": {Type: "string", Description: "Up to 280 characters."}}, "text"), s.atSeat(s.move(wire.ReadMessage)))
	add(resignTool, "Resign",
		"Give the game up. In an Identifier game that is already decided, stop playing on.",
		seated(nil), s.atSeat(s.move(wire.ReadResignation)))
}

func (s *Server) newGameFields() fields {
	const side = "Identifier only: 3 to 15. The default is 8."
	opponents := fmt.Sprintf("Who plays Player 1: human (the default) or a computer. Submarine has %s. Identifier has %s.",
		strings.Join(s.config.Roster.Names("submarine"), ", "), strings.Join(s.config.Roster.Names("identifier"), ", "))
	return fields{
		"game":     choice("The default is submarine.", "submarine", "identifier"),
		"opponent": {Type: "string", Description: opponents},
		"locale":   choice("The language of the rules.", "en", "ja"),
		"seed":     {Type: "string", Description: "Reproduces a computer's fleet and moves. Leave it out for a fair game."},
		"mode":     choice("Identifier only. The default is duel; single and puzzle you play alone.", "duel", "single", "puzzle"),
		"width":    {Type: "integer", Description: side},
		"height":   {Type: "integer", Description: side},
		"fleet":    choice("Identifier only: shapes of each player's own design (the default), drawn and shown, or straight lines.", "unknown", "random", "standard"),
		"symmetry": choice("Identifier only: how a copy of a shape may be turned. The default is all.", "all", "rotate", "mirror", "none"),
		"config":   {Type: "string", Description: "Identifier only: groups as copies*size, such as 2*6,3*4."},
	}
}

// The schemas only describe: package wire does the checking, with better advice.
// They keep to the few keywords that every model's API accepts.
type fields = map[string]*jsonschema.Schema

func object(properties fields, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: required}
}

// seated adds the fields of every tool that acts in a game.
func seated(own fields, required ...string) *jsonschema.Schema {
	all := fields{
		"wait":       {Type: "number", Description: fmt.Sprintf("Seconds to wait for your turn before returning, up to %v.", maxWait.Seconds())},
		"game_id":    {Type: "string", Description: "From new-game. Leave it out for your latest game."},
		"seat_token": {Type: "string", Description: "From new-game. Needed only if a result asks for it."},
	}
	maps.Copy(all, own)
	return object(all, required...)
}

func choice(description string, values ...any) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description, Enum: values}
}

func column() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "integer", Description: "The column, from 0 at the left."}
}

func row() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "integer", Description: "The row, from 0 at the top."}
}

func board() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "array", Items: &jsonschema.Schema{Type: "string"},
		Description: "The whole board, one string for each row from the top: '#' is a ship cell and '.' is empty.",
	}
}
