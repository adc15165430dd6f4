package llm

import (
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

// source is the Scene.Source of a model's own moves.
const source = "llm"

// timeoutGrace lets a model report its own timeout, with advice, before its
// caller gives up on it.
const timeoutGrace = 3 * time.Second

// Entries returns a player for each model. Out of tries, one returns an
// *ai.Failure; it never falls back on another player itself. If the endpoint
// asked for a pause, the error also has a method RetryAfter() time.Duration.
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

// RulePrompt returns the rules as Player 2 is told them under a game's default
// parameters, or "" for an unknown game.
func RulePrompt(name string, locale ai.Locale) string {
	variant, err := ai.Games().New(name, nil)
	if err != nil {
		return ""
	}
	return RulePromptFor(variant.Rules(), locale)
}

// RulePromptFor is RulePrompt for one game's own parameters.
func RulePromptFor(rules engine.Rules, locale ai.Locale) string {
	if !prompt.Knows(rules.Game()) {
		return ""
	}
	return prompt.Rules(rules, locale, engine.Player2)
}

type player struct {
	model  Model
	client *chat.Client
	// Moves and speech queue apart, so that talk never holds up a move.
	moves, speech *queue.Queue
	// thinks is set once the model has been seen to reason before it answers.
	thinks atomic.Bool
}

func newPlayer(m Model, endpoint chat.Config) *player {
	return &player{model: m, client: chat.New(endpoint), moves: queue.New(m.Concurrency), speech: queue.New(m.Concurrency)}
}

func (p *player) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return p.decide(ctx, p.model.placeQuestion(turn))
}

func (p *player) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	q, err := p.model.moveQuestion(ctx, turn)
	if err != nil {
		return ai.Decision{}, err
	}
	return p.decide(ctx, q)
}

// withSlot runs work in one of the slots. The deadline includes the wait for it,
// so a game never hangs behind others.
func (p *player) withSlot(ctx context.Context, slots *queue.Queue, client string, work func(context.Context) error) error {
	timed, cancel := context.WithTimeout(ctx, p.model.Timeout)
	defer cancel()
	err := slots.Acquire(timed, client)
	if err == nil {
		var took time.Duration
		defer func() { slots.Release(took) }()
		start := time.Now()
		err = work(timed)
		// A quick refusal says nothing of how long an answer takes.
		failure, failed := errors.AsType[*ai.Failure](err)
		if ctx.Err() == nil && !errors.Is(err, queue.ErrBusy) && (!failed || failure.Reason != ai.ProviderError && failure.Reason != ai.Budget) {
			took = time.Since(start)
		}
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, queue.ErrBusy):
		return &ai.Failure{Reason: ai.Timeout, Advice: fmt.Sprintf(
			"the model is too busy to answer within %v, and was not called: raise --llm-concurrency or concurrency:, and --max-model-calls",
			p.model.Timeout)}
	case timed.Err() != nil || errors.Is(err, errNoTime):
		return &ai.Failure{Reason: ai.Timeout, Advice: fmt.Sprintf(
			"no answer within %v: raise --llm-timeout or timeout:, or lower the reasoning effort", p.model.Timeout)}
	}
	return err
}

var errNoTime = errors.New("too little time is left for another call")

func (p *player) noteThinking(r chat.Reply, call *ai.Call) {
	if r.Reasoning != "" || call.ReasoningTokens > 0 || reply.Thinks(r.Content) || r.CutOff && r.Content == "" {
		p.thinks.Store(true)
	}
}
