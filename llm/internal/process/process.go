// Package process runs a program that answers each line of its input with one
// line of output. It bounds the program's time and output, and ends it with us.
package process

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	// MaxLine is the longest answer, in bytes.
	MaxLine = 64 << 10
	// maxBlank is how many empty lines in a row are passed over.
	maxBlank = 3
	// exitGrace is how long a program has to end once its input is closed.
	exitGrace = time.Second
)

// The ways in which Ask fails. After any of them the process must be killed,
// since a later line could be taken for the answer to another request.
var (
	ErrTimeout = errors.New("it gave no answer in time")
	ErrExited  = errors.New("it exited without answering")
	ErrFlood   = errors.New("it wrote too much")
)

// A Process is a running program. Only Stop may be called during an Ask.
type Process struct {
	cmd   *exec.Cmd
	group group
	stdin io.WriteCloser
	// lines is unbuffered, so a program that floods is held up by its pipe.
	lines chan []byte
	// readErr is set before lines is closed.
	readErr error
	exited  chan struct{}
}

// Start runs a command in a folder. The server's own settings, which may hold
// the store's password, are left out of its environment.
func Start(command []string, dir string, stderr io.Writer) (*Process, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, stderr, exitGrace/4
	for _, variable := range cmd.Environ() {
		if !strings.HasPrefix(variable, "PERISCOPE_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	// Wait would close a StdoutPipe before its last line had been read.
	stdout, output, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer output.Close()
	cmd.Stdout = output
	p := &Process{cmd: cmd, lines: make(chan []byte), exited: make(chan struct{})}
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		p.group, err = startGroup(cmd)
	}
	if err != nil {
		stdout.Close()
		return nil, err
	}
	go p.read(stdout)
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended.
		p.group.kill()
		_ = stdout.SetReadDeadline(time.Now().Add(exitGrace)) // A child that left the group may hold it open.
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) read(stdout *os.File) {
	defer close(p.lines)
	defer stdout.Close()
	scanner := bufio.NewScanner(stdout)
	scanner.Buffer(nil, MaxLine)
	for blank := 0; scanner.Scan(); {
		line := bytes.TrimSpace(scanner.Bytes())
		if blank++; len(line) > 0 || blank > maxBlank {
			blank = 0
			p.lines <- bytes.Clone(line)
		}
	}
	p.readErr = scanner.Err()
}

// Ask writes a line and returns the next line that the program writes.
func (p *Process) Ask(request []byte, timeout time.Duration) ([]byte, error) {
	select {
	case line, open := <-p.lines:
		if open {
			return line, fmt.Errorf("%w: a line that was not asked for", ErrFlood)
		}
		return nil, p.ended()
	default:
	}
	// A write blocks if the program is not reading. A failed one shows as an exit.
	go func() { _, _ = p.stdin.Write(append(request, '\n')) }()
	select {
	case line, open := <-p.lines:
		if !open {
			return nil, p.ended()
		}
		return line, nil
	case <-time.After(timeout):
		return nil, ErrTimeout
	}
}

// ended says why there are no more lines.
func (p *Process) ended() error {
	if errors.Is(p.readErr, bufio.ErrTooLong) {
		return fmt.Errorf("%w: a line of over %d KiB", ErrFlood, MaxLine>>10)
	}
	p.Stop()
	return fmt.Errorf("%w (%v)", ErrExited, p.cmd.ProcessState)
}

// Stop closes the program's input, and kills it unless it then exits.
func (p *Process) Stop() {
	p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(exitGrace):
	}
	p.Kill()
}

// Kill ends the program and its children, and waits until it has gone.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // It may have exited already.
	<-p.exited
	go func() {
		for range p.lines { //nolint:revive // Draining lets read return.
		}
	}()
}
