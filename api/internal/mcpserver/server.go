// Package mcpserver offers the games to a chat assistant as MCP tools. It reads
// moves with package wire and makes them through package session, as REST does.
package mcpserver

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/session"
)

const instructions = `Periscope hosts hidden-fleet games: %s. You are Player 2.
Call new-game. Its result says where the person plays Player 1: on a board in the chat, or on a page whose link you show them.
Every result ends with what to do next. Never tell the person where your ships are.`

// Config is what a Server works with.
type Config struct {
	Sessions *session.Service
	// Roster lists the players that the assistant may ask to face.
	Roster ai.Roster
	// RulePrompt gives a game's default rules, and RulePromptFor those of a game
	// that has been made. Either may be nil.
	RulePrompt    func(game string, locale ai.Locale) string
	RulePromptFor func(rules engine.Rules, locale ai.Locale) string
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
}

// A Caller is who makes a call, as far as the transport knows.
type Caller struct {
	// Client is the name under which the per-client limits count the call.
	Client string
	// Page is the address of the web page, with no trailing slash.
	Page string
	// Admit, if set, may refuse a new game.
	Admit func(usesModel bool) error

	// connection is the secret that ties calls together. It is empty if the
	// client keeps no session.
	connection string
	// app says that the client's host can show the board in the chat.
	app bool
}

func (c Caller) admit(usesModel bool) error {
	if c.Admit == nil {
		return nil
	}
	return c.Admit(usesModel)
}

type callerKey struct{}

// A Server serves any number of connections. It holds no goroutine between
// calls, so there is nothing to close.
type Server struct {
	config      Config
	connections *connections
}

// New returns a Server.
func New(config Config) *Server {
	return &Server{config: config, connections: newConnections(config)}
}

// protocol returns the SDK's server, with every tool and resource, for some
// versions of the protocol.
func (s *Server) protocol(versions []string) *mcp.Server {
	// Nothing on offer ever changes, so no notification is promised.
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{}}
	capabilities.AddExtension(appExtension, map[string]any{"mimeTypes": []string{appMIMEType}})
	server := mcp.NewServer(
		&mcp.Implementation{Name: "periscope", Title: "Periscope", Version: s.config.Version},
		&mcp.ServerOptions{
			Instructions: fmt.Sprintf(instructions, titles[game.Variant]()), Capabilities: capabilities, SupportedProtocolVersions: versions,
		},
	)
	s.addTools(server)
	s.addApp(server)
	if s.config.RulePrompt != nil {
		s.addRules(server)
	}
	return server
}
