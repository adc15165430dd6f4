package mcpserver

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/api/internal/wire"
	"periscope/engine"
)

const (
	sessionHeader = "Mcp-Session-Id"
	versionHeader = "Mcp-Protocol-Version"
	// firstSessionless is the version of the protocol that dropped sessions.
	firstSessionless = "2026-07-28"
	// withBatches is the one version that requires batches, which the endpoint
	// refuses. A client that asks for it is offered the version before.
	withBatches, beforeBatches = "2025-03-26", "2024-11-05"
	// appSuffix ends the session id of a host that has the app, so that any replica knows it.
	appSuffix = ".app"
)

// ServeStream serves one connection of JSON lines, until it or the context ends.
func (s *Server) ServeStream(ctx context.Context, in io.ReadCloser, out io.WriteCloser, caller Caller) error {
	caller.connection = rand.Text()
	server := s.protocol(mcp.SupportedProtocolVersions())
	err := server.Run(withCaller(ctx, caller), &mcp.IOTransport{Reader: in, Writer: out})
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// An Endpoint serves Streamable HTTP. The SDK runs stateless and the session id
// is ours, so an idle client costs nothing and any replica answers any request.
type Endpoint struct{ handler http.Handler }

// Endpoint returns an Endpoint. Its caller must check each request's host, origin and size.
func (s *Server) Endpoint() Endpoint {
	versions := slices.DeleteFunc(mcp.SupportedProtocolVersions(), func(v string) bool { return v == withBatches })
	server := s.protocol(versions)
	server.AddReceivingMiddleware(avoidBatches, preferSessions, endWithRequest)
	options := &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: -1,
	}
	return Endpoint{mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)}
}

// Serve answers a POST whose body has been read, or returns a refusal.
func (e Endpoint) Serve(w http.ResponseWriter, r *http.Request, body []byte, caller Caller) error {
	// This also refuses a batch, whose calls the rate limit would count as one.
	message, err := jsonrpc.DecodeMessage(body)
	if err != nil {
		return engine.Errorf(wire.Malformed,
			`the body must be one JSON-RPC message, such as {"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.Method == "initialize" {
		w.Header().Set(sessionHeader, newSessionID(request.Params))
	}
	caller.connection = r.Header.Get(sessionHeader)
	caller.hasApps = strings.HasSuffix(caller.connection, appSuffix)
	caller.request = r
	r = r.Clone(withCaller(r.Context(), caller))
	r.Body = io.NopCloser(bytes.NewReader(body))
	// As on every route, the body is read as JSON whatever its Content-Type says.
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	if r.Header.Get(versionHeader) == withBatches {
		r.Header.Set(versionHeader, beforeBatches)
	}
	e.handler.ServeHTTP(w, r)
	return nil
}

func newSessionID(initialize json.RawMessage) string {
	var params mcp.InitializeParams
	if json.Unmarshal(initialize, &params) == nil && declaresApps(params.Capabilities) {
		return rand.Text() + appSuffix
	}
	return rand.Text()
}

// avoidBatches offers an older version in place of withBatches. The SDK would
// offer its newest, which such a client does not know.
func avoidBatches(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		params, ok := request.GetParams().(*mcp.InitializeParams)
		if ok && params != nil && params.ProtocolVersion == withBatches {
			params.ProtocolVersion = beforeBatches
		}
		return next(ctx, method, request)
	}
}

// preferSessions steers a client that asks which versions there are to one with
// sessions, so that a new board can get the person's token without storage. A
// client that does not ask is still served.
func preferSessions(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "subscriptions/listen" {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this server sends no notifications"}
		}
		result, err := next(ctx, method, request)
		if found, ok := result.(*mcp.DiscoverResult); ok && err == nil {
			sessionless := func(version string) bool { return version >= firstSessionless }
			found.SupportedVersions = slices.DeleteFunc(slices.Clone(found.SupportedVersions), sessionless)
		}
		return result, err
	}
}

// endWithRequest cancels a call when its HTTP request ends. The SDK would let it
// run on for a resumed stream, which this server does not offer.
func endWithRequest(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(callerOf(ctx).request.Context(), cancel)()
		return next(ctx, method, request)
	}
}
