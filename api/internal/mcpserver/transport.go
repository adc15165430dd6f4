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
	err := s.protocol(mcp.SupportedProtocolVersions()).Run(context.WithValue(ctx, callerKey{}, caller), &mcp.IOTransport{Reader: in, Writer: out})
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// An Endpoint serves Streamable HTTP. The SDK runs stateless and the session id
// is ours, so an idle client costs nothing and any replica answers any request.
type Endpoint struct{ handler http.Handler }

// Endpoint returns an Endpoint that leaves the checks on a request's host,
// origin and size to its user.
func (s *Server) Endpoint() Endpoint {
	server := s.protocol(slices.DeleteFunc(mcp.SupportedProtocolVersions(), func(v string) bool { return v == withBatches }))
	server.AddReceivingMiddleware(avoidBatches, preferSessions, endWithRequest)
	return Endpoint{mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: -1,
	})}
}

// Serve answers a POST whose body has been read, or returns a refusal.
func (e Endpoint) Serve(w http.ResponseWriter, r *http.Request, body []byte, caller Caller) error {
	// A batch fails here too: it would be many calls for one request's allowance.
	message, err := jsonrpc.DecodeMessage(body)
	if err != nil {
		return engine.Errorf(wire.Malformed, `the body must be one JSON-RPC message, such as {"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.Method == "initialize" {
		w.Header().Set(sessionHeader, newSessionID(request.Params))
	}
	caller.connection = r.Header.Get(sessionHeader)
	caller.app = strings.HasSuffix(caller.connection, appSuffix)
	r = r.Clone(context.WithValue(context.WithValue(r.Context(), callerKey{}, caller), requestKey{}, r.Context()))
	r.Body = io.NopCloser(bytes.NewReader(body))
	// As on every route, the body is JSON whatever curl has called it.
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
		if params, ok := request.GetParams().(*mcp.InitializeParams); ok && params != nil && params.ProtocolVersion == withBatches {
			params.ProtocolVersion = beforeBatches
		}
		return next(ctx, method, request)
	}
}

// preferSessions steers a client that asks which versions there are to one with
// sessions, as only those have a latest game. A client that does not ask is
// still served, and names its game in each call.
func preferSessions(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "subscriptions/listen" {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this server sends no notifications"}
		}
		result, err := next(ctx, method, request)
		if found, ok := result.(*mcp.DiscoverResult); ok && err == nil {
			found.SupportedVersions = slices.DeleteFunc(slices.Clone(found.SupportedVersions), func(v string) bool { return v >= firstSessionless })
		}
		return result, err
	}
}

type requestKey struct{}

// endWithRequest frees a wait whose client has hung up. The SDK would let it run
// on, for a resumed stream that we do not offer.
func endWithRequest(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(ctx.Value(requestKey{}).(context.Context), cancel)()
		return next(ctx, method, request)
	}
}
