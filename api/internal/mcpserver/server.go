// Package mcpserver lets a chat assistant play over the Model Context Protocol. It reads moves with package wire and
// makes them through package session, as the REST API does. Start with tools.go, which lists the assistant's tools,
// and then assistant.go, which runs them.
//
// The model reads every result, so no result holds the person's token outside _meta. Against a person, the assistant
// creates the game and the person is the guest: they take their seat once, through an invite link or from a board in
// the chat. See person.go and boardtools.go.
//
// A host may open a connection for each call, or share one among all its chats. Calls therefore name their game, and
// connections.go only helps those that do not.
package mcpserver

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/session"
)

const instructions = `Periscope hosts hidden-fleet games: %s. You are Player 2.
Call new-game. The person plays Player 1 on a board in the chat, or on a page whose link you show them.
Pass this chat's game_id and seat_token in every later call.
Every result ends with what to do next. Never tell the person where your ships are.`

// Config is what a Server works with.
type Config struct {
	Sessions *session.Service
	// Roster lists the players that the assistant may ask to face.
	Roster ai.Roster
	// RulePrompt, if set, gives a game's rules in words.
	RulePrompt func(rules engine.Rules, locale ai.Locale) string
	// App is the HTML of the board that a host shows in the chat.
	App     string
	Logger  *slog.Logger
	Version string

	// Connections is how many connections' games are remembered, and TTL for how
	// long after their last call.
	Connections int
	TTL         time.Duration
	// Count adds to a count that every replica shares, and returns the total.
	Count func(ctx context.Context, name string, n int64, ttl time.Duration) (int64, error)
	// EnterStream counts a waiting call among a client's open streams.
	EnterStream func(client string) (leave func(), err error)
	// CheckKey may refuse a new game, given an HTTP request's headers.
	CheckKey func(header http.Header, usesModel bool) error
}

// A Caller is who makes a call, as far as the transport knows.
type Caller struct {
	// Client is the name under which the per-client limits count the call.
	Client string
	// HasKey is set if the call has the API key.
	HasKey bool
	// Page is the address of the web page, with no trailing slash.
	Page string

	// request is nil over stdio.
	request *http.Request
	// connection is the secret id of the stream or session. It is empty if the client keeps no session.
	connection string
	// hasApps says that the host declares the MCP Apps extension.
	hasApps bool
}

// The context is the only way to pass data about a request through the SDK to a handler.
type callerKey struct{}

func withCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

func callerOf(ctx context.Context) Caller { return ctx.Value(callerKey{}).(Caller) }

// A Server serves any number of connections. It holds no goroutine between
// calls, so there is nothing to close.
type Server struct {
	config      Config
	connections *connections
}

// New returns a Server.
func New(config Config) *Server {
	return &Server{config: config, connections: newConnections(config.Connections, config.TTL)}
}

// checkKey asks for no API key over stdio, where the client has started the server itself.
func (s *Server) checkKey(caller Caller, usesModel bool) error {
	if caller.request == nil {
		return nil
	}
	return s.config.CheckKey(caller.request.Header, usesModel)
}

// protocol returns the SDK's server, with every tool and resource, for the given protocol versions.
func (s *Server) protocol(versions []string) *mcp.Server {
	// The tools and resources never change, so the server declares no change notifications.
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{}}
	capabilities.AddExtension(appExtension, map[string]any{"mimeTypes": []string{appMIMEType}})
	server := mcp.NewServer(
		&mcp.Implementation{Name: "periscope", Title: "Periscope", Version: s.config.Version},
		&mcp.ServerOptions{
			Instructions:              fmt.Sprintf(instructions, titlesOf[game.Variant]()),
			Capabilities:              capabilities,
			SupportedProtocolVersions: versions,
		},
	)
	s.addTools(server)
	s.addApp(server)
	if s.config.RulePrompt != nil {
		s.addRules(server)
	}
	return server
}
