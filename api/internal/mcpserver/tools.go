package mcpserver

import (
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/api/internal/wire"
)

// The first five names, and their arguments, are those of the project mfukushim/submarine-attack-mcp-apps, so that
// prompts written for it work here.
const (
	newGameTool   = "new-game"
	getBoardTool  = "get-board"
	showBoardTool = "show-board"
	placeTool     = "player2-placement"
	attackTool    = "player2-attack-position"
	guessTool     = "player2-guess"
	sayTool       = "player2-say"
	resignTool    = "player2-resign"
	rematchTool   = "player2-rematch"
)

// addTools adds the tools that the model calls.
func (s *Server) addTools(server *mcp.Server) {
	output := schemaFor[report]()
	add := func(name, title, description string, input *jsonschema.Schema, run toolFunc[*report]) {
		tool := &mcp.Tool{
			Name:         name,
			Title:        title,
			Description:  description,
			InputSchema:  input,
			OutputSchema: output,
			Annotations:  annotations(name == getBoardTool || name == showBoardTool, name == resignTool),
		}
		if name == newGameTool || name == showBoardTool {
			// Older hosts read the flat key, so the extension's own SDK sends both.
			tool.Meta = mcp.Meta{"ui": map[string]any{"resourceUri": appURI}, "ui/resourceUri": appURI}
		}
		server.AddTool(tool, handler(s, input, run, formatReport))
	}
	add(newGameTool, "Start a game",
		fmt.Sprintf("Start a game, with you as Player 2. With no arguments it is %s against the person. "+
			"Returns the rules, the person's link, and the game_id and seat_token to pass to every other tool.",
			ai.Games()[0].Title),
		s.newGameSchema(), s.newGame)
	add(getBoardTool, "See the boards",
		"Get the game as you may see it: the phase, whose turn it is, your own board, and your hits and misses. "+
			"Give wait to wait for your turn.",
		withSeat(noArguments()), s.asAssistant(noAction))
	add(showBoardTool, "Show the board",
		"Show the person their board at this point in the chat, where the client can. "+
			"You get what get-board returns, and the link to give them if they see no board.",
		withSeat(noArguments()), s.showBoard)
	add(placeTool, "Place your fleet",
		fmt.Sprintf("Hide your fleet, in phase placementP2. Give exactly one of placements (only in %s), "+
			"board and random. The last result lists the fleet.", titlesOf[game.Sinker]()),
		withSeat(schemaFor[placement]()), s.asAssistant(s.move(wire.ReadOpenPlacement)))
	add(attackTool, "Shoot a cell",
		"On your turn in phase battle, shoot (or ask about) a cell shown as '.' in OPPONENT_BOARD_KNOWLEDGE. "+
			"Returns hit or miss, any ship that the rules announce as sunk, and the new state.",
		withSeat(schemaFor[cell]()), s.asAssistant(s.move(wire.ReadAttack)))
	add(guessTool, "Guess the whole board",
		fmt.Sprintf("Only in %s: stake the game on the other's whole board. You have one guess, and a wrong one loses.",
			titlesOf[game.Deducer]()),
		withSeat(schemaFor[drawing]("board")), s.asAssistant(s.move(wire.ReadGuess)))
	add(sayTool, "Say something",
		"Say a few words at the table, as a courteous, friendly rival. "+
			"They appear beside the person's board and cost no turn. Never say where your ships are.",
		withSeat(schemaFor[remark]()), s.asAssistant(s.move(wire.ReadMessage)))
	add(resignTool, "Resign",
		"Give the game up. In a game that is already decided, stop playing on.",
		withSeat(noArguments()), s.asAssistant(s.move(wire.ReadResignation)))
	add(rematchTool, "Play again",
		"After the end, offer a rematch or accept the person's offer. It has the same settings and seat_token.",
		withSeat(noArguments()), s.asAssistant(s.rematch))
}

func annotations(readOnly, destructive bool) *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{ReadOnlyHint: readOnly, DestructiveHint: &destructive, OpenWorldHint: new(false)}
}
