package llm

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/engine/submarine"
	"periscope/internal/queue"
)

func TestABenchmarkFinishesWithTheLimitsThatItBeganWith(t *testing.T) {
	begun := Model{MaxTokens: 99, Timeout: time.Second}.Settings(submarine.Rules{})
	for _, c := range []struct {
		name  string
		model Model
		saved map[string]string
		want  string
	}{
		{"new", Model{}, nil, "65536 30m0s"},
		{"own limits", Model{MaxTokens: 5, Timeout: time.Hour}, nil, "5 1h0m0s"},
		{"resumed", Model{}, begun, "99 1s"},
		{"resumed with more time", Model{Timeout: time.Hour}, begun, "99 1h0m0s"},
		{"from a release that saved neither", Model{}, map[string]string{"model": "m"}, "4096 2m0s"},
	} {
		m := c.model.ForBenchmark(c.saved)
		equal(t, c.name, fmt.Sprint(m.MaxTokens, m.Timeout), c.want)
	}
}

func TestEveryChangeOfPlayIsNoticed(t *testing.T) {
	rules := submarine.Rules{}
	saved := Model{ID: "m"}.Settings(rules)
	older := map[string]string{"model": "m", "fingerprint": "85cc268eabeffc3b"}
	for want, m := range map[string]Model{
		"prompt":           {Prompt: Hinted},
		"locale":           {Locale: ai.Japanese},
		"rules":            {Rules: "Win."},
		"temperature":      {Temperature: new(0.0)},
		"max_tokens":       {MaxTokens: 1},
		"reasoning_effort": {ReasoningEffort: "low"},
		"extra":            {Extra: map[string]any{"top_p": 1}},
		"tries":            {Tries: 1},
		"answer":           {Answer: ReasonFirst},
		"history":          {History: 1},
		"request":          {Request: "Shoot."},
	} {
		m.ID = "m"
		contains(t, fmt.Sprint(m.Changes(rules, saved)), "["+want+": ")
		equal(t, "changes to an older run by "+want, len(m.Changes(rules, older)), 1)
	}
	reworded := Model{Rules: "Win."}.Changes(rules, Model{Rules: "Lose."}.Settings(rules))
	contains(t, fmt.Sprint(reworded), "rule prompt")

	moved := Model{ID: "m", BaseURL: "http://moved.test", KeyVariable: "K", Stream: true, Concurrency: 9, Timeout: 1}
	equal(t, "changes", fmt.Sprint(moved.Changes(rules, saved), moved.Changes(rules, older)), "[] []")
	moved.ID = Unnamed
	contains(t, fmt.Sprint(moved.Changes(rules, Model{ID: Unnamed}.Settings(rules))), "address has changed")
}

func TestTheFingerprintCoversThePromptThatIsSent(t *testing.T) {
	s := scripted(shootsWell)
	s.mustShoot(t, s.player(Model{}))
	covered := strings.Join(Model{}.samplePrompts(submarine.Rules{}), "\n")
	_, request, _ := strings.Cut(s.requests[0].last(), "You are Player 2.")
	contains(t, covered, s.requests[0].Messages[0].Content, request, `"maximum":6`)
}

func TestSettingsHoldNoSecret(t *testing.T) {
	t.Setenv("TEST_KEY", "SECRET1")
	m := Model{ID: Unnamed, BaseURL: "http://h.test/SECRET2", KeyVariable: "TEST_KEY", Extra: map[string]any{
		"user": "me SECRET1", "api_key": "SECRET3", "extra_headers": map[string]any{"X-Own": []any{"SECRET4"}},
		"thinking": map[string]any{"type": "enabled", "budget_tokens": 9},
	}}
	settings := fmt.Sprint(m.Settings(submarine.Rules{}))
	lacks(t, settings, "SECRET")
	contains(t, settings, `{"budget_tokens":9,"type":"enabled"}`)
}

func (s *script) benchmarkPlayer(m Model, remote *queue.Remote) *player {
	m.BaseURL = "http://model.test/v1"
	m = m.ForBenchmark(nil)
	config := m.endpoint()
	config.Transport, config.Queue = s, remote
	return newPlayer(m, config)
}

func TestABenchmarkWaitsForAModelThatThinksAtLength(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := picky(func(r request) bool { return r.fields["max_tokens"].(float64) > 20000 }, cutOff)
		s.steps[0] = takes(7*time.Minute, s.steps[0])
		s.mustShoot(t, s.benchmarkPlayer(Model{}, new(queue.Remote)))
		equal(t, "calls", s.outcomes(), "used")
	})
}

// askInTurn has four workers, spread over some models, put one question for each
// duration to an endpoint with some slots. The timeout is 10 s. It returns a letter
// for each question: a dot if it was answered, or L if it was late.
func askInTurn(t *testing.T, slots, models int, seconds ...int) string {
	outcomes := make([]byte, len(seconds))
	synctest.Test(t, func(t *testing.T) {
		type work struct{}
		server := queue.New(slots)
		s := scripted(func(w http.ResponseWriter, r *http.Request) {
			if server.Acquire(r.Context(), "") == nil {
				defer server.Release(0)
				takes(r.Context().Value(work{}).(time.Duration), shootsWell)(w, r)
			}
		})
		questions := make(chan int, len(seconds))
		for i := range seconds {
			questions <- i
		}
		close(questions)
		var (
			remote  queue.Remote
			workers sync.WaitGroup
		)
		for worker := range 4 {
			p := s.benchmarkPlayer(Model{ID: fmt.Sprint(worker % models), Timeout: 10 * time.Second}, &remote)
			workers.Go(func() {
				for i := range questions {
					ctx := context.WithValue(t.Context(), work{}, time.Duration(seconds[i])*time.Second)
					_, err := p.Move(ctx, s.turn(t))
					outcomes[i] = '.'
					if err != nil {
						outcomes[i] = 'L'
					}
				}
			})
			time.Sleep(time.Millisecond)
		}
		workers.Wait()
		equal(t, "requests", len(s.requests), len(seconds))
	})
	return string(outcomes)
}

func TestWaitingInAnEndpointsQueueIsNotLateness(t *testing.T) {
	for _, c := range []struct {
		name          string
		slots, models int
		seconds       []int
		want          string
	}{
		{"one at a time", 1, 1, []int{9, 9, 9, 9, 9, 9, 9, 9}, "........"},
		{"two at a time", 2, 1, []int{9, 2, 9, 9, 3, 9, 9, 9}, "........"},
		{"two models take turns", 1, 2, []int{9, 9, 9, 9, 9, 9, 9, 9}, "........"},
		{"slow answers among queued ones", 1, 1, []int{99, 9, 9, 11, 9, 99, 9, 9}, "L..L.L.."},
		{"slow answers side by side", 4, 1, []int{15, 15, 15, 2, 2, 2, 2, 15, 2}, "LLL....L."},
		{"slow answers in a row", 1, 1, []int{99, 99, 99, 9, 9}, "LLL.."},
		{"slow answers in a row, side by side", 4, 1, []int{99, 99, 99, 99, 99, 99, 2}, "LLLLLL."},
	} {
		equal(t, c.name, askInTurn(t, c.slots, c.models, c.seconds...), c.want)
	}
}
