package llm

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"periscope/ai"
)

func counted(content, finish string, input, output int) http.HandlerFunc {
	return sends(200, fmt.Sprintf(`{"choices":[{"message":{"content":%q},"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`, content, finish, input, output))
}

// ollama drops the oldest turns until the prompt fits its context, and counts what is left.
func ollama(context int) *script {
	s := scripted()
	s.steps = []http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
		messages := s.requests[len(s.requests)-1].Messages
		tokens := len(messages[0].Content) / 4
		for i := len(messages) - 1; i > 0 && tokens+len(messages[i].Content)/2 <= context; i-- {
			tokens += len(messages[i].Content) / 2
		}
		counted("No idea.", "stop", tokens, 3)(w, r)
	}}
	return s
}

// firstStop returns the first turn, from some turn on, at which the player stops
// for lack of context, or -1.
func firstStop(t *testing.T, s *script, from int) int {
	turns, _ := playedOut(t, "submarine", nil)
	p := s.player(Model{History: AllTurns, Tries: 1})
	for i := from; i < len(turns); i++ {
		_, err := p.Move(t.Context(), turns[i])
		if strings.Contains(err.Error(), "OLLAMA_CONTEXT_LENGTH") {
			return i
		}
	}
	return -1
}

func TestATruncatedPromptStopsPlay(t *testing.T) {
	roomy := ollama(1 << 20)
	equal(t, "stop with room to spare", firstStop(t, roomy, 0), -1)
	equal(t, "requests for 20 turns", len(roomy.requests), 20)

	overflow := 0
	for i, r := range roomy.requests {
		tokens := len(r.Messages[0].Content) / 4
		for _, m := range r.Messages[1:] {
			tokens += len(m.Content) / 2
		}
		if tokens <= 4096 {
			overflow = i + 1
		}
	}
	equal(t, "stop", firstStop(t, ollama(4096), 0), overflow)
	equal(t, "stop in a resumed game", firstStop(t, ollama(4096), 15), 15)
	equal(t, "stop in a resumed game with room", firstStop(t, ollama(1<<20), 15), -1)
}

func TestAFullContextIsNotBlamedOnTheModelOrTheCap(t *testing.T) {
	s := scripted(counted("Let me think", "length", 900, 3196))
	failure := s.mustFail(t, s.player(Model{}), ai.ProviderError)
	contains(t, failure.Advice, "OLLAMA_CONTEXT_LENGTH")
	lacks(t, failure.Advice, "max_tokens")
	equal(t, "outcome", fmt.Sprint(s.outcomes(), " ", failure.Permanent), "provider_error true")

	for _, output := range []int{4096, 2048} { // The cap, and a lower one of the endpoint's own.
		s = scripted(counted("Let me think", "length", 1024, output), shootsWell)
		s.mustShoot(t, s.player(Model{}))
		equal(t, "calls", s.outcomes(), "truncated used")
	}
}

func TestASharedContextThatFillsUpChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full := refuses(500, "Context size has been exceeded.")
		s := scripted(full, shootsWell, shootsWell, full)
		p := s.player(Model{})
		s.mustShoot(t, p)
		s.mustShoot(t, p)
		equal(t, "caps", s.caps(), "4096 4096 4096")
		contains(t, s.mustFail(t, p, ai.ProviderError).Advice, "larger -c")
	})
}

func TestClaudeGetsTheSchemaWithoutBounds(t *testing.T) {
	s := scripted(
		refuses(400, "output_config.format.schema: For 'integer' type, properties maximum, minimum are not supported"),
		shootsWell, says(fleet))
	p := s.player(Model{})
	s.mustShoot(t, p)
	_, err := p.Place(t.Context(), s.turn(t))
	equal(t, "error", err, nil)
	equal(t, "forms", s.forms(), "schema schema schema")
	lacks(t, string(s.requests[1].body)+string(s.requests[2].body), "minimum", "maximum", "minItems", "maxItems")
}

