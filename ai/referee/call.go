package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"periscope/ai"
	"periscope/engine"
)

const (
	defaultTimeout = time.Minute
	// stopGrace is how long a cancelled player has to record its last call and return.
	stopGrace = 250 * time.Millisecond
)

// A method is one of a player's methods, such as Move or Talk.
type method[In, Out any] func(context.Context, In) (Out, error)

// A result is what a player's method returned.
type result[Out any] struct {
	out Out
	err error
}

// call runs one of a player's methods, and turns its error into an *ai.Failure.
func call[In, Out any](ctx context.Context, e ai.Entry, in In, run method[In, Out]) (Out, error) {
	var r result[Out]
	if e.BuiltIn() {
		r = recoverPanic(ctx, in, run)
	} else {
		r = withTimeout(ctx, cmp.Or(e.Timeout, defaultTimeout), in, run)
	}
	if r.err != nil {
		var none Out
		return none, cmp.Or(ctx.Err(), failure(e, r.err))
	}
	return r.out, nil
}

func recoverPanic[In, Out any](ctx context.Context, in In, run method[In, Out]) (r result[Out]) {
	defer func() {
		if problem := recover(); problem != nil {
			r.err = &ai.Failure{Reason: ai.Crashed, Advice: fmt.Sprintf("it panicked: %v", problem)}
		}
	}()
	r.out, r.err = run(ctx, in)
	return r
}

// withTimeout gives a method a time limit. One that overruns is left running,
// because a goroutine cannot be stopped.
func withTimeout[In, Out any](ctx context.Context, timeout time.Duration, in In, run method[In, Out]) (r result[Out]) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	done := make(chan result[Out], 1)
	go func() { done <- recoverPanic(ctx, in, run) }()
	select {
	case r = <-done:
	case <-ctx.Done():
		select {
		case r = <-done:
		case <-time.After(stopGrace):
			r.err = ctx.Err()
		}
	}
	_, explained := errors.AsType[*ai.Failure](r.err)
	if !explained && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		r.err = &ai.Failure{Reason: ai.Timeout, Advice: fmt.Sprintf("it gave no answer within %v", timeout)}
	}
	return r
}

// failure turns a player's error into an *ai.Failure. It keeps only the code of a
// refusal by the rules, because its detail may describe the player's fleet.
func failure(e ai.Entry, err error) error {
	if _, ok := errors.AsType[*ai.Failure](err); ok {
		return err
	}
	switch code := engine.CodeOf(err); {
	case code != "":
		return illegal("the rules refuse its move as " + string(code))
	case e.IsModel():
		return &ai.Failure{Reason: ai.ProviderError, Advice: err.Error()}
	}
	return &ai.Failure{Reason: ai.Crashed, Advice: err.Error()}
}

func illegal(advice string) error { return &ai.Failure{Reason: ai.Illegal, Advice: advice} }
