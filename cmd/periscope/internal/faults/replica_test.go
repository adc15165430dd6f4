//go:build unix

package faults

import (
	"bufio"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const (
	// hangTimeout only ends a test that hangs, so it allows for a very busy machine.
	hangTimeout  = 2 * time.Minute
	pollInterval = 25 * time.Millisecond
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(hangTimeout); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T) (binary string) {
	const root = "../../../.."
	// go test reuses a result unless a file that the test opened has changed.
	for _, folder := range []string{"ai", "api", "cmd", "engine", "internal", "llm", "web"} {
		visit := func(_ string, _ fs.DirEntry, err error) error { return err }
		check(t, filepath.WalkDir(filepath.Join(root, folder), visit))
	}
	binary = filepath.Join(t.TempDir(), "periscope")
	command := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "periscope/cmd/periscope")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("building the server: %v\n%s", err, output)
	}
	return binary
}

// A replica is one running server.
type replica struct {
	url, logPath string
	command      *exec.Cmd
	// stopped keeps requests from a port that is no longer ours.
	stopped atomic.Bool
	// goroutines is how many it had before its first game.
	goroutines int
}

var readyLine = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

func startReplica(t *testing.T, binary string, flags ...string) *replica {
	t.Helper()
	r := &replica{logPath: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(r.logPath)
	check(t, err)
	defer log.Close()
	r.command = exec.Command(binary, "serve", "--addr=127.0.0.1:0", "--rate-limit=0", "--log-level=warn")
	r.command.Args = append(r.command.Args, flags...)
	// With this environment, the developer's keys, endpoints and games cannot be used.
	r.command.Env, r.command.Stderr = []string{"XDG_STATE_HOME=" + t.TempDir()}, log
	stdout, err := r.command.StdoutPipe()
	check(t, err)
	check(t, r.command.Start())
	t.Cleanup(func() {
		r.kill()
		if log := r.log(); t.Failed() || strings.Contains(log, "panic") {
			t.Errorf("the log of %s ends:\n%s", r.url, log[max(0, len(log)-3000):])
		}
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if r.url = readyLine.FindString(line); r.url == "" {
		t.Fatal("the server did not start")
	}
	r.goroutines = r.countGoroutines(t)
	return r
}

// countGoroutines takes a median, because each scrape adds a few of its own, which would hide a small leak.
func (r *replica) countGoroutines(t *testing.T) int {
	counts := make([]int, 9)
	for i := range counts {
		counts[i] = r.metric(t, "go_goroutines")
	}
	slices.Sort(counts)
	return counts[len(counts)/2]
}

func (r *replica) log() string {
	// A log that cannot be read shows as empty, in a test that has failed anyway.
	text, _ := os.ReadFile(r.logPath)
	return string(text)
}

// kill is kill -9.
func (r *replica) kill() {
	r.stopped.Store(true)
	// These fail only if the process has already died.
	_ = r.command.Process.Kill()
	_ = r.command.Wait()
}

// metric is 0 for a counter with labels that has not counted yet.
func (r *replica) metric(t *testing.T, name string) int {
	t.Helper()
	body := r.must(t, request{path: "/metrics"}, http.StatusOK)
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (\d+)$`).FindSubmatch(body)
	if found == nil && strings.HasSuffix(name, "}") {
		return 0
	} else if found == nil {
		t.Fatalf("/metrics has no %s", name)
	}
	n, err := strconv.Atoi(string(found[1]))
	check(t, err)
	return n
}

// wantIdle waits until the replica is running no more than it was at the start.
func (r *replica) wantIdle(t *testing.T) {
	t.Helper()
	deadline := time.Now().Add(hangTimeout)
	for n := r.countGoroutines(t); n > r.goroutines; n = r.countGoroutines(t) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left, from %d at the start", n, r.goroutines)
		}
		time.Sleep(20 * pollInterval)
	}
}
