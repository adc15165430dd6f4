package deduce

import (
	"context"
	"runtime"
	"sync"
)

// lanes is the number of parts into which a search is cut. It is fixed, so
// that the cores in use change when a result comes and never what it is.
const lanes = 2

// sideBySideSteps is the least work that repays waking a second core.
const sideBySideSteps = 1 << 20

type workersKey struct{}

// WithWorkers caps the cores that one search under the context uses. The cap
// is asked for each time the search could fork.
func WithWorkers(ctx context.Context, workers func() int) context.Context {
	return context.WithValue(ctx, workersKey{}, workers)
}

// inLanes runs every lane, side by side if the work is worth a second core.
func inLanes(ctx context.Context, worthwhile bool, run func(lane int)) {
	workers, capped := ctx.Value(workersKey{}).(func() int)
	if !worthwhile || capped && workers() < lanes || runtime.GOMAXPROCS(0) < lanes {
		for lane := range lanes {
			run(lane)
		}
		return
	}
	var others sync.WaitGroup
	for lane := 1; lane < lanes; lane++ {
		others.Go(func() { run(lane) })
	}
	run(0)
	others.Wait()
}
