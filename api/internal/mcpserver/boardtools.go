package mcpserver

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

const (
	boardToolPrefix = "player1-"
	// viewWait is how long player1-view waits for a change. It is short, in case a host holds the assistant's calls
	// back meanwhile.
	viewWait = 20 * time.Second
)

var errNotPerson = engine.Errorf(session.Unauthorized, "this needs the person's token")

// A boardCall is a call from a board, with the seat that its token opens.
type boardCall struct {
	Caller
	seat  session.Seat
	token string
	// noStorage says that the board cannot leave its token for the next board.
	noStorage bool
}

// A boardTool acts in the person's seat, and returns the seat as it then is.
type boardTool func(ctx context.Context, call boardCall, args arguments) (session.Seat, error)

// addBoardTools adds the tools through which the person plays. They are marked for the app alone, but do not rely on
// that: each needs the person's token, and answers only in _meta.
func (s *Server) addBoardTools(server *mcp.Server) {
	add := func(name, title string, own *jsonschema.Schema, run boardTool) {
		input := merge(schemaFor[boardArguments](), own)
		// A board's calls are checked by package wire alone.
		input.Required = []string{"game_id"}
		tool := &mcp.Tool{
			Name:        boardToolPrefix + name,
			Title:       title,
			Description: "Used by the person's board. An assistant cannot call it.",
			InputSchema: input,
			Annotations: annotations(name == "view", name == "resign"),
			Meta:        mcp.Meta{"ui": map[string]any{"visibility": []string{"app"}}},
		}
		server.AddTool(tool, handler(s, input, s.asPerson(run), formatView))
	}
	add("view", "Update your board", schemaFor[viewArguments](), s.view)
	add("join", "Take your seat", noArguments(), s.boardAction(noAction))
	add("placement", "Place your fleet", schemaFor[secretPlacement](), s.boardAction(s.move(wire.ReadPlacement)))
	add("attack-position", "Shoot a cell", schemaFor[cell](), s.boardAction(s.move(wire.ReadAttack)))
	add("answer", "Answer for your secret board", schemaFor[answer](), s.boardAction(s.move(wire.ReadAnswer)))
	add("guess", "Guess the whole board", schemaFor[drawing](), s.boardAction(s.move(wire.ReadGuess)))
	add("resign", "Resign", noArguments(), s.boardAction(s.move(wire.ReadResignation)))
	add("rematch", "Play again", noArguments(), s.boardAction(s.rematch))
}

// asPerson returns a tool that acts in the person's seat, and returns the REST API's view of the game.
func (s *Server) asPerson(run boardTool) toolFunc[json.RawMessage] {
	return func(ctx context.Context, caller Caller, args arguments) (json.RawMessage, error) {
		call := boardCall{Caller: caller}
		var id string
		if err := args.take("game_id", &id, "a string"); err != nil {
			return nil, err
		}
		if err := args.take("player_token", &call.token, "a string"); err != nil {
			return nil, err
		}
		if err := args.take("no_storage", &call.noStorage, "true or false"); err != nil {
			return nil, err
		}
		var err error
		if call.seat, err = s.openForPerson(ctx, id, call.token); err != nil {
			return nil, err
		}
		seat, err := run(ctx, call, args)
		if err != nil {
			return nil, err
		}
		// Another token may have taken the seat while the call waited.
		if seat.Player == seat.Game.GuestSeat() && !opensGuestSeat(seat.Game, call.token) {
			return nil, errNotPerson
		}
		return wire.Append(nil, wire.NewGame(s.config.Sessions.Look(ctx, seat)))
	}
}

func (s *Server) openForPerson(ctx context.Context, id, token string) (session.Seat, error) {
	seat, err := s.config.Sessions.Open(ctx, id, token)
	if engine.CodeOf(err) == session.Unauthorized {
		// The token may be one that has yet to take the seat.
		if public, _ := s.config.Sessions.Open(ctx, id, ""); public.Game != nil && opensGuestSeat(public.Game, token) {
			seat, err = session.Seat{Game: public.Game, Player: public.Game.GuestSeat()}, nil
		}
	}
	if err != nil {
		return session.Seat{}, err
	}
	// A spectator's view shows both fleets at the end, so a game against a person has no spectators here.
	if seat.Player == assistantSeat(seat.Game) || againstPerson(seat.Game) && seat.Player == engine.Nobody {
		return session.Seat{}, errNotPerson
	}
	return seat, nil
}

func (s *Server) view(ctx context.Context, call boardCall, args arguments) (session.Seat, error) {
	seat := call.seat
	var after *int
	if err := args.take("after", &after, "a whole number"); err != nil {
		return seat, err
	}
	if err := wire.ReadNothing(args.body()); err != nil || after == nil {
		return seat, err
	}
	leave, err := s.config.EnterStream(call.Client)
	if err != nil {
		return seat, err
	}
	defer leave()
	changed := func(g *record.Game) bool { return g.Version() != *after }
	seat.Game = s.config.Sessions.Await(ctx, seat.Game, viewWait, changed)
	return seat, nil
}

// boardAction returns a tool that takes the person's seat if it is still vacant, and then acts.
func (s *Server) boardAction(act action) boardTool {
	return func(ctx context.Context, call boardCall, args arguments) (session.Seat, error) {
		seat := call.seat
		if err := seat.CheckPlayer(); err != nil {
			return seat, err
		}
		if seat.Game.Vacant() {
			request := session.JoinRequest{Invite: inviteIn(call.token), Token: call.token}
			joined, err := s.config.Sessions.Join(ctx, seat.Game, request)
			if err != nil {
				return seat, err
			}
			seat = joined.Seat
		}
		where := onNewBoard
		if call.noStorage && s.rememberedBoardToken(call.Caller, seat.Game) == "" {
			where = onSameBoard
		}
		s.noteVenue(ctx, seat.Game, where)
		outcome, err := act(ctx, call.Caller, seat, args.body())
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

// formatView keeps a refusal's details in _meta too, because they may name the cells of the person's ships.
func formatView(view json.RawMessage, refusal *engine.Error) *mcp.CallToolResult {
	if refusal == nil {
		return &mcp.CallToolResult{
			Content: textBlocks("Done. The result is on the person's board."),
			Meta:    mcp.Meta{"periscope/view": view},
		}
	}
	details := problem{Code: refusal.Code, Detail: refusal.Detail}
	for _, f := range refusal.Faults {
		details.Errors = append(details.Errors, fault{f.Detail, wire.Cells(f.Cells)})
	}
	return &mcp.CallToolResult{
		IsError: true,
		Content: textBlocks(string(refusal.Code) + ": this tool is for the person's board, which shows the details."),
		Meta:    mcp.Meta{"periscope/problem": details},
	}
}
