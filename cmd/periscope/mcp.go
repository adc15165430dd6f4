package main

import (
	"context"
	"net"
	"os"

	"periscope/api"
)

type mcpCommand struct {
	Addr string `placeholder:"HOST:PORT" help:"The page's address (default: 127.0.0.1:8080, or any free port)."`
	serverFlags
}

// Run keeps standard output for the protocol, and ends when standard input does.
func (c *mcpCommand) Run(ctx context.Context) error {
	listener, err := c.listen("8080")
	if err != nil {
		return err
	}
	return c.host(ctx, listener, mcpFiles, func(ctx context.Context, server *api.Server, page string) error {
		return server.ServeMCP(ctx, os.Stdin, os.Stdout, page)
	})
}

// listen falls back to any free port, because each MCP client starts its own copy of the program.
func (c *mcpCommand) listen(usual string) (net.Listener, error) {
	if c.Addr != "" {
		return listen(c.Addr)
	}
	if listener, err := listen(usual); err == nil {
		return listener, nil
	}
	return listen("0")
}
