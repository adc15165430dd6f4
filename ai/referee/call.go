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
	// stopGrace lets a player that heeds its context record its last call.
	stopGrace = 250 * time.Millisecond
)

// A result is what a player's method returned.
type result[Out any] struct {
	out Out
	err error
}

// call runs one of a player's methods, and gives a failure its reason.
func call[In, Out any](ctx context.Context, e ai.Entry, in In, method func(context.Context, In) (Out, error)) (Out, error) {
	var r result[Out]
	if e.BuiltIn() {
		r = recovering(ctx, in, method)
	} else {
		r = within(ctx, cmp.Or(e.Timeout, defaultTimeout), in, method)
	}
	if r.err != nil {
		var none Out
		return none, cmp.Or(ctx.Err(), failure(e, r.err))
	}
	return r.out, nil
}

func recovering[In, Out any](ctx context.Context, in In, method func(context.Context, In) (Out, error)) (r result[Out]) {
	defer func() {
		if problem := recover(); problem != nil {
			r.err = &ai.Failure{Reason: ai.Crashed, Advice: fmt.Sprintf("it panicked: %v", problem)}
		}
	}()
	r.out, r.err = method(ctx, in)
	return r
}

// within gives a method a time limit. One that overruns is left to finish
// alone, as a goroutine cannot be stopped.
func within[In, Out any](ctx context.Context, timeout time.Duration, in In, method func(context.Context, In) (Out, error)) (r result[Out]) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	done := make(chan result[Out], 1)
	go func() { done <- recovering(ctx, in, method) }()
	select {
	case r = <-done:
	case <-ctx.Done():
		select {
		case r = <-done:
		case <-time.After(stopGrace):
			r.err = ctx.Err()
		}
	}
	if _, explained := errors.AsType[*ai.Failure](r.err); !explained && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		r.err = &ai.Failure{Reason: ai.Timeout, Advice: fmt.Sprintf("it gave no answer within %v", timeout)}
	}
	return r
}

// failure gives an error its reason. A refusal by the rules is reduced to its
// code, because its detail may describe the player's fleet.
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
