// Package budget limits what a run's models spend together, and shares the limit
// evenly among them. Start at Open.
package budget

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
)

// ErrSpent says that a model may make no more calls.
var ErrSpent = errors.New("the budget is spent")

// An Amount is some tokens and their cost.
type Amount struct{ Tokens, Cost float64 }

var unlimited = Amount{math.Inf(1), math.Inf(1)}

// Plus returns the sum of two amounts.
func (a Amount) Plus(b Amount) Amount { return Amount{a.Tokens + b.Tokens, a.Cost + b.Cost} }

// Times returns a multiple of a.
func (a Amount) Times(n float64) Amount { return Amount{n * a.Tokens, n * a.Cost} }

func (a Amount) reaches(limit Amount) bool { return a.Tokens >= limit.Tokens || a.Cost >= limit.Cost }

// String describes an amount that has been spent.
func (a Amount) String() string {
	printer := message.NewPrinter(language.English)
	if a.Cost == 0 {
		return printer.Sprintf("%.0f tokens used", a.Tokens)
	}
	return printer.Sprintf("%.0f tokens used at a cost of %.4f", a.Tokens, a.Cost)
}

// A Budget counts every call of a run, however often the run was resumed. It is
// safe for concurrent use.
type Budget struct {
	limit Amount
	// maxTurns is the most turns in a game, or 0 in the position test.
	maxTurns int

	mu       sync.Mutex
	changed  *sync.Cond
	spent    Amount
	accounts map[*plan.Player]*account
}

// An account is one model's part of the budget.
type account struct {
	spent, share Amount
	// turns counts the turns that were paid for, however many calls each took.
	turns int
	// lastMove holds the move last asked in each game.
	lastMove map[int]int
	// inPlay holds the games that are being played.
	inPlay map[int]bool
}

// Open returns a plan's budget, less what its journal has spent. The journal may be nil.
func Open(p *plan.Plan, saved *journal.Journal) (*Budget, error) {
	b := &Budget{accounts: map[*plan.Player]*account{}}
	b.limit.Tokens = cmp.Or(float64(p.TokenBudget), unlimited.Tokens)
	b.limit.Cost = cmp.Or(p.CostBudget, unlimited.Cost)
	b.changed = sync.NewCond(&b.mu)
	if !p.AsksPositions() {
		b.maxTurns = p.Variant.Rules().Size().Area()
	}
	for _, who := range p.Players {
		if who.Model != nil {
			b.accounts[who] = &account{share: b.limit, lastMove: map[int]int{}, inPlay: map[int]bool{}}
		}
	}
	if saved == nil || len(b.accounts) == 0 {
		return b, nil
	}
	return b, saved.Calls(func(call *journal.Call) error {
		b.Spend(p.Find(call.Player), call)
		return nil
	})
}

// Divide shares what is left of the budget among some models, so that their totals come out even.
func (b *Budget) Divide(models []*plan.Player) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var tokens, costs []float64
	for _, who := range models {
		tokens = append(tokens, b.accounts[who].spent.Tokens)
		costs = append(costs, b.accounts[who].spent.Cost)
	}
	share := Amount{
		Tokens: evenShare(b.limit.Tokens-b.spent.Tokens, tokens),
		Cost:   evenShare(b.limit.Cost-b.spent.Cost, costs),
	}
	for _, who := range models {
		b.accounts[who].share = share
	}
}

// evenShare returns the total that each spender may reach. One that is past it gets no more.
func evenShare(left float64, spent []float64) float64 {
	total := left
	for _, each := range spent {
		total += each
	}
	slices.Sort(spent)
	n := len(spent)
	for ; n > 1 && spent[n-1] > total/float64(n); n-- {
		total -= spent[n-1]
	}
	return total / float64(n)
}

// BeginGame waits until a model's share can pay for its games in play and for
// this one too, or until none is in play. A budget then leaves one game
// unfinished, and not many.
func (b *Budget) BeginGame(who *plan.Player, game, movesMade int) (done func()) {
	a := b.accounts[who]
	if a == nil || b.maxTurns == 0 || b.limit == unlimited {
		return func() {}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(a.inPlay) > 0 && !a.affordsAnotherGame(b.maxTurns, movesMade) {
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

func (a *account) affordsAnotherGame(maxTurns, movesMade int) bool {
	turns := maxTurns - movesMade
	for game := range a.inPlay {
		turns += maxTurns - a.lastMove[game]
	}
	needed := a.spent.Times(float64(turns) / float64(max(a.turns, 1)))
	return a.spent.Tokens > 0 && !a.spent.Plus(needed).reaches(a.share)
}

// Spend counts a call. Only a model's calls cost anything.
func (b *Budget) Spend(who *plan.Player, call *journal.Call) {
	a := b.accounts[who]
	if a == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	price := Amount{Tokens: float64(call.InputTokens + call.OutputTokens), Cost: who.Price().Of(call)}
	a.spent = a.spent.Plus(price)
	b.spent = b.spent.Plus(price)
	if last, begun := a.lastMove[call.Number]; call.Answered() && (!begun || last != call.Move) {
		a.turns++
		a.lastMove[call.Number] = call.Move
	}
	b.changed.Broadcast()
}

// Check returns ErrSpent if a model has used up its share, or the run its budget.
func (b *Budget) Check(who *plan.Player) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if a := b.accounts[who]; a != nil && (a.spent.reaches(a.share) || b.spent.reaches(b.limit)) {
		return ErrSpent
	}
	return nil
}

// Spent returns what all the models have spent.
func (b *Budget) Spent() Amount {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent
}

// SpentBy returns what one model has spent, and on how many turns.
func (b *Budget) SpentBy(who *plan.Player) (spent Amount, turns int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.accounts[who].spent, b.accounts[who].turns
}

// Affords reports whether a further amount stays under the limit.
func (b *Budget) Affords(more Amount) bool { return !b.Spent().Plus(more).reaches(b.limit) }
