package store

import (
	"maps"
	"slices"
	"sync"
)

// Watchers implements [Games.Watch] within one process, for a back end to embed.
// The zero value is ready to use.
type Watchers struct {
	mu     sync.Mutex
	byGame map[string][]chan struct{}
}

// Watch implements [Games].
func (w *Watchers) Watch(id string) (changed <-chan struct{}, stop func()) {
	signal := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGame == nil {
		w.byGame = map[string][]chan struct{}{}
	}
	w.byGame[id] = append(w.byGame[id], signal)
	return signal, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.byGame[id] = slices.DeleteFunc(w.byGame[id], func(other chan struct{}) bool { return other == signal })
		if len(w.byGame[id]) == 0 {
			delete(w.byGame, id)
		}
	}
}

// Notify signals a game's watchers. It never blocks.
func (w *Watchers) Notify(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, signal := range w.byGame[id] {
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}

// NotifyAll signals every watcher, for a store that may have missed changes.
func (w *Watchers) NotifyAll() {
	for _, id := range w.Watched() {
		w.Notify(id)
	}
}

// Watched returns the ids of the games that have a watcher.
func (w *Watchers) Watched() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.byGame))
}

// IsWatched reports whether a game has a watcher.
func (w *Watchers) IsWatched(id string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.byGame[id]) > 0
}
