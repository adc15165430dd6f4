package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// A tool that refuses a call may still return a report, of how the game stands.
type tool func(ctx context.Context, caller Caller, args arguments) (*report, error)

// handle makes a refusal a tool error, which the model reads and can mend,
// rather than a protocol error, which only its client would see.
func (s *Server) handle(input *jsonschema.Schema, run tool) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		report, err := safely(ctx, request, input, run)
		if err == nil {
			return report.result(), nil
		}
		refusal, err := s.refusalFor(ctx, request, err)
		if err != nil {
			return nil, err
		}
		return report.refusal(refusal), nil
	}
}

// refusalFor logs an error that is not a refusal, and hides its text.
func (s *Server) refusalFor(ctx context.Context, request *mcp.CallToolRequest, err error) (*engine.Error, error) {
	if refusal, ok := errors.AsType[*engine.Error](err); ok {
		return refusal, nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.config.Logger.ErrorContext(ctx, "tool failed", "tool", request.Params.Name, "error", err)
	return &engine.Error{Code: "internal_error", Detail: "the server has a fault: its log says more"}, nil
}

// safely reads a call's arguments and runs it.
func safely[T any](
	ctx context.Context, request *mcp.CallToolRequest, input *jsonschema.Schema, run func(context.Context, Caller, arguments) (T, error),
) (result T, err error) {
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
	return run(ctx, ctx.Value(callerKey{}).(Caller), args)
}

// A deed is what a tool does at a seat. Its outcome's Version is
// zero if it makes no event.
type deed func(ctx context.Context, caller Caller, seat session.Seat, body []byte) (session.Outcome, error)

func look(_ context.Context, _ Caller, seat session.Seat, body []byte) (session.Outcome, error) {
	return session.Outcome{Seat: seat}, wire.ReadNothing(body)
}

func (s *Server) move(read wire.Reader) deed {
	return func(ctx context.Context, _ Caller, seat session.Seat, body []byte) (session.Outcome, error) {
		action, err := read(body)
		if err != nil {
			return session.Outcome{}, err
		}
		return s.config.Sessions.Play(ctx, seat, action, computerWait)
	}
}

// atSeat finds the game that a call means, does the deed, and waits as asked.
func (s *Server) atSeat(do deed) tool {
	return func(ctx context.Context, caller Caller, args arguments) (*report, error) {
		p, err := args.takePass()
		if err == nil {
			p, err = s.connections.complete(ctx, caller.connection, p)
		}
		if err != nil {
			return nil, err
		}
		seat, err := s.open(ctx, caller, p)
		if err != nil {
			return nil, err
		}
		wait, err := args.takeWait()
		if err != nil {
			return nil, err
		}
		deadline := time.Now().Add(wait)
		if wait > 0 {
			leave, err := s.config.EnterStream(caller.Client)
			if err != nil {
				return nil, err
			}
			defer leave()
		}
		outcome, err := do(ctx, caller, seat, args.body())
		if err != nil {
			return newReport(caller, session.Outcome{Seat: seat}), err
		}
		outcome.Game = s.config.Sessions.Await(ctx, outcome.Game, time.Until(deadline), worthWaking(seat, outcome))
		if outcome.Game.RematchID != "" {
			next, err := s.followRematches(ctx, caller, outcome.Seat, p.token)
			if err != nil {
				return nil, err
			}
			outcome = session.Outcome{Seat: next}
		}
		return newReport(caller, outcome), nil
	}
}

// worthWaking says when a wait ends, given the seat before a deed and its outcome.
func worthWaking(before session.Seat, after session.Outcome) func(*record.Game) bool {
	me, other := before.Player, before.Player.Other()
	// The end of a game ends a wait, unless the assistant has since spoken or offered a rematch.
	expectsAnswer := againstPerson(before.Game) && before.Game.State.Phase == engine.Finished && (after.Version > 0 || hasOffered(after.Seat, me))
	return func(g *record.Game) bool {
		spokenTo := g.Last(other, record.Talk) > before.Game.Version() || slices.Contains(g.AskedRematch, other)
		return g.State.Turn == me || g.State.Phase == engine.Finished && !expectsAnswer || spokenTo || g.RematchID != ""
	}
}

func (s *Server) open(ctx context.Context, caller Caller, p pass) (session.Seat, error) {
	seat, err := s.config.Sessions.Open(ctx, p.game, p.token)
	if err != nil {
		return session.Seat{}, err
	}
	// Without the app, the assistant has seen the person's token, in their link.
	if seat.Player != assistant(seat.Game.Header) {
		return session.Seat{}, engine.Errorf(session.Unauthorized, "that is the other player's token: pass the seat_token that new-game gave you")
	}
	return s.followRematches(ctx, caller, seat, p.token)
}

// assistant is the assistant's seat: Player 2's, unless the game has only one.
func assistant(h *record.Header) engine.Player {
	if h.Duel() {
		return engine.Player2
	}
	return engine.Player1
}

// againstPerson reports whether a person plays the assistant, and does not just watch.
func againstPerson(g *record.Game) bool { return g.Duel() && !g.Computer(engine.Player1) }
