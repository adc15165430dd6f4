package bench

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// forEach calls do for the numbers from first to last, on several workers, and
// starts no more after an error.
func forEach(first, last, workers int, do func(n int) error) error {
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

// inOrder produces a value for each number from first to last, some at once,
// and consumes them in order. It holds only a few at a time.
func inOrder[T any](first, last, workers int, produce func(n int) (T, error), consume func(T) error) error {
	const batchPerWorker = 16
	for ; first <= last; first += workers * batchPerWorker {
		batch := make([]T, min(workers*batchPerWorker, last-first+1))
		err := forEach(0, len(batch)-1, workers, func(i int) (err error) {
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
