package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/engine"
)

// A toolFunc runs a tool. It returns a refusal as an *engine.Error.
type toolFunc[Result any] func(ctx context.Context, caller Caller, args arguments) (Result, error)

// handler adapts a toolFunc to the SDK. A refusal becomes a tool error, which the model can read and correct, rather
// than a protocol error, which only its client would see.
func handler[Result any](
	s *Server, input *jsonschema.Schema, run toolFunc[Result], format func(Result, *engine.Error) *mcp.CallToolResult,
) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, err := runTool(ctx, request, input, run)
		refusal, refused := errors.AsType[*engine.Error](err)
		if err == nil || refused {
			return format(result, refusal), nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		s.config.Logger.ErrorContext(ctx, "tool failed", "tool", request.Params.Name, "error", err)
		return format(result, &engine.Error{Code: "internal_error", Detail: "the server failed: see its log"}), nil
	}
}

func runTool[Result any](
	ctx context.Context, request *mcp.CallToolRequest, input *jsonschema.Schema, run toolFunc[Result],
) (result Result, err error) {
	defer func() {
		// The SDK calls from its own goroutine, where a panic would end the process.
		if problem := recover(); problem != nil {
			err = fmt.Errorf("panic: %v\n%s", problem, debug.Stack())
		}
	}()
	args, err := readArguments(jsontext.Value(request.Params.Arguments), input)
	if err != nil {
		return result, err
	}
	return run(ctx, callerOf(ctx), args)
}
