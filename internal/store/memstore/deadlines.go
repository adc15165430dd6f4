package memstore

import (
	"container/heap"
	"time"
)

// A deadlineQueue is a min-heap of deadlines, at most one for each game. It implements heap.Interface.
type deadlineQueue struct {
	entries []deadline
	// index is each game's position in entries.
	index map[string]int
}

type deadline struct {
	id string
	at time.Time
}

// set replaces a game's deadline. The zero time removes it.
func (q *deadlineQueue) set(id string, at time.Time) {
	if i, queued := q.index[id]; queued {
		heap.Remove(q, i)
	}
	if !at.IsZero() {
		heap.Push(q, deadline{id, at})
	}
}

// firstDue returns the game with the earliest deadline, if that is now or earlier.
func (q *deadlineQueue) firstDue(now time.Time) (id string, found bool) {
	if len(q.entries) == 0 || q.entries[0].at.After(now) {
		return "", false
	}
	return q.entries[0].id, true
}

func (q *deadlineQueue) Len() int           { return len(q.entries) }
func (q *deadlineQueue) Less(i, j int) bool { return q.entries[i].at.Before(q.entries[j].at) }

func (q *deadlineQueue) Swap(i, j int) {
	q.entries[i], q.entries[j] = q.entries[j], q.entries[i]
	q.index[q.entries[i].id] = i
	q.index[q.entries[j].id] = j
}

func (q *deadlineQueue) Push(entry any) {
	added := entry.(deadline)
	q.index[added.id] = len(q.entries)
	q.entries = append(q.entries, added)
}

func (q *deadlineQueue) Pop() any {
	last := q.entries[len(q.entries)-1]
	q.entries = q.entries[:len(q.entries)-1]
	delete(q.index, last.id)
	return last
}
