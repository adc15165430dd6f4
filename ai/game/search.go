package game

import (
	"context"
	"runtime"

	"periscope/engine"
)

type (
	workersKey  struct{}
	pauseKey    struct{}
	analyzerKey struct{}
)

// WithPause has Checkpoint call pause, which may block to let other work run.
// The goroutines of one search may call it at the same time.
func WithPause(ctx context.Context, pause func()) context.Context {
	return context.WithValue(ctx, pauseKey{}, pause)
}

// Checkpoint is where a search may be paused, and returns an error once it must
// stop. A search calls it about every millisecond, holding no lock that another
// search needs.
func Checkpoint(ctx context.Context) error {
	if pause, ok := ctx.Value(pauseKey{}).(func()); ok {
		pause()
	}
	return ctx.Err()
}

// An Analyzer computes a posterior on behalf of a player.
type Analyzer func(context.Context, Variant, engine.Seen, Effort) (Analysis, error)

// WithAnalyzer sends Analyze under the context to analyzer, which may queue it.
func WithAnalyzer(ctx context.Context, analyzer Analyzer) context.Context {
	return context.WithValue(ctx, analyzerKey{}, analyzer)
}

// Analyze is v.Analyze, by way of the context's Analyzer if it has one.
func Analyze(ctx context.Context, v Variant, seen engine.Seen, effort Effort) (Analysis, error) {
	if analyzer, ok := ctx.Value(analyzerKey{}).(Analyzer); ok {
		return analyzer(ctx, v, seen, effort)
	}
	return v.Analyze(ctx, seen, effort)
}

// WithWorkers caps the cores that one search under the context uses.
func WithWorkers(ctx context.Context, workers func() int) context.Context {
	return context.WithValue(ctx, workersKey{}, workers)
}

// Workers is the number of cores that a search may use now. A search asks each
// time it could fork, and its result must not depend on the answer.
func Workers(ctx context.Context) int {
	if workers, capped := ctx.Value(workersKey{}).(func() int); capped {
		return min(workers(), runtime.GOMAXPROCS(0))
	}
	return runtime.GOMAXPROCS(0)
}
