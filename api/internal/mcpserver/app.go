package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/internal/record"
)

// The MCP Apps extension, through which a host shows the person's board in the chat.
const (
	appExtension = "io.modelcontextprotocol/ui"
	appMIMEType  = "text/html;profile=mcp-app"
	appURI       = "ui://periscope/board.html"
)

func (s *Server) addApp(server *mcp.Server) {
	// It declares no domains, so the host lets it reach nothing but this server's tools.
	addResource(server, &mcp.Resource{
		URI: appURI, Name: "board", Title: "Periscope's board", MIMEType: appMIMEType,
		Description: "The board on which the person plays, inside the chat. It holds no game.",
		Meta:        mcp.Meta{"ui": map[string]any{"prefersBorder": true}},
	}, s.config.App)
	s.addBoardTools(server)
	server.AddReceivingMiddleware(negotiateApp)
}

// declaresApps reports whether a client says that it can show the app.
func declaresApps(capabilities *mcp.ClientCapabilities) bool {
	if capabilities == nil {
		return false
	}
	var settings struct {
		MIMETypes []string `json:"mimeTypes"`
	}
	err := json.Unmarshal(asJSON(capabilities.Extensions[appExtension]), &settings)
	return err == nil && slices.Contains(settings.MIMETypes, appMIMEType)
}

// negotiateApp notes in the Caller whether its host has the extension, and hides the app from one that has not.
func negotiateApp(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		caller := callerOf(ctx)
		client, ok := request.(interface {
			ClientCapabilities() *mcp.ClientCapabilities
		})
		if caller.hasApps || ok && declaresApps(client.ClientCapabilities()) {
			caller.hasApps = true
			return next(withCaller(ctx, caller), method, request)
		}
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && isBoardTool(call.Params.Name) {
			message := fmt.Sprintf("unknown tool %q", call.Params.Name)
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: message}
		}
		result, err := next(ctx, method, request)
		if err == nil {
			hideApp(result)
		}
		return result, err
	}
}

func hideApp(result mcp.Result) {
	switch list := result.(type) {
	case *mcp.ListToolsResult:
		var kept []*mcp.Tool
		for _, tool := range list.Tools {
			if !isBoardTool(tool.Name) {
				plain := *tool
				plain.Meta = nil
				kept = append(kept, &plain)
			}
		}
		list.Tools = kept
	case *mcp.ListResourcesResult:
		isApp := func(r *mcp.Resource) bool { return r.URI == appURI }
		list.Resources = slices.DeleteFunc(slices.Clone(list.Resources), isApp)
	}
}

func isBoardTool(name string) bool { return strings.HasPrefix(name, boardToolPrefix) }

// A boardSeat tells a board which game to show, and lets it play there. It travels only in a result's _meta, which
// hosts keep from the model.
type boardSeat struct {
	GameID string `json:"game_id"`
	// PreviousID is set in a rematch, so that a board can find the token that it saved for the game before.
	PreviousID string `json:"previous_id,omitempty"`
	Token      string `json:"player_token,omitempty"`
	Page       string `json:"page"`
}

func newBoardSeat(caller Caller, g *record.Game, token string) *boardSeat {
	board := &boardSeat{GameID: g.ID, Token: token, Page: caller.Page}
	if g.Series != nil {
		board.PreviousID = g.Series.Previous
	}
	return board
}

// showBoard is get-board with the person's link, and a result that the host opens a board on.
func (s *Server) showBoard(ctx context.Context, caller Caller, args arguments) (*report, error) {
	r, err := s.asAssistant(noAction)(ctx, caller, args)
	if err != nil {
		return r, err
	}
	g := r.seat.Game
	r.Link = linkFor(caller, g, r.SeatToken)
	switch {
	case !againstPerson(g):
		r.News = append(r.News, "The person can watch at "+r.Link)
	case g.Vacant():
		// Next has the invite.
	case r.venue == onPage:
		r.News = append(r.News, "The person plays on the page. In the browser where they took their seat, "+
			"this link takes them back to it: "+r.Link)
	default:
		r.News = append(r.News, `For a link to their seat, the person presses "Open in browser" on their board.`)
	}
	if !caller.hasApps {
		return r, nil
	}

	// Once the seat is taken, only the connection that created the game gets its token. A model that can run
	// commands could open another connection with its seat_token, and read _meta there.
	token := s.rememberedBoardToken(caller, g)
	if token == "" && g.Vacant() {
		token = newBoardToken(r.SeatToken)
	}
	r.board = newBoardSeat(caller, g, token)
	if r.venue == onNewBoard {
		r.Next = nextStep(r.seat, onSameBoard, r.Link)
	}
	return r, nil
}
