package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/queue"
	"periscope/llm/internal/chat"
	"periscope/llm/internal/prompt"
	"periscope/llm/internal/reply"
)

// timeoutGrace lets a model report its own timeout, with advice, before its
// caller gives up on it.
const timeoutGrace = 3 * time.Second

// Entries returns a player for each model. One that runs out of tries returns an
// *ai.Failure, and leaves the fallback to its caller. If the endpoint asked for a
// pause, the error also has a method RetryAfter() time.Duration.
func Entries(models []Model) ai.Roster {
	var roster ai.Roster
	for _, m := range models {
		m = m.WithDefaults()
		roster = append(roster, ai.Entry{
			Name:        m.Name,
			Title:       m.title(),
			Description: fmt.Sprintf("The language model %s, with the %s prompt.", m.ID, m.Prompt),
			Games:       slices.DeleteFunc(ai.Games().Names(), func(name string) bool { return !prompt.Knows(name) }),
			Metered:     true,
			Timeout:     m.Timeout + timeoutGrace,
			Player:      newPlayer(m, m.endpoint()),
		})
	}
	return roster
}

// RulePrompt returns the rules as Player 2 is told them, or Player 1 in a game with one seat. It returns "" for
// an unknown game.
func RulePrompt(rules engine.Rules, locale ai.Locale) string {
	if !prompt.Knows(rules.Game()) {
		return ""
	}
	seat := engine.Player2
	if v, err := ai.Games().Of(rules); err == nil && !v.Duel() {
		seat = engine.Player1
	}
	return prompt.Rules(prompt.Style{Locale: locale}, rules, seat)
}

type player struct {
	model  Model
	client *chat.Client
	// Moves and speech have separate queues, so that talk never holds up a move.
	moves, speech *queue.Queue
	// flexibleDeadline says that the client keeps the time, and leaves out the
	// wait in the endpoint's own queue.
	flexibleDeadline bool
	// thinks is set once the model has been seen to reason before it answers.
	thinks atomic.Bool
}

func newPlayer(m Model, endpoint chat.Config) *player {
	return &player{
		model:            m,
		client:           chat.New(endpoint),
		moves:            queue.New(m.Concurrency),
		speech:           queue.New(m.Concurrency),
		flexibleDeadline: endpoint.Queue != nil,
	}
}

func (p *player) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return p.decide(ctx, p.model.placeQuestion(turn))
}

func (p *player) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	q, err := p.model.moveQuestion(ctx, turn, nil)
	if err != nil {
		return ai.Decision{}, err
	}
	return p.decide(ctx, q)
}

// Estimate allows one try, because only a benchmark's positions ask for chances.
func (p *player) Estimate(ctx context.Context, asked ai.Question) ([]float64, error) {
	q, err := p.model.moveQuestion(ctx, asked.Turn, asked.Cells)
	if err != nil {
		return nil, err
	}
	v, err := p.answer(ctx, q)
	return v.chances, err
}

// withSlot runs work in one of the slots, and sets the request's deadline. That
// includes the wait for the slot, so a game never hangs behind others.
func (p *player) withSlot(
	ctx context.Context, slots *queue.Queue, client string, request *chat.Request, work func(context.Context) error,
) error {
	request.Needs = slots.Usual()
	request.Deadline = time.Now().Add(p.model.Timeout)
	timed := ctx
	if !p.flexibleDeadline {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadline(ctx, request.Deadline)
		defer cancel()
		request.Deadline, _ = timed.Deadline() // The caller's may be sooner.
	}
	if err := slots.Acquire(timed, client); err != nil {
		return cmp.Or(ctx.Err(), p.explainTimeout(err))
	}
	var took time.Duration
	defer func() { slots.Release(took) }()

	start := time.Now()
	err := work(timed)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if modelWasAsked(err) {
		took = time.Since(start)
	}
	return p.explainTimeout(err)
}

// modelWasAsked is false after a refusal, which says nothing of how long an answer takes.
func modelWasAsked(err error) bool {
	if failure, ok := errors.AsType[*ai.Failure](err); ok {
		return failure.Reason != ai.ProviderError && failure.Reason != ai.Budget
	}
	return !errors.Is(err, queue.ErrBusy)
}

// explainTimeout turns a lack of time into an *ai.Failure, and returns any other error as it is.
func (p *player) explainTimeout(err error) error {
	failure := &ai.Failure{Reason: ai.Timeout}
	switch {
	case errors.Is(err, queue.ErrBusy):
		failure.Advice = fmt.Sprintf("the model is too busy to answer within %v, and was not called: "+
			"raise --llm-concurrency or concurrency:, and --max-model-calls", p.model.Timeout)
	case errors.Is(err, context.DeadlineExceeded):
		failure.Advice = fmt.Sprintf(
			"no answer within %v: raise --llm-timeout or timeout:, or lower the reasoning effort", p.model.Timeout)
	default:
		return err
	}
	return failure
}

func (p *player) noteThinking(r chat.Reply, call *ai.Call) {
	silentlyCutOff := r.CutOff && r.Content == ""
	if r.Reasoning != "" || call.ReasoningTokens > 0 || reply.Thinks(r.Content) || silentlyCutOff {
		p.thinks.Store(true)
	}
}