func TestOfSeveralToolsOnlyMoveAndShootAreMoves(t *testing.T) {
	call := func(name string, x int) string {
		return fmt.Sprintf(`{"function":{"name":%q,"arguments":"{\"x\":%d,\"y\":2}"}}`, name, x)
	}
	whole := func(calls string) http.HandlerFunc { return choice(`{"tool_calls":[`+calls+`]}`, "tool_calls") }
	piece := func(call string) string { return `{"choices":[{"delta":{"tool_calls":[` + call + `]}}]}` }
	for _, step := range []http.HandlerFunc{
		whole(call("move", 4)),
		whole(call("shoot", 4) + "," + call("probe", 1)),
		streams(piece(`{"function":{"name":"shoot","arguments":"{\"x\":4,"}}`),
			piece(`{"function":{"arguments":"\"y\":2}"}}`), piece(call("probe", 1)), "[DONE]"),
	} {
		s := scripted(whole(call("probe", 1)), step)
		s.mustShoot(t, s.player(Model{Extra: map[string]any{"tools": []any{"probe", "shoot"}}}))
		equal(t, "calls", s.outcomes(), "unreadable used")
		contains(t, s.calls[0].Reply, "probe")
	}
}

func TestUsageIsReadAsEachProviderWritesIt(t *testing.T) {
	const counts = `"usage":{"prompt_tokens":1000,"completion_tokens":50,`
	whole := func(more string) http.HandlerFunc {
		return sends(200, `{"choices":[{"message":{"content":"(4,2)"}}],`+counts+more+`}}`)
	}
	for name, c := range map[string]struct {
		step http.HandlerFunc
		want string // input, read from the cache, written to it, output, reasoning
	}{
		"OpenAI": {whole(`"prompt_tokens_details":{"cached_tokens":600,"cache_write_tokens":300},` +
			`"completion_tokens_details":{"reasoning_tokens":40}`), "1000 600 300 50 40"},
		"Anthropic": {whole(`"cache_read_input_tokens":600,"cache_creation_input_tokens":300`), "1000 600 300 50 0"},
		"DeepSeek":  {whole(`"prompt_cache_hit_tokens":900`), "1000 900 0 50 0"},
		"Gemini":    {whole(`"total_tokens":1750`), "1000 0 0 750 700"},
		"Kimi": {streams(delta("content", "(4,2)"),
			`{"choices":[{"finish_reason":"stop",`+counts+`"cached_tokens":900}}]}`, "[DONE]"), "1000 900 0 50 0"},
	} {
		s := scripted(c.step)
		s.mustShoot(t, s.player(Model{Stream: name == "Kimi"}))
		u := s.calls[0]
		equal(t, name, fmt.Sprint(u.InputTokens, u.CachedTokens, u.CacheWriteTokens, u.OutputTokens, u.ReasoningTokens),
			c.want)
	}
}

func TestCachedTokensHaveTheirOwnPrices(t *testing.T) {
	call := ai.Call{InputTokens: 1000, CachedTokens: 600, CacheWriteTokens: 300, OutputTokens: 50}
	for prices, want := range map[string]string{
		"": "1.100", "cached_input: 100,": "0.560", "cached_input: 0,": "0.500", "cache_write: 2000,": "1.400",
	} {
		text := oneModel + "    price_per_million: {input: 1000, " + prices + " output: 2000}"
		file, err := parseFile([]byte(text), "", Model{})
		equal(t, "error", err, nil)
		equal(t, "cost", fmt.Sprintf("%.3f", file.Models[0].Price.CostOf(call)), want)
	}
}

func TestCheckTellsWhetherAThinkerHasRoom(t *testing.T) {
	thinks := counted(`{"x":4,"y":2}`, "stop", 900, 6000)
	var out strings.Builder
	equal(t, "usable by default", Check(t.Context(), scripted(thinks).listen(t), &out), true)
	contains(t, out.String(), "WARN  tokens", "a live game only 4096")

	out.Reset()
	capped := scripted(counted("", "length", 900, 4096), thinks).listen(t)
	capped.MaxTokens = 4096
	equal(t, "usable under a low cap", Check(t.Context(), capped, &out), false)
	contains(t, out.String(), "cut off at 4096 tokens", "--llm-max-tokens")
}
