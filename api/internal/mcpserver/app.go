package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The MCP Apps extension, through which a host shows the person's board in the chat.
const (
	appExtension = "io.modelcontextprotocol/ui"
	appMIMEType  = "text/html;profile=mcp-app"
	appURI       = "ui://periscope/board.html"
)

func (s *Server) addApp(server *mcp.Server) {
	// It declares no domains, so the host lets it reach nothing but these tools.
	addResource(server, &mcp.Resource{
		URI: appURI, Name: "board", Title: "Periscope's board", MIMEType: appMIMEType,
		Description: "The board on which the person plays, inside the chat. It holds no game.",
		Meta:        mcp.Meta{"ui": map[string]any{"prefersBorder": true}},
	}, func() (string, error) { return s.config.App, nil })
	s.addAppTools(server)
	server.AddReceivingMiddleware(negotiateApp)
}

// declaresApps reports whether a client says that it can show the app.
func declaresApps(capabilities *mcp.ClientCapabilities) bool {
	var settings struct {
		MIMETypes []string `json:"mimeTypes"`
	}
	return capabilities != nil && json.Unmarshal(asJSON(capabilities.Extensions[appExtension]), &settings) == nil &&
		slices.Contains(settings.MIMETypes, appMIMEType)
}

// negotiateApp notes in the Caller whether its host has the extension, and
// hides the app from one that has not.
func negotiateApp(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		caller := ctx.Value(callerKey{}).(Caller)
		client, ok := request.(interface {
			ClientCapabilities() *mcp.ClientCapabilities
		})
		if caller.app = caller.app || ok && declaresApps(client.ClientCapabilities()); caller.app {
			return next(context.WithValue(ctx, callerKey{}, caller), method, request)
		}
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && isAppTool(call.Params.Name) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown tool %q", call.Params.Name)}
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
		for _, t := range list.Tools {
			if plain := *t; !isAppTool(t.Name) {
				plain.Meta = nil
				kept = append(kept, &plain)
			}
		}
		list.Tools = kept
	case *mcp.ListResourcesResult:
		list.Resources = slices.DeleteFunc(slices.Clone(list.Resources), func(r *mcp.Resource) bool { return r.URI == appURI })
	}
}

func isAppTool(name string) bool { return strings.HasPrefix(name, appToolPrefix) }

// An appSeat tells the app which game to show, and lets it play there. It
// travels only in a result's _meta, which hosts keep from the model; many give
// the model structuredContent.
type appSeat struct {
	GameID string `json:"game_id"`
	// Token is empty if the person only watches, or if this connection did not
	// make the game: the model's own pass must never yield it.
	Token string `json:"player_token,omitempty"`
	Page  string `json:"page"`
}

// showBoard is get-board, with a result that the host opens the app on.
func (s *Server) showBoard(ctx context.Context, caller Caller, args arguments) (*report, error) {
	r, err := s.atSeat(look)(ctx, caller, args)
	if err != nil {
		return r, err
	}
	if !caller.app {
		r.News = append(r.News, "This client shows no board in the chat: the person has theirs at the link that new-game gave.")
		return r, nil
	}
	r.seat = &appSeat{GameID: r.GameID, Token: s.connections.personsToken(caller.connection, r.GameID), Page: caller.Page}
	// The board has now been shown, so the advice must not ask for it again.
	r.Next = strings.NewReplacer(showThenEnd, endReply, showEnd, "").Replace(r.Next)
	return r, nil
}
