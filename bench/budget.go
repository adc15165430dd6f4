package bench

import (
	"errors"
	"fmt"
	"sync"

	"periscope/bench/internal/journal"
	"periscope/llm"
)

var errBudget = errors.New("the budget is spent")

// A budget limits what a run's models spend together, in all its sessions.
type budget struct {
	// A limit of 0 is none.
	tokenLimit int
	costLimit  float64

	mu     sync.Mutex
	tokens int
	cost   float64
}

func (r *run) openBudget() (*budget, error) {
	b := &budget{tokenLimit: r.TokenBudget, costLimit: r.CostBudget}
	return b, r.modelCalls(func(who *player, call *journal.Call) error {
		b.spend(who.model.Price, call)
		return nil
	})
}

// modelCalls visits the saved calls of this run's models.
func (r *run) modelCalls(visit func(*player, *journal.Call) error) error {
	if !r.hasModel() {
		return nil
	}
	return r.journal.Calls(func(call *journal.Call) error {
		if who := r.find(call.Player); who != nil && who.model != nil {
			return visit(who, call)
		}
		return nil
	})
}

func (b *budget) spend(price llm.Price, call *journal.Call) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tokens += call.InputTokens + call.OutputTokens
	b.cost += price.Cost(call.InputTokens, call.OutputTokens)
}

func (b *budget) check() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.tokenLimit > 0 && b.tokens >= b.tokenLimit || b.costLimit > 0 && b.cost >= b.costLimit {
		return errBudget
	}
	return nil
}

// String says what has been spent.
func (b *budget) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cost == 0 {
		return fmt.Sprintf("%d tokens used", b.tokens)
	}
	return fmt.Sprintf("%d tokens used at a cost of %.4f", b.tokens, b.cost)
}
