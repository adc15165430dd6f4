package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/internal/queue"
	"periscope/llm/internal/process"
)

// A Bot is a program that plays over JSON lines, as docs/bots.md describes.
type Bot struct {
	// Name is the player's name: "bot:NAME".
	Name string
	// Command is the program and its arguments. It runs in Dir, with no shell.
	Command []string
	Dir     string
	// Timeout is how long it has for one answer. Zero is ten seconds.
	Timeout time.Duration
}

const (
	defaultBotTimeout = 10 * time.Second
	// A bot is restarted at most maxRestarts times in any restartWindow.
	maxRestarts   = 10
	restartWindow = time.Hour
)

// BotEntries returns a player for each bot, and a function that ends their
// programs. A program starts when it is first asked, and its standard error goes
// to the logger.
func BotEntries(bots []Bot, logger *slog.Logger) (roster ai.Roster, stop func()) {
	var players []*botPlayer
	for _, b := range bots {
		b.Timeout = cmp.Or(b.Timeout, defaultBotTimeout)
		p := &botPlayer{bot: b, slot: queue.New(1), stderr: process.Log(logger.With("player", b.Name))}
		players = append(players, p)
		roster = append(roster, ai.Entry{
			Name: b.Name, Title: strings.TrimPrefix(b.Name, "bot:"), Description: "A program added by the server's operator.",
			// A move may wait for other games' moves first.
			Games: game.Names(), Timeout: 2*b.Timeout + timeoutGrace, Player: p,
		})
	}
	return roster, func() {
		var stopping sync.WaitGroup
		for _, p := range players {
			stopping.Go(p.stop)
		}
		stopping.Wait()
	}
}

type botPlayer struct {
	ai.Silent
	bot    Bot
	slot   *queue.Queue
	stderr io.Writer

	mu      sync.Mutex
	running *process.Process
	starts  []time.Time
	stopped bool
}

// Fingerprint tells one command from another. It cannot see a change in the program.
func (p *botPlayer) Fingerprint() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", p.bot.Command)))
}

func (p *botPlayer) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return p.decide(ctx, turn, askPlace)
}

func (p *botPlayer) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return p.decide(ctx, turn, askMove)
}

// Explain says why there is no explanation, or a person would be told to ask again.
func (p *botPlayer) Explain(_ context.Context, scene ai.Scene) (string, error) {
	if scene.Locale == ai.Japanese {
		return "このプレイヤーはボットなので、指し手の理由は説明しません。", nil
	}
	return "This player is a bot, and does not explain its moves.", nil
}

// decide returns a shot at a used or missing cell as it is, for the caller to refuse.
func (p *botPlayer) decide(ctx context.Context, turn ai.Turn, ask string) (ai.Decision, error) {
	variant, err := game.Of(turn.View.Rules)
	if err != nil {
		return ai.Decision{}, err
	}
	if turn.Meter != nil {
		if err := turn.Meter.Admit(ctx); err != nil {
			return ai.Decision{}, &ai.Failure{Reason: ai.Budget, Advice: err.Error(), Permanent: true}
		}
	}
	start := time.Now()
	line, err := p.exchange(ctx, turn.Client, botRequest(variant, turn, ask))
	call := ai.Call{Reply: strings.ToValidUTF8(string(line), "\uFFFD"), Latency: time.Since(start)}
	if err == nil {
		err = judgeBotReply(ctx, variant, turn, ask, &call)
	}
	if failure, failed := errors.AsType[*ai.Failure](err); failed {
		call.Rejected, call.Late = failure.Reason, failure.Reason == ai.Timeout
	} else if err != nil {
		call.Rejected = ai.Timeout
	}
	if turn.Meter != nil {
		turn.Meter.Record(context.WithoutCancel(ctx), call)
	}
	if err != nil {
		return ai.Decision{}, err
	}
	move := call.Move
	move.Player = turn.View.You
	return ai.Decision{Move: move, Source: "bot"}, nil
}

// exchange gets the program's answer to one request. If the caller leaves, the
// answer is still awaited, so that the next request does not get it.
func (p *botPlayer) exchange(ctx context.Context, client string, request []byte) ([]byte, error) {
	// The queue's deadline covers the wait and the answer.
	waiting, cancel := context.WithTimeout(ctx, 2*p.bot.Timeout)
	defer cancel()
	if p.slot.Acquire(waiting, client) != nil {
		return nil, cmp.Or(ctx.Err(), error(&ai.Failure{Reason: ai.Timeout, Advice: "it is busy with other games, and was not asked"}))
	}
	var line []byte
	done := make(chan error, 1)
	go func() {
		start, err := time.Now(), error(nil)
		if line, err = p.ask(request); err != nil {
			p.slot.Release(0)
		} else {
			p.slot.Release(time.Since(start))
		}
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// ask kills a program that fails, as its next line might answer this request.
func (p *botPlayer) ask(request []byte) ([]byte, error) {
	program, err := p.program()
	if err != nil {
		return nil, err
	}
	line, err := program.Ask(request, p.bot.Timeout)
	failure := &ai.Failure{Reason: ai.Unreadable}
	switch {
	case err == nil && isObject(line):
		return line, nil
	case err == nil:
		failure.Advice = "it wrote a line that is not a JSON object: write anything else to standard error"
	case errors.Is(err, process.ErrFlood):
		failure.Advice = err.Error() + ": write one line for each request, and anything else to standard error"
	case errors.Is(err, process.ErrTimeout):
		failure.Reason = ai.Timeout
		failure.Advice = fmt.Sprintf("it gave no answer within %v: end each answer with a newline and flush it, or raise timeout:, which includes the time to start", p.bot.Timeout)
	default:
		failure.Reason, failure.Advice = ai.Crashed, err.Error()+": the log has its standard error"
	}
	program.Kill()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = nil
	return line, failure
}

// program returns the running program, and starts it if it must and may.
func (p *botPlayer) program() (*process.Process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.starts = slices.DeleteFunc(p.starts, func(at time.Time) bool { return time.Since(at) > restartWindow })
	switch {
	case p.stopped:
		return nil, context.Canceled
	case p.running != nil:
		return p.running, nil
	case len(p.starts) > maxRestarts:
		return nil, &ai.Failure{Reason: ai.Crashed, Advice: fmt.Sprintf(
			"it has been restarted %d times within an hour, and is left stopped: see its earlier failures", maxRestarts)}
	}
	program, err := process.Start(p.bot.Command, p.bot.Dir, p.stderr)
	if err != nil {
		return nil, &ai.Failure{Reason: ai.Crashed, Advice: fmt.Sprintf("it could not be started: %v: correct its command", err), Permanent: true}
	}
	p.running, p.starts = program, append(p.starts, time.Now())
	return program, nil
}

func (p *botPlayer) stop() {
	p.mu.Lock()
	program := p.running
	p.stopped = true
	p.mu.Unlock()
	if program != nil {
		program.Stop()
	}
}
