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

// call runs one of a player's methods within its time. A player that overruns
// is left to finish alone, as a goroutine cannot be stopped.
func call[In, Out any](ctx context.Context, e ai.Entry, in In, method func(context.Context, In) (Out, error)) (Out, error) {
	type result struct {
		out Out
		err error
	}
	run := func(ctx context.Context) (r result) {
		defer func() {
			if problem := recover(); problem != nil {
				r.err = &ai.Failure{Reason: ai.Crashed, Advice: fmt.Sprintf("it panicked: %v", problem)}
			}
		}()
		r.out, r.err = method(ctx, in)
		return r
	}
	var r result
	if e.BuiltIn() {
		r = run(ctx)
	} else {
		timeout := cmp.Or(e.Timeout, defaultTimeout)
		timed, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		done := make(chan result, 1)
		go func() { done <- run(timed) }()
		select {
		case r = <-done:
		case <-timed.Done():
			select {
			case r = <-done:
			case <-time.After(stopGrace):
				r.err = timed.Err()
			}
		}
		if _, explained := errors.AsType[*ai.Failure](r.err); !explained && errors.Is(timed.Err(), context.DeadlineExceeded) {
			r.err = &ai.Failure{Reason: ai.Timeout, Advice: fmt.Sprintf("it gave no answer within %v", timeout)}
		}
	}
	if r.err != nil {
		var none Out
		return none, cmp.Or(ctx.Err(), failure(e, r.err))
	}
	return r.out, nil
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
