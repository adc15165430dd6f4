package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

// asProgram makes the test binary act as periscope, so that it can be killed.
const asProgram = "BENCH_TEST_AS_PROGRAM"

func init() {
	if os.Getenv(asProgram) != "" {
		main()
		os.Exit(0)
	}
}

// A stallingEndpoint gives legal answers, until its allowance is used up.
type stallingEndpoint struct {
	allowance, answered atomic.Int64
	stalled             chan struct{}
}

func (e *stallingEndpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Messages []struct{ Content string } }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if e.answered.Load() >= e.allowance.Load() {
		e.stalled <- struct{}{}
		<-r.Context().Done()
		return
	}
	e.answered.Add(1)
	state := request.Messages[len(request.Messages)-1].Content
	answer := `{"board":["SS..SSS","SS.....",".......","S..SS..","S.....S",".......","..S...."]}`
	_, shots, found := strings.Cut(state, "total_shots_fired_by_self: ")
	if found && strings.Contains(state, "phase: battle") {
		var n int
		_, _ = fmt.Sscan(shots, &n) // A wrong n shows as an illegal shot.
		answer = fmt.Sprintf(`{"x":%d,"y":%d}`, n%7, n/7)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}],`+
		`"usage":{"prompt_tokens":9,"completion_tokens":1}}`, answer)
}

func TestBenchSurvivesBeingKilled(t *testing.T) {
	const key = "sk-never-to-be-saved"
	endpoint := &stallingEndpoint{stalled: make(chan struct{}, 1)}
	server := httptest.NewServer(endpoint)
	t.Cleanup(server.Close)
	folder := t.TempDir()
	bench := func() *exec.Cmd {
		command := exec.CommandContext(t.Context(), os.Args[0],
			"bench", "--players", "llm", "--games", "2", "--concurrency", "1",
			"--out", folder, "--llm-base-url", server.URL+"/v1", "--llm-model", "scripted")
		command.Env = append(os.Environ(), asProgram+"=1", "OPENAI_API_KEY="+key)
		return command
	}

	signals := []os.Signal{os.Kill, os.Interrupt, os.Kill}
	if runtime.GOOS == "windows" {
		signals[1] = os.Kill // Windows cannot send a process Ctrl-C.
	}
	for _, signal := range signals {
		endpoint.allowance.Add(12)
		running, ended := bench(), make(chan error, 1)
		if err := running.Start(); err != nil {
			t.Fatal(err)
		}
		go func() { ended <- running.Wait() }()
		select {
		case <-endpoint.stalled:
		case err := <-ended:
			t.Fatalf("the run ended by itself: %v", err)
		}
		output, err := bench().CombinedOutput()
		if err == nil || !strings.Contains(string(output), "another benchmark is running") {
			t.Fatalf("a second process in the folder: %v\n%s", err, output)
		}
		if err := running.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if <-ended == nil {
			t.Fatalf("after %v the run claimed success", signal)
		}
	}

	endpoint.allowance.Add(1000)
	if output, err := bench().CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	files := map[string]string{}
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil || strings.Contains(string(data), key) {
			t.Errorf("%s cannot be read (%v), or holds the key", path, err)
		}
		files[filepath.Base(path)] = string(data)
	}
	var summary struct {
		Players []struct {
			Games, Moves, Retries int
			Usage                 struct{ Calls int }
		}
	}
	if err := json.Unmarshal([]byte(files["summary.json"]), &summary); err != nil {
		t.Fatal(err)
	}
	p, paid := summary.Players[0], int(endpoint.answered.Load())
	if p.Games != 2 || p.Retries != 0 || paid != p.Moves+p.Games || p.Usage.Calls != paid {
		t.Errorf("paid for %d calls, and got %+v", paid, p)
	}
	if got := strings.Count(files["moves.jsonl"], `SubmarineGameState\nphase: battle`); got < p.Moves {
		t.Errorf("%d prompts are saved for %d moves", got, p.Moves)
	}
}

func TestPositionsAreAskedJoinedAndJudgedFromTheCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		line, says string
		status     int
	}{
		{"bench --positions 9 --players solver --out a --fail-if solver.skill<40", "Skill by kind", 0},
		{"bench --positions 9 --players random --out b --fail-if random.skill<90 --fail-if random.skill>99",
			"random.skill<90 holds", 3},
		{"bench --positions 0", "more than 0", 1},
		{"report a b --out both", "solver picks likelier cells", 0},
		{"positions --count 2 --game battleship --ships 3,2 --width 5 --height 5", `"id":2,"task":"shot"`, 0},
	} {
		command := exec.CommandContext(t.Context(), program, strings.Fields(step.line)...)
		command.Env = append(os.Environ(), asProgram+"=1")
		output, _ := command.CombinedOutput()
		status := command.ProcessState.ExitCode()
		if status != step.status || !strings.Contains(string(output), step.says) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s", step.line, status, step.status, step.says, output)
		}
	}
}
