package bot

import (
	"context"
	"fmt"
	"log/slog"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"periscope/ai"
)

// After maxFailures failures in a row, the asker that met the last one is refused for restartPause. Others are
// not, or one visitor who keeps crashing the program would take it from everyone.
const (
	maxFailures  = 20
	restartPause = 5 * time.Second
)

// An asker is a client, and the name of the game that it plays.
type asker struct{ client, game string }

// A supervisor starts a bot's program when it is needed, and again after a failure.
// Only stop may be called during an ask.
type supervisor struct {
	config       Config
	keyVariables []string
	logger       *slog.Logger

	// log outlives each process, so that a restart does not reset its rate limit.
	log         *outputLog
	failures    int
	lastFailure time.Time
	lastFailed  asker

	mu      sync.Mutex
	running *process
	stopped bool
}

// ask returns the program's answer to a request. A program that fails is killed,
// because a late answer would be taken for the answer to the next request.
func (s *supervisor) ask(from asker, request []byte) ([]byte, error) {
	if s.failures >= maxFailures && from == s.lastFailed && time.Since(s.lastFailure) < restartPause {
		return nil, unavailable(fmt.Sprintf(
			"it failed %d times in a row, so it was not asked again: see its earlier failures", s.failures))
	}
	running, err := s.ensureRunning()
	if err != nil {
		return nil, err
	}
	line, err := running.ask(request, s.config.Timeout)
	if err == nil {
		s.failures = 0
		return line, nil
	}
	s.failures++
	s.lastFailure, s.lastFailed = time.Now(), from
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discard()
	return line, err
}

// ensureRunning returns a process that is ready for a request.
func (s *supervisor) ensureRunning() (*process, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return nil, context.Canceled
	}
	if s.running != nil {
		if s.running.idle() {
			return s.running, nil
		}
		s.logger.Warn("restarting a bot that exited between requests, or wrote an answer that was not asked for")
		s.discard()
	}
	if s.log == nil {
		s.log = newOutputLog(s.logger)
	}
	cmd := exec.Command(s.config.Command[0], s.config.Command[1:]...)
	cmd.Dir = s.config.Dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), s.withholds)
	var err error
	if s.running, err = startProcess(cmd, s.log); err != nil {
		return nil, unavailable(fmt.Sprintf("it could not be started: %v: correct its command", err))
	}
	return s.running, nil
}

func unavailable(advice string) error {
	return &ai.Failure{Reason: ai.Crashed, Advice: advice, Permanent: true, NotAsked: true}
}

// withholds reports whether the program may not see an environment variable, given as
// NAME=value. Periscope's own settings count as secrets: they may hold the store's password.
func (s *supervisor) withholds(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	name = strings.ToUpper(name) // Windows ignores case.
	isName := func(other string) bool { return strings.EqualFold(other, name) }
	secret := name == "OPENAI_API_KEY" || strings.HasPrefix(name, "PERISCOPE_") ||
		slices.ContainsFunc(s.keyVariables, isName)
	return secret && !slices.ContainsFunc(s.config.Env, isName)
}

// discard kills the running process. The caller holds mu.
func (s *supervisor) discard() {
	s.running.kill()
	s.running = nil
}

// stop ends the program for good.
func (s *supervisor) stop() {
	s.mu.Lock()
	running := s.running
	s.stopped = true
	s.mu.Unlock()
	if running != nil {
		running.stop()
	}
}
