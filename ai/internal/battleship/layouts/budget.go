package layouts

import (
	"errors"
	"math"

	"periscope/ai/game"
)

// errOverBudget ends a search that has used all its steps.
var errOverBudget = errors.New("the search is over its budget")

// A step is about ten nanoseconds of work, so this is about a millisecond.
const stepsPerCheckpoint = 100_000

const unlimited = math.MaxInt

// A meter counts a search's steps. Budgets are in steps and not in time, so that
// a result does not depend on the machine or its load.
type meter struct {
	pacer                    game.Pacer
	steps, limit, checkpoint int
	err                      error
}

// spend reports whether the search may go on after n more steps.
func (m *meter) spend(n int) bool {
	m.steps += n
	if m.steps >= m.checkpoint {
		m.check()
	}
	return m.err == nil
}

func (m *meter) check() {
	m.checkpoint = min(m.steps+stepsPerCheckpoint, m.limit)
	if m.err == nil {
		m.err = m.pacer.Checkpoint()
	}
	if m.err == nil && m.steps > m.limit {
		m.err = errOverBudget
	}
}
