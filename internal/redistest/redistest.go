// Package redistest starts a real Redis or Valkey for a test. Start with [Start];
// topology.go has a cluster and a Sentinel. Without a server on PATH the test is skipped, or in CI fails.
package redistest

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// hangTimeout only ends a test that hangs, so it allows for a very busy machine.
const hangTimeout = time.Minute

// A Server listens on loopback, and is killed when its test ends.
type Server struct {
	t         testing.TB
	program   string
	arguments []string
	port      string
	command   *exec.Cmd
}

// Start returns a running server that keeps nothing on disk, unless settings
// such as "--appendonly", "yes" say otherwise.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	return start(t, func() []string { return append([]string{"--save", ""}, settings...) })
}

// start calls settings for each try, so that they can name other free ports.
func start(t testing.TB, settings func() []string) *Server {
	t.Helper()
	s := &Server{t: t, program: find(t)}
	t.Cleanup(s.Kill)
	// Another process may take a free port before Redis does.
	for tries := 3; ; tries-- {
		s.port = freePort(t)
		s.arguments = append(settings(), "--bind", "127.0.0.1", "--dir", t.TempDir())
		output, ready := s.launch()
		if ready {
			return s
		}
		if tries == 1 {
			t.Fatalf("Redis did not start:\n%s", output)
		}
	}
}

// Addr is the server's host and port.
func (s *Server) Addr() string { return "127.0.0.1:" + s.port }

// URL is what --store takes.
func (s *Server) URL() string { return "redis://" + s.Addr() }

// Do sends a command that must succeed, and returns the reply.
func (s *Server) Do(command ...any) any {
	s.t.Helper()
	client := redis.NewClient(&redis.Options{Addr: s.Addr(), Protocol: 2, ReadTimeout: hangTimeout})
	defer client.Close()
	reply, err := client.Do(context.Background(), command...).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		s.t.Fatalf("%v: %v", command, err)
	}
	return reply
}

// Process is for sending signals to a running server.
func (s *Server) Process() *os.Process { return s.command.Process }

// Kill ends the server as a crash would.
func (s *Server) Kill() {
	if s.command != nil {
		// These fail only if the process has already died.
		_ = s.command.Process.Kill()
		_ = s.command.Wait()
		s.command = nil
	}
}

// Restart kills the server if it runs, and starts it on the same port and files.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	if output, ready := s.launch(); !ready {
		s.t.Fatalf("Redis did not start again:\n%s", output)
	}
}

// readyLine matches the log line of a server, or of a Sentinel, that has started.
var readyLine = regexp.MustCompile(`Ready to accept connections|\+monitor master`)

func (s *Server) launch() (output string, ready bool) {
	command := exec.Command(s.program, append(s.arguments, "--port", s.port)...)
	log, err := command.StdoutPipe()
	if err == nil {
		command.Stderr = command.Stdout
		err = command.Start()
	}
	if err != nil {
		return err.Error(), false
	}
	s.command = command
	var seen strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if readyLine.MatchString(lines.Text()) {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return "", true
		}
		seen.WriteString(lines.Text() + "\n")
	}
	s.Kill()
	return seen.String(), false
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"redis-server", "valkey-server"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "this test needs redis-server or valkey-server on PATH"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}
