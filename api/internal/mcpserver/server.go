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
	"periscope/api/internal/session"
	"periscope/internal/game"
)

const instructions = `Periscope hosts two hidden-fleet games, Submarine (like Battleship) and Identifier. You are Player 2.
Call new-game, and show the person the link that it returns: they play Player 1 on that page, not in the chat.
Every result ends with what to do next. Never tell the person where your ships are.`

// Config is what a Server works with.
type Config struct {
	Sessions *session.Service
	// Roster lists the players that the assistant may ask to face.
	Roster ai.Roster
	// RulePrompt may be nil, and then no rules are offered.
	RulePrompt func(game string, locale ai.Locale) string
	Logger     *slog.Logger
	Version    string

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

// protocol returns the SDK's server, with every tool and resource.
func (s *Server) protocol() *mcp.Server {
	// Nothing on offer ever changes, so no notification is promised.
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}
	server := mcp.NewServer(
		&mcp.Implementation{Name: "periscope", Title: "Periscope", Version: s.config.Version},
		&mcp.ServerOptions{Instructions: instructions, Capabilities: capabilities},
	)
	s.addTools(server)
	if s.config.RulePrompt != nil {
		capabilities.Resources = &mcp.ResourceCapabilities{}
		for _, name := range game.Names() {
			s.addRules(server, name, ai.English, "English")
			s.addRules(server, name, ai.Japanese, "Japanese")
		}
	}
	return server
}

func (s *Server) addRules(server *mcp.Server, game string, locale ai.Locale, language string) {
	resource := &mcp.Resource{
		URI: fmt.Sprintf("periscope://rules/%s/%s", game, locale), Name: fmt.Sprintf("%s-rules-%s", game, locale),
		Description: fmt.Sprintf("The rule prompt for %s, in %s.", game, language), MIMEType: "text/plain",
	}
	server.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		rules := &mcp.ResourceContents{URI: resource.URI, MIMEType: resource.MIMEType, Text: s.config.RulePrompt(game, locale)}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{rules}}, nil
	})
}
