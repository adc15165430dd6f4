package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/llm"
)

// liveAdvice suits an opponent in a live game, and would mislead a model in a test.
const liveAdvice = "Keeping the rules matters more than playing well."

// firstPrompt returns the first messages that a run sends to a model, and the version that its summary gives them.
func firstPrompt(t *testing.T, c Config, model llm.Model) (prompt string, version int) {
	var first sync.Once
	run := against(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []Message }
		_ = json.NewDecoder(r.Body).Decode(&request)
		first.Do(func() { prompt = fmt.Sprint(request.Messages) })
		fmt.Fprint(w, `{"choices":[{"message":{"content":"Hmm."}}],"usage":{"prompt_tokens":2000}}`)
	}))
	model.Name, model.BaseURL = "llm", run.Models[0].BaseURL
	c.Models, c.Players, c.Out, c.TokenBudget = []llm.Model{model}, []string{"llm"}, run.Out, 1
	s := mustRun(t, c)
	return prompt, s.PromptVersion
}

func TestPromptSaysWhatIsScoredAndGivesThePrior(t *testing.T) {
	for want, c := range map[string]Config{
		"Your error is the mean gap":      chancesOf(1),
		"likeliest to hold a ship":        {Positions: 1},
		"the most informative cell":       {Positions: 1, Parameters: smallIdentifier},
		"in as few shots as you can":      {Games: 1},
		"after as few queries as you can": {Games: 1, Parameters: smallIdentifier},
	} {
		prompt, version := firstPrompt(t, c, llm.Model{})
		wantText(t, prompt, want, "equally likely")
		japanese, _ := firstPrompt(t, c, llm.Model{Locale: ai.Japanese})
		wantText(t, japanese, "採点の方法", "同じ確率")
		if strings.Contains(prompt, liveAdvice) || version != journal.PromptVersion {
			t.Errorf("version %d:\n%s", version, prompt)
		}
	}
}

func TestLiveGamesPromptIsASetting(t *testing.T) {
	prompt, version := firstPrompt(t, Config{Games: 1}, llm.Model{Wording: llm.LiveWording})
	wantText(t, prompt, liveAdvice)
	if strings.Contains(prompt, "WHAT IS SCORED") || version != journal.LivePromptVersion {
		t.Errorf("version %d:\n%s", version, prompt)
	}
}

// Labs compare results by the set's hash and the prompt's version. After a change of wording, raise the version.
func TestWordingAndPositionsStayAsPublished(t *testing.T) {
	var asked []any
	for _, name := range ai.Games().Names() {
		for _, p := range exportOf(t, Config{Game: name, Task: journal.Chances, Positions: 2}) {
			asked = append(asked, p.Messages)
		}
	}
	if got, want := fmt.Sprint(journal.PromptVersion, " ", shortHash(asked)), "2 d94574bd"; got != want {
		t.Errorf("the version and the hash are %s, want %s", got, want)
	}
}
