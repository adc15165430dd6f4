package llm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/game"
	"periscope/llm/internal/chat"
	"periscope/llm/internal/prompt"
	"periscope/llm/internal/reply"
)

// source is the Decision.Source of a model's own moves.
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
			Games:       slices.DeleteFunc(game.Names(), func(name string) bool { return !prompt.Knows(name) }),
			Metered:     true,
			Timeout:     m.Timeout + timeoutGrace,
			Player:      newPlayer(m, m.endpoint()),
		})
	}
	return roster
}

// RulePrompt returns the rules as Player 2 is told them, or "" for an unknown game.
func RulePrompt(game string, locale ai.Locale) string {
	if !prompt.Knows(game) {
		return ""
	}
	return prompt.Rules(game, locale, engine.Player2)
}

type player struct {
	model  Model
	client *chat.Client
	// Moves and speech queue apart, so that talk never holds up a move.
	moves, speech *semaphore.Weighted
	// thinks is set once the model has been seen to reason before it answers.
	thinks atomic.Bool
}

func newPlayer(m Model, endpoint chat.Config) *player {
	slots := int64(m.Concurrency)
	return &player{model: m, client: chat.New(endpoint), moves: semaphore.NewWeighted(slots), speech: semaphore.NewWeighted(slots)}
}

func (p *player) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	q := p.model.newQuestion(turn)
	q.messages = p.model.firstMessages(q.view, q.locale, prompt.Place(q.locale, turn.View))
	q.placing, q.schema = true, prompt.PlaceSchema(turn.View.Rules)
	q.want = reply.Board
	if prompt.Sinker(turn.View.Rules) != nil {
		q.want |= reply.Ships
	}
	return p.decide(ctx, q)
}

func (p *player) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	q, err := p.model.moveQuestion(ctx, turn)
	if err != nil {
		return ai.Decision{}, err
	}
	return p.decide(ctx, q)
}

// Messages returns the chat messages with which the model is first asked for a
// move. It calls nothing.
func (m Model) Messages(ctx context.Context, turn ai.Turn) ([]ai.Message, error) {
	q, err := m.WithDefaults().moveQuestion(ctx, turn)
	return q.messages, err
}

// ReadMove judges a reply to a request for a move, as a model's player does.
// It fills in the call's Reply, Move, Rejected and Mistake.
func ReadMove(view engine.PublicView, text string) ai.Call {
	call := ai.Call{Reply: text}
	question{view: view, want: wanted(view)}.judge(chat.Reply{Content: text}).describe(&call)
	return call
}

func (m Model) moveQuestion(ctx context.Context, turn ai.Turn) (question, error) {
	view := turn.View
	help, err := m.help(ctx, view.PublicView)
	q := m.newQuestion(turn)
	q.messages = m.firstMessages(q.view, q.locale, prompt.Move(q.locale, view, help))
	q.schema, q.want = prompt.MoveSchema(q.view), wanted(q.view)
	return q, err
}

// wanted returns the kinds of answer that are a move.
func wanted(view engine.PublicView) (want reply.Kind) {
	if !prompt.MustGuess(view) {
		want = reply.Cell
	}
	if prompt.Guesses(view.Rules) {
		want |= reply.Guess
	}
	return want
}

func (m Model) newQuestion(turn ai.Turn) question {
	return question{view: turn.View.PublicView, locale: cmp.Or(m.Locale, turn.Locale), meter: turn.Meter}
}

// help returns what the prompt style adds to the text state.
func (m Model) help(ctx context.Context, view engine.PublicView) (prompt.Help, error) {
	switch {
	case m.Prompt == OpenCells && !prompt.MustGuess(view):
		return prompt.Help{Open: view.Seen.Open()}, nil
	case m.Prompt != Hinted:
		return prompt.Help{}, nil
	}
	analysis, err := ai.Analyze(ctx, view.Rules, view.Seen, ai.Quick)
	switch {
	case engine.CodeOf(err) != "":
		// A secret board's answers may fit nothing. The model plays on unaided.
		return prompt.Help{}, nil
	case prompt.Guesses(view.Rules) && !analysis.Solution.Empty():
		return prompt.Help{Solution: analysis.Solution}, nil
	}
	return prompt.Help{Best: analysis.Best}, err
}

// firstMessages returns the two messages that every prompt starts with.
func (m Model) firstMessages(view engine.PublicView, locale ai.Locale, request string) []ai.Message {
	rules := m.Rules
	if rules == "" {
		rules = prompt.Rules(view.Rules.Game(), locale, view.You)
	}
	return []ai.Message{{Role: "system", Content: rules}, {Role: "user", Content: request}}
}

// withSlot runs work in one of the slots. The deadline includes the wait for it,
// so a game never hangs behind others.
func (p *player) withSlot(ctx context.Context, slots *semaphore.Weighted, work func(context.Context) error) error {
	timed, cancel := context.WithTimeout(ctx, p.model.Timeout)
	defer cancel()
	err := slots.Acquire(timed, 1)
	if err == nil {
		defer slots.Release(1)
		err = work(timed)
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case timed.Err() != nil:
		return &ai.Failure{Reason: ai.Timeout, Advice: fmt.Sprintf(
			"no answer within %v: raise --llm-timeout or timeout:, or lower the reasoning effort", p.model.Timeout)}
	}
	return err
}

func (p *player) noteThinking(r chat.Reply) {
	if r.Reasoning != "" || reply.Thinks(r.Content) || r.CutOff && r.Content == "" {
		p.thinks.Store(true)
	}
}
