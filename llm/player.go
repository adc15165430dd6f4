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
	q := p.newQuestion(turn)
	q.placing, q.text, q.schema = true, prompt.Place(q.locale, turn.View), prompt.PlaceSchema(turn.View.Rules)
	q.want = reply.Board
	if prompt.Sinker(turn.View.Rules) != nil {
		q.want |= reply.Ships
	}
	return p.decide(ctx, q)
}

func (p *player) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	view := turn.View
	help, err := p.help(ctx, view.PublicView)
	if err != nil {
		return ai.Decision{}, err
	}
	q := p.newQuestion(turn)
	q.text, q.schema = prompt.Move(q.locale, view, help), prompt.MoveSchema(view.PublicView)
	if !prompt.MustGuess(view.PublicView) {
		q.want = reply.Cell
	}
	if prompt.Guesses(view.Rules) {
		q.want |= reply.Guess
	}
	return p.decide(ctx, q)
}

func (p *player) newQuestion(turn ai.Turn) question {
	return question{view: turn.View.PublicView, locale: cmp.Or(p.model.Locale, turn.Locale), meter: turn.Meter}
}

// help returns what the prompt style adds to the text state.
func (p *player) help(ctx context.Context, view engine.PublicView) (prompt.Help, error) {
	switch {
	case p.model.Prompt == OpenCells && !prompt.MustGuess(view):
		return prompt.Help{Open: view.Seen.Open()}, nil
	case p.model.Prompt != Hinted:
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
func (p *player) firstMessages(view engine.PublicView, locale ai.Locale, request string) []ai.Message {
	rules := p.model.Rules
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
