package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/llm/internal/chat"
	"periscope/llm/internal/reply"
)

// Check asks a model for a shot, a fleet and a line of talk, and writes what works
// or what to change. A model is usable if it can take a shot within its token cap.
// Where m sets no cap or timeout, it gets a benchmark's.
func Check(ctx context.Context, m Model, out io.Writer) (usable bool) {
	live := m.WithDefaults()
	m = m.ForBenchmark(nil)
	c := &checker{out: out}
	endpoint := m.endpoint()
	endpoint.OnProviderError = func(message string) { c.providerError = message }
	c.player = newPlayer(m, endpoint)
	setting := ai.Setting{Locale: m.Locale, Meter: c}
	placing, battle := sampleViews(ctx)

	fmt.Fprintf(out, "%s: %s at %s\n", m.Name, m.ID, m.BaseURL)
	shot, err := c.player.Move(ctx, ai.Turn{View: battle, Setting: setting})
	move := c.total()
	cutOff := slices.ContainsFunc(c.calls, func(call ai.Call) bool { return call.Rejected == ai.Truncated })
	if err == nil && cutOff {
		err = fmt.Errorf("the reply was cut off at %d tokens, which the position test scores as a failure: "+
			"raise --llm-max-tokens or max_tokens:, or lower reasoning_effort", m.MaxTokens)
	}
	if !c.report(ctx, "shot", "fired at "+shot.Move.Cell.String(), err) {
		return false
	}
	c.line("ok", "request", "sent with "+move.Form)
	c.warnOfLiveLimits(live, move)

	_, err = c.player.Place(ctx, ai.Turn{View: placing, Setting: setting})
	if !c.report(ctx, "fleet", "placed legally", err) {
		c.note("It can still play: a fleet is then placed for it, and labelled as a fallback.")
	}

	thoughtInPlay := c.player.thinks.Load()
	scene := ai.Scene{View: battle.PublicView, Cell: battle.Incoming.Misses.Nth(0), Setting: setting}
	words, err := c.player.Talk(ctx, scene)
	if err == nil && words == "" {
		err = errors.New("the model said nothing, so its games will be quiet")
	}
	c.report(ctx, "talk", `said "`+words+`"`, err)
	// Talk is sent with no format, so it shows what a format does to thinking.
	if !thoughtInPlay && c.player.thinks.Load() && !strings.HasPrefix(move.Form, chat.NoFormat) {
		c.line("WARN", "thinking", "the model thinks when it talks, but not when it is given a schema")
		c.note("Set answer: reason-first, or --llm-answer reason-first, which sends none.")
	}

	const shotsPerGame = 45
	fmt.Fprintf(out, "  Usable. At that rate a game of %d shots takes %d tokens and %v", shotsPerGame,
		shotsPerGame*(move.InputTokens+move.OutputTokens), (shotsPerGame * move.Latency).Round(time.Second))
	if cost := m.Price.CostOf(move); cost > 0 {
		fmt.Fprintf(out, ", and costs %.2g", shotsPerGame*cost)
	}
	fmt.Fprintln(out, ".")
	return true
}

// warnOfLiveLimits says where a move needed more than a live game would have allowed it.
func (c *checker) warnOfLiveLimits(live Model, move ai.Call) {
	if move.OutputTokens > live.MaxTokens && live.MaxTokens < c.player.model.MaxTokens {
		c.line("WARN", "tokens", fmt.Sprintf("a benchmark allows that many, but a live game only %d", live.MaxTokens))
		c.note("To play against it, raise --llm-max-tokens or max_tokens:.")
	}
	if move.Latency > live.Timeout {
		c.line("WARN", "time", fmt.Sprintf("a benchmark allows that long, but a live game only %v", live.Timeout))
		c.note("To play against it, raise --llm-timeout or timeout:.")
	}
}

// sampleViews returns Player 2's view when placing, and after an opening miss.
func sampleViews(ctx context.Context) (placing, battle engine.View) {
	// Neither call can fail for the default game.
	variant, _ := ai.Games().New("", nil)
	placed, _ := variant.RandomPlacement(game.Unpaced(ctx), game.Stream("check", "fleet", 0))
	rules, ships := variant.Rules(), placed.Board
	state := engine.NewState(rules.Size())
	state.EndPlacing()
	placing = state.View(rules, engine.Player2)

	state.EndPlacing()
	state.Turn = engine.Player2
	state.Side(engine.Player2).Ships = ships
	first := state.Side(engine.Player1)
	water := rules.Size().Cells().Minus(ships)
	first.Seen = first.Seen.With(water.Nth(0), false)
	first.Shots = 1
	return placing, state.View(rules, engine.Player2)
}

// A checker records the calls of each step of Check.
type checker struct {
	out           io.Writer
	player        *player
	calls         []ai.Call
	providerError string
}

func (c *checker) Admit(context.Context) error { return nil }

func (c *checker) Record(_ context.Context, call ai.Call) { c.calls = append(c.calls, call) }

func (c *checker) total() (sum ai.Call) {
	for _, call := range c.calls {
		sum.InputTokens += call.InputTokens
		sum.OutputTokens += call.OutputTokens
		sum.CachedTokens += call.CachedTokens
		sum.CacheWriteTokens += call.CacheWriteTokens
		sum.Form = call.Form
		sum.Latency += call.Latency
	}
	return sum
}

// report writes a step's outcome, and says whether it worked.
func (c *checker) report(ctx context.Context, step, success string, err error) bool {
	defer func() { c.calls, c.providerError = nil, "" }()
	if err == nil {
		sum := c.total()
		c.line("ok", step, fmt.Sprintf("%s (%v; calls %d, tokens in %d, out %d)",
			success, sum.Latency.Round(10*time.Millisecond), len(c.calls), sum.InputTokens, sum.OutputTokens))
		return true
	}
	failure, ok := errors.AsType[*ai.Failure](err)
	if !ok {
		failure = &ai.Failure{Advice: err.Error()}
	}
	c.line("FAIL", step, failure.Advice)
	if failure.Reason.IsPlayerFault() {
		c.note("Its last reply, %s: %s", failure.Reason, cmp.Or(excerpt(c.calls[len(c.calls)-1].Reply), "(empty)"))
	}
	if c.providerError != "" {
		c.note("The error was: %s", excerpt(c.providerError))
	}
	if failure.Permanent {
		c.listModels(ctx)
	}
	return false
}

func (c *checker) listModels(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if names := c.player.client.Models(ctx); len(names) > 0 {
		c.note("The endpoint offers: %s", excerpt(strings.Join(names, ", ")))
	}
}

func (c *checker) line(status, step, text string) {
	fmt.Fprintf(c.out, "  %-5s %-8s %s\n", status, step, text)
}

func (c *checker) note(format string, args ...any) {
	fmt.Fprintf(c.out, "%17s%s\n", "", fmt.Sprintf(format, args...))
}

func excerpt(text string) string { return clip(reply.OneLine(text), 300) }
