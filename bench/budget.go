package bench

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"periscope/bench/internal/journal"
)

var errBudget = errors.New("the budget is spent")

// An amount is tokens and their cost.
type amount [2]float64

var unlimited = amount{math.Inf(1), math.Inf(1)}

func (a amount) plus(times float64, b amount) amount {
	return amount{a[0] + times*b[0], a[1] + times*b[1]}
}

func (a amount) reaches(limit amount) bool { return a[0] >= limit[0] || a[1] >= limit[1] }

// A budget limits what a run's models spend together, in all its sessions, and
// shares it evenly among them.
type budget struct {
	limit amount
	// longest is the most turns in a game, or 0 in the position test.
	longest int

	mu       sync.Mutex
	changed  *sync.Cond
	spent    amount
	accounts map[*player]*account
}

type account struct {
	spent, share amount
	// turns counts the turns that were paid for, however many calls each took.
	turns int
	// lastMove holds the move last asked in each game, and inPlay the games that
	// are being played.
	lastMove map[int]int
	inPlay   map[int]bool
}

// openBudget counts what a journal, which may be nil, has spent.
func (p *plan) openBudget(saved *journal.Journal) (*budget, error) {
	b := &budget{
		limit:    amount{cmp.Or(float64(p.TokenBudget), unlimited[0]), cmp.Or(p.CostBudget, unlimited[1])},
		accounts: map[*player]*account{},
	}
	b.changed = sync.NewCond(&b.mu)
	if p.Positions == 0 {
		b.longest = p.variant.Rules().Size().Area()
	}
	for _, who := range p.players {
		if who.model != nil {
			b.accounts[who] = &account{share: b.limit, lastMove: map[int]int{}, inPlay: map[int]bool{}}
		}
	}
	if saved == nil || len(b.accounts) == 0 {
		return b, nil
	}
	return b, saved.Calls(func(call *journal.Call) error {
		b.spend(p.find(call.Player), call)
		return nil
	})
}

// divide shares out evenly what all but these models have left. One that has
// already spent more than its share gets no more.
func (b *budget) divide(models []*player) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i := range b.limit {
		left, spent := b.limit[i]-b.spent[i], make([]float64, len(models))
		for j, who := range models {
			spent[j] = b.accounts[who].spent[i]
			left += spent[j]
		}
		slices.Sort(spent)
		for n := len(spent); n > 1 && spent[n-1] > left/float64(n); n-- {
			left, spent = left-spent[n-1], spent[:n-1]
		}
		for _, who := range models {
			b.accounts[who].share[i] = left / float64(len(spent))
		}
	}
}

// begin waits until a model's share can pay for the rest of its games in play
// and for this one too, or until none is in play. So a budget runs out in one
// game rather than in many.
func (b *budget) begin(who *player, game, movesMade int) (done func()) {
	a := b.accounts[who]
	if a == nil || b.longest == 0 || b.limit == unlimited {
		return func() {}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(a.inPlay) > 0 && !a.affords(b.longest, b.longest-movesMade) {
		b.changed.Wait()
	}
	a.inPlay[game] = true
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(a.inPlay, game)
		b.changed.Broadcast()
	}
}

func (a *account) affords(longest, turns int) bool {
	for game := range a.inPlay {
		turns += longest - a.lastMove[game]
	}
	return a.spent[0] > 0 && !a.spent.plus(float64(turns)/float64(max(a.turns, 1)), a.spent).reaches(a.share)
}

func (b *budget) spend(who *player, call *journal.Call) {
	a := b.accounts[who]
	if a == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	price := amount{float64(call.InputTokens + call.OutputTokens), who.price().Of(call)}
	a.spent, b.spent = a.spent.plus(1, price), b.spent.plus(1, price)
	if last, begun := a.lastMove[call.Number]; call.Answered() && (!begun || last != call.Move) {
		a.turns++
		a.lastMove[call.Number] = call.Move
	}
	b.changed.Broadcast()
}

func (b *budget) check(who *player) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if a := b.accounts[who]; a != nil && (a.spent.reaches(a.share) || b.spent.reaches(b.limit)) {
		return errBudget
	}
	return nil
}

// String says what has been spent.
func (b *budget) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.spent[1] == 0 {
		return fmt.Sprintf("%.0f tokens used", b.spent[0])
	}
	return fmt.Sprintf("%.0f tokens used at a cost of %.4f", b.spent[0], b.spent[1])
}
