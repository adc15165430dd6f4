package bot

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"periscope/ai"
)

const (
	// maxLine is the longest line of standard output, in bytes.
	maxLine = 64 << 10
	// maxSkipped is how many lines in a row may be something other than an answer.
	maxSkipped = 1000
	// exitGrace is how long a program has to end once its input is closed.
	exitGrace = time.Second
)

const answerAdvice = `answer with an object such as {"x":3,"y":4} or {"random":true}`

// A process is one run of a bot's program. It ends when Periscope does.
// Only stop may be called during an ask.
type process struct {
	cmd   *exec.Cmd
	group group
	stdin io.WriteCloser
	// answers holds one line, so a program that floods is held up by its pipe.
	answers chan []byte
	// skipped counts the lines since the last answer.
	skipped atomic.Int64
	// flood says which limit the output passed, if any. It is set before answers is closed.
	flood  string
	exited chan struct{}
}

func startProcess(cmd *exec.Cmd, log *outputLog) (*process, error) {
	// Wait would close a StdoutPipe before its last line had been read.
	stdout, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writeEnd.Close()
	cmd.Stdout = writeEnd
	cmd.Stderr = &stderrWriter{log: log}
	cmd.WaitDelay = exitGrace / 4
	p := &process{cmd: cmd, answers: make(chan []byte, 1), exited: make(chan struct{})}
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		p.group, err = startGroup(cmd)
	}
	if err != nil {
		stdout.Close()
		return nil, err
	}
	go p.read(stdout, log)
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended.
		p.group.kill()
		_ = stdout.SetReadDeadline(time.Now().Add(exitGrace)) // A child that left the group may hold it open.
		close(p.exited)
	}()
	return p, nil
}

// read passes on each answer, and logs the other lines, such as a greeting.
func (p *process) read(stdout *os.File, log *outputLog) {
	defer close(p.answers)
	defer stdout.Close()
	scanner := bufio.NewScanner(transform.NewReader(stdout, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(nil, maxLine)
	for scanner.Scan() {
		line := bytes.TrimSpace(scanner.Bytes())
		switch {
		case meantAsAnswer(line):
			p.skipped.Store(0)
			p.answers <- bytes.Clone(line)
		case p.skipped.Add(1) > maxSkipped:
			p.flood = fmt.Sprintf("over %d lines with no answer", maxSkipped)
			return
		case len(line) > 0:
			log.add("a bot wrote a line that is not an answer", line)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		p.flood = fmt.Sprintf("a line of over %d KiB", maxLine>>10)
	}
}

// idle reports whether the program is still running, and has written no extra answer.
func (p *process) idle() bool {
	select {
	case <-p.answers:
		return false
	default:
		return true
	}
}

// ask writes a request and returns the answer, which is valid JSON. Its error is an *ai.Failure.
func (p *process) ask(request []byte, timeout time.Duration) ([]byte, error) {
	// A write blocks if the program is not reading. A failed write shows up below as an exit.
	go func() { _, _ = p.stdin.Write(append(request, '\n')) }()
	select {
	case line, open := <-p.answers:
		switch {
		case !open && p.flood != "":
			return nil, failf(ai.Unreadable, "it wrote %s: write anything but answers to standard error", p.flood)
		case !open:
			p.stop()
			return nil, failf(ai.Crashed, "it exited without answering (%v): the log has its standard error",
				p.cmd.ProcessState)
		case !json.Valid(line):
			return line, failf(ai.Unreadable, "its answer is not a JSON object on one line")
		case misnamedField(line) != "":
			return line, failf(ai.Unreadable, "an answer has no field %q: %s", misnamedField(line), answerAdvice)
		}
		return line, nil
	case <-time.After(timeout):
		if p.skipped.Load() > 0 {
			return nil, failf(ai.Unreadable, "it gave no answer within %v, only other lines, which the log has: %s",
				timeout, answerAdvice)
		}
		return nil, failf(ai.Timeout, "it gave no answer within %v: end each answer with a newline and flush it, "+
			"or raise timeout:, which includes the time to start", timeout)
	}
}

func failf(reason ai.Reason, format string, args ...any) error {
	return &ai.Failure{Reason: reason, Advice: fmt.Sprintf(format, args...)}
}

// stop closes the program's input, and kills it unless it then exits.
func (p *process) stop() {
	p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(exitGrace):
	}
	p.kill()
}

// kill ends the program and its children, and waits until it has gone.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // It may have exited already.
	<-p.exited
	go func() {
		for range p.answers { //nolint:revive // Draining lets read return.
		}
	}()
}
