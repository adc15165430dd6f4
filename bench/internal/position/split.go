package position

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"

	"periscope/bench/internal/journal"
	"periscope/engine"
)

// hashOf is the same for all rotations and reflections of a board. It must never
// change, because it keeps a position in one split for good.
func hashOf(seen engine.Seen) uint64 {
	size, marks := seen.Size, strings.Join(seen.Rows(), "")
	least := []byte(marks)
	for t := range size.Transforms() {
		mark := func(i int) byte {
			return marks[size.Index(t.Cell(engine.Cell{X: i % size.Width, Y: i / size.Width}, size))]
		}
		// Most images differ from the least so far within a few cells.
		i := 0
		for i < len(least) && mark(i) == least[i] {
			i++
		}
		if i < len(least) && mark(i) < least[i] {
			for ; i < len(least); i++ {
				least[i] = mark(i)
			}
		}
	}
	sum := sha256.Sum256(least)
	return binary.BigEndian.Uint64(sum[:])
}

// SplitOf assigns half of all boards to training and half to testing, whatever the task, seed and parameters.
func SplitOf(seen engine.Seen) string {
	if hashOf(seen)>>63 == 0 {
		return journal.Train
	}
	return journal.Test
}

// A Set remembers boards in 4 MiB, with one bit for each hash. It never takes a repeated
// board for a new one. With a million boards, it takes 3% of new ones for repeats.
type Set struct{ words [1 << 19]uint64 }

// Add includes a board, with its rotations and reflections, and reports whether it is new.
func (s *Set) Add(seen engine.Seen) bool {
	hash := hashOf(seen)
	word, bit := &s.words[hash/64%uint64(len(s.words))], uint64(1)<<(hash%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}
