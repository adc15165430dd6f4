//go:build !linux

package session

import "context"

// atLowPriority just runs work: only Linux gives a thread its own niceness.
func atLowPriority[T any](ctx context.Context, search func(context.Context) (T, error)) (T, error) {
	return search(ctx)
}
