package session

import (
	"context"
	"runtime"
	"syscall"
)

// niceness leaves a search about a tenth of a core that others want all of.
const niceness = 10

// atLowPriority runs a search on a thread of its own with a low priority. Otherwise a
// request that wakes on the search's core waits out the kernel's time slice.
func atLowPriority[T any](ctx context.Context, search func(context.Context) (T, error)) (result T, err error) {
	panicked := make(chan any)
	go func() {
		defer func() { panicked <- recover() }()
		// Never unlocked: a priority cannot be raised again, so the thread must end.
		runtime.LockOSThread()
		// If this is refused, the search merely runs at the usual priority.
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), niceness)
		result, err = search(ctx)
	}()
	if problem := <-panicked; problem != nil {
		panic(problem)
	}
	return result, err
}
