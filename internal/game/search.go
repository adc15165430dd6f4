package game

import (
	"context"
	"runtime"
)

type workersKey struct{}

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
