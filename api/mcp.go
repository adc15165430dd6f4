package api

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"

	"periscope/api/internal/mcpserver"
	"periscope/web/chat"
)

// ServeMCP serves one MCP client over a pair of streams, such as standard input
// and output, until in or the context ends. Its links lead to page, the address
// at which a browser finds this server. The client needs no API key.
func (s *Server) ServeMCP(ctx context.Context, in io.ReadCloser, out io.WriteCloser, page string) error {
	caller := mcpserver.Caller{Client: stdioClient, Page: strings.TrimSuffix(page, "/")}
	return s.newMCP().ServeStream(ctx, in, out, caller)
}

func (s *Server) newMCP() *mcpserver.Server {
	return mcpserver.New(mcpserver.Config{
		Sessions:    s.sessions,
		Roster:      s.config.Roster,
		RulePrompt:  s.config.RulePrompt,
		App:         chat.HTML,
		Logger:      s.config.Logger,
		Version:     s.config.Version,
		Connections: cmp.Or(s.config.Games, DefaultLimits().Games),
		TTL:         s.config.GameTTL,
		Count:       s.store.Increment,
		EnterStream: s.streams.enter,
		CheckKey:    s.checkKey,
	})
}

func (s *Server) mcp() handler {
	endpoint := s.newMCP().Endpoint()
	return func(w http.ResponseWriter, r *http.Request) error {
		body, err := decode(s, r, func(body []byte) ([]byte, error) { return body, nil })
		if err != nil {
			return err
		}
		caller := mcpserver.Caller{Client: s.proxies.client(r), HasKey: s.hasKey(r), Page: s.pageOf(r)}
		return endpoint.Serve(w, r, body, caller)
	}
}

// pageOf is the address by which a request reached the server.
func (s *Server) pageOf(r *http.Request) string {
	page := url.URL{Scheme: "http", Host: r.Host}
	if r.TLS != nil || strings.EqualFold(s.proxies.forwarded(r, "X-Forwarded-Proto"), "https") {
		page.Scheme = "https"
	}
	page.Host = cmp.Or(s.proxies.forwarded(r, "X-Forwarded-Host"), page.Host)
	return page.String() + s.prefixOf(r)
}
