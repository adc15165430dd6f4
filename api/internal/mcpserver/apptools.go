package mcpserver

import (
	"context"
	stdjson "encoding/json"
	"maps"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

const (
	appToolPrefix = "player1-"
	// appWait is how long the app's view waits for a change. It is short, in case
	// a host holds the assistant's calls back meanwhile.
	appWait = 20 * time.Second
)

// An appTool acts in the person's seat, and returns the seat as it then is.
type appTool func(ctx context.Context, caller Caller, seat session.Seat, args arguments) (session.Seat, error)

// addAppTools adds the tools through which the person plays. They are marked
// for the app alone, but do not rely on that: each needs the person's token,
// and answers only in _meta.
func (s *Server) addAppTools(server *mcp.Server) {
	add := func(name, title string, own fields, run appTool) {
		all := fields{"game_id": typed("string", ""), "player_token": typed("string", "The person's token, which only their board holds.")}
		maps.Copy(all, own)
		input := object(all, "game_id")
		server.AddTool(&mcp.Tool{
			Name: appToolPrefix + name, Title: title, InputSchema: input,
			Description: "Used by the person's board. An assistant cannot call it.",
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name == "view", DestructiveHint: new(name == "resign"), OpenWorldHint: new(false)},
			Meta:        mcp.Meta{"ui": map[string]any{"visibility": []string{"app"}}},
		}, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			view, err := safely(ctx, request, input, s.atPersonsSeat(run))
			if err == nil {
				return appResult("periscope/view", view, "Done. The result is on the person's board."), nil
			}
			refusal, err := s.refusalFor(ctx, request, err)
			if err != nil {
				return nil, err
			}
			// The detail may name the cells of the person's ships.
			result := appResult("periscope/problem", newProblem(refusal), string(refusal.Code)+": this tool is for the person's board, which shows the details.")
			result.IsError = true
			return result, nil
		})
	}
	placement, answer := placementFields(), boardFields()
	placement["secret"], answer["hit"] = typed("boolean", ""), typed("boolean", "")

	add("view", "Update your board", fields{"after": typed("integer", "Waits a while for a version later than this.")}, s.view)
	add("placement", "Place your fleet", placement, personDoes(s.move(wire.ReadPlacement)))
	add("attack-position", "Shoot a cell", cellFields(), personDoes(s.move(wire.ReadAttack)))
	add("answer", "Answer for your secret board", answer, personDoes(s.move(wire.ReadAnswer)))
	add("guess", "Guess the whole board", boardFields(), personDoes(s.move(wire.ReadGuess)))
	add("resign", "Resign", nil, personDoes(s.move(wire.ReadResignation)))
	add("rematch", "Play again", nil, personDoes(s.rematch))
}

func appResult(key string, value any, text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: blocks(text), Meta: mcp.Meta{key: value}}
}

// atPersonsSeat runs a tool, and returns the REST API's view of the game.
func (s *Server) atPersonsSeat(run appTool) func(context.Context, Caller, arguments) (stdjson.RawMessage, error) {
	return func(ctx context.Context, caller Caller, args arguments) (stdjson.RawMessage, error) {
		seat, err := s.openForPerson(ctx, args)
		if err != nil {
			return nil, err
		}
		if seat, err = run(ctx, caller, seat, args); err != nil {
			return nil, err
		}
		return wire.Append(nil, wire.NewGame(seat))
	}
}

func (s *Server) openForPerson(ctx context.Context, args arguments) (session.Seat, error) {
	id, err := args.takeText("game_id")
	if err != nil {
		return session.Seat{}, err
	}
	token, err := args.takeText("player_token")
	if err != nil {
		return session.Seat{}, err
	}
	seat, err := s.config.Sessions.Open(ctx, id, token)
	if err != nil {
		return session.Seat{}, err
	}
	// A spectator's view shows both fleets at the end, so a person's game has none here.
	if g := seat.Game; seat.Player == assistant(g.Header) || againstPerson(g) && seat.Player == engine.Nobody {
		return session.Seat{}, engine.Errorf(session.Unauthorized, "this needs the person's token")
	}
	return seat, nil
}

func (s *Server) view(ctx context.Context, caller Caller, seat session.Seat, args arguments) (session.Seat, error) {
	value, waits := args["after"]
	delete(args, "after")
	if err := wire.ReadNothing(args.body()); err != nil || !waits {
		return seat, err
	}
	var after int
	if json.Unmarshal(value, &after) != nil {
		return seat, engine.Errorf(wire.Malformed, `field "after" must be a whole number`)
	}
	leave, err := s.config.EnterStream(caller.Client)
	if err != nil {
		return seat, err
	}
	defer leave()
	seat.Game = s.config.Sessions.Await(ctx, seat.Game, appWait, func(g *record.Game) bool { return g.Version() != after })
	return seat, nil
}

func personDoes(do deed) appTool {
	return func(ctx context.Context, caller Caller, seat session.Seat, args arguments) (session.Seat, error) {
		if err := seat.CheckPlayer(); err != nil {
			return seat, err
		}
		outcome, err := do(ctx, caller, seat, args.body())
		return outcome.Seat, err
	}
}

// A problem is the part of the REST API's problem that the page's code reads.
type problem struct {
	Code   engine.Code `json:"code"`
	Detail string      `json:"detail"`
	Errors []fault     `json:"errors,omitempty"`
}

type fault struct {
	Detail string      `json:"detail"`
	Cells  []wire.Cell `json:"cells,omitempty"`
}

func newProblem(refusal *engine.Error) problem {
	p := problem{Code: refusal.Code, Detail: refusal.Detail}
	for _, f := range refusal.Faults {
		p.Errors = append(p.Errors, fault{f.Detail, wire.Cells(f.Cells)})
	}
	return p
}
