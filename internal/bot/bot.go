// Package bot lets a program in any language be a player. The program reads one
// line of JSON for each turn and writes one back, as docs/bots.md describes.
//
// Start with Entries. player turns a turn into a request and a reply into a move
// (protocol.go). supervisor restarts the program when it fails, and process is one
// run of it.
package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/queue"
)

// A Config is one entry under "bots:" in a models file.
type Config struct {
	// Name is the player's name: "bot:NAME".
	Name string
	// Command is the program and its arguments. It runs in Dir, with no shell.
	Command []string
	Dir     string
	// Timeout is how long the program has for one answer. Zero is ten seconds.
	Timeout time.Duration
	// Env names the secret environment variables that the program may see.
	Env []string
	// Games names the games that the program plays. If empty, it plays them all.
	Games []string
}

const (
	defaultTimeout = 10 * time.Second
	// timeoutGrace lets a player report its own timeout, with advice, before the referee does.
	timeoutGrace = 3 * time.Second
)

// Entries returns a player for each bot, and a function that ends their programs.
// A program starts when it is first asked. keyVariables names the environment
// variables that hold API keys, which a program sees only if its Env lists them.
func Entries(bots []Config, keyVariables []string, logger *slog.Logger) (roster ai.Roster, stop func()) {
	var programs []*supervisor
	for _, config := range bots {
		config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
		if len(config.Games) == 0 {
			config.Games = ai.Games().Names()
		}
		program := &supervisor{config: config, keyVariables: keyVariables, logger: logger.With("player", config.Name)}
		programs = append(programs, program)
		roster = append(roster, ai.Entry{
			Name:        config.Name,
			Title:       strings.TrimPrefix(config.Name, "bot:"),
			Description: "A program added by the server's operator.",
			Games:       config.Games,
			Timeout:     2*config.Timeout + timeoutGrace, // A move may wait for other games' moves first.
			Player:      &player{config: config, program: program, slot: queue.New(1)},
		})
	}
	return roster, func() {
		var stopping sync.WaitGroup
		for _, program := range programs {
			stopping.Go(program.stop)
		}
		stopping.Wait()
	}
}

type player struct {
	ai.Silent
	config  Config
	program *supervisor
	// slot lets one game at a time use the program.
	slot *queue.Queue

	hashOnce sync.Once
	codeHash string
}

// Timeout is the time for one answer, which a benchmark records.
func (p *player) Timeout() time.Duration { return p.config.Timeout }

func (p *player) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return p.decide(ctx, turn, askPlace)
}

func (p *player) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return p.decide(ctx, turn, askMove)
}

// Explain says that bots do not explain. Silence would tell a person to ask again.
func (p *player) Explain(_ context.Context, scene ai.Scene) (string, error) {
	if scene.Locale == ai.Japanese {
		return "このプレイヤーはボットなので、指し手の理由は説明しません。", nil
	}
	return "This player is a bot, and does not explain its moves.", nil
}

// decide asks the program for a move. It returns an illegal shot as it is, so that
// the referee can refuse it and report the cell.
func (p *player) decide(ctx context.Context, turn ai.Turn, ask string) (ai.Decision, error) {
	var move engine.Move
	err := p.ask(ctx, ai.Question{Turn: turn}, ask, func(variant game.Variant, call *ai.Call) error {
		err := judgeReply(ctx, variant, turn, ask, call)
		move = call.Move
		return err
	})
	if err != nil {
		return ai.Decision{}, err
	}
	move.Player = turn.View.You
	return ai.Decision{Move: move}, nil
}

func (p *player) Estimate(ctx context.Context, question ai.Question) (chances []float64, err error) {
	err = p.ask(ctx, question, askChances, func(_ game.Variant, call *ai.Call) (err error) {
		chances, err = readChances(question.Cells, call)
		return err
	})
	return chances, err
}

// ask sends one request, has read judge the reply, and records the call.
func (p *player) ask(ctx context.Context, turn ai.Question, ask string, read func(game.Variant, *ai.Call) error) error {
	variant, err := ai.Games().Of(turn.View.Rules)
	if err != nil {
		return err
	}
	if turn.Meter != nil {
		if err := turn.Meter.Admit(ctx); err != nil {
			return &ai.Failure{Reason: ai.Budget, Advice: err.Error(), Permanent: true, NotAsked: true}
		}
	}
	call, err := p.exchange(ctx, asker{turn.Client, turn.View.Rules.Game()}, encodeRequest(variant, turn, ask))
	if err == nil {
		err = read(variant, &call)
	}
	failure, failed := errors.AsType[*ai.Failure](err)
	switch {
	case failed && failure.NotAsked:
		return err
	case failed:
		call.Rejected = failure.Reason
		call.Late = failure.Reason == ai.Timeout
	case err != nil:
		call.Rejected = ai.Timeout
	}
	if turn.Meter != nil {
		turn.Meter.Record(context.WithoutCancel(ctx), call)
	}
	return err
}

// exchange waits for the program to be free, and gets its answer to one request. If
// ctx ends first, the answer is still read, so that the next request does not get it.
func (p *player) exchange(ctx context.Context, from asker, request []byte) (ai.Call, error) {
	// The queue's deadline covers both the wait and the answer.
	waiting, cancel := context.WithTimeout(ctx, 2*p.config.Timeout)
	defer cancel()
	if p.slot.Acquire(waiting, from.client) != nil {
		if ctx.Err() != nil {
			return ai.Call{}, ctx.Err()
		}
		const advice = "it is busy with other games, and was not asked"
		return ai.Call{}, &ai.Failure{Reason: ai.Timeout, Advice: advice, NotAsked: true}
	}
	var line []byte
	done := make(chan error, 1)
	start := time.Now()
	go func() {
		var err error
		if line, err = p.program.ask(from, request); err != nil {
			p.slot.Release(0)
		} else {
			p.slot.Release(time.Since(start))
		}
		done <- err
	}()
	select {
	case err := <-done:
		return ai.Call{Reply: strings.ToValidUTF8(string(line), "\uFFFD"), Latency: time.Since(start)}, err
	case <-ctx.Done():
		return ai.Call{Latency: time.Since(start)}, ctx.Err()
	}
}
