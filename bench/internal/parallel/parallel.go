// Package parallel runs numbered jobs on several goroutines: ForEach in any
// order, and InOrder where the results must be used in order.
package parallel

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// ForEach calls do for the numbers from first to last, on several workers, and
// starts no more after an error.
func ForEach(first, last, workers int, do func(n int) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(workers)
	for n := first; n <= last && failed.Err() == nil; n++ {
		group.Go(func() error {
			if failed.Err() != nil {
				return nil
			}
			return do(n)
		})
	}
	return group.Wait()
}

// InOrder produces a value for each number from first to last on several
// workers, and consumes the values in order. It works in batches, to bound memory.
func InOrder[T any](first, last, workers int, produce func(n int) (T, error), consume func(T) error) error {
	const batchPerWorker = 16
	for ; first <= last; first += workers * batchPerWorker {
		batch := make([]T, min(workers*batchPerWorker, last-first+1))
		err := ForEach(0, len(batch)-1, workers, func(i int) (err error) {
			batch[i], err = produce(first + i)
			return err
		})
		for i := 0; i < len(batch) && err == nil; i++ {
			err = consume(batch[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
