package llm

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"periscope/ai"
)

func TestTheRequestIsMinimal(t *testing.T) {
	s := scripted(shootsWell)
	s.mustShoot(t, s.player(Model{ID: "small"}))
	got := s.requests[0]
	equal(t, "fields", fmt.Sprint(slices.Sorted(maps.Keys(got.fields))),
		"[max_tokens messages model response_format stream]")
	equal(t, "format", got.ResponseFormat.Type, "json_schema")
	equal(t, "key", got.header.Get("Authorization"), "")
}

func TestZeroTemperatureAndExtraFieldsAreSent(t *testing.T) {
	s := scripted(shootsWell)
	s.mustShoot(t, s.player(Model{
		Temperature: new(0.0), ReasoningEffort: "low", Extra: map[string]any{"top_k": 5, "response_format": nil},
	}))
	fields := s.requests[0].fields
	equal[any](t, "temperature", fields["temperature"], 0.0)
	equal[any](t, "effort", fields["reasoning_effort"], "low")
	equal[any](t, "top_k", fields["top_k"], 5.0)
	equal(t, "format", s.requests[0].ResponseFormat.Type, "")
}

func TestTheLibraryDoesNotVetoReasoningModels(t *testing.T) {
	for _, id := range []string{"o1", "o3-mini", "o4-mini", "gpt-5-mini", "gpt-6-sol"} {
		s := scripted(shootsWell)
		s.mustShoot(t, s.player(Model{ID: id, Temperature: new(0.5), MaxTokens: 99}))
		fields := s.requests[0].fields
		equal(t, id, fmt.Sprint(fields["max_completion_tokens"], fields["max_tokens"], fields["temperature"]),
			"99 <nil> 0.5")
	}
}

func TestARefusedFormIsSimplifiedAndRemembered(t *testing.T) {
	type steps = []http.HandlerFunc
	format := func(r request) string { return r.ResponseFormat.Type }
	caps := func(r request) string { return fmt.Sprint(r.fields["max_tokens"], r.fields["max_completion_tokens"]) }
	firstRole := func(r request) string { return r.Messages[0].Role }
	noSchema := refuses(400, "This response_format type is unavailable now")
	for name, c := range map[string]struct {
		id       string
		refusals steps
		look     func(request) string
		want     string
	}{
		"schema with 400": {"", steps{noSchema}, format, "json_object"},
		"schema with 422": {"", steps{sends(422, "unknown variant `json_schema`")}, format, "json_object"},
		"schema in a 200": {"", steps{sends(200, `{"error":{"code":400,"message":"no json_schema"}}`)}, format,
			"json_object"},
		"both formats": {"", steps{noSchema, sends(400, `{"error":"'response_format.type' must be 'text'"}`)},
			format, ""},
		"old cap field": {"", steps{
			refuses(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
		}, caps, "<nil> 4096"},
		"new cap field": {"o1", steps{sends(422, `{"detail":[{"loc":["body","max_completion_tokens"]}]}`)},
			caps, "4096 <nil>"},
		"cap too high": {"", steps{refuses(400, "max_tokens must be less than or equal to 2048")}, caps, "2048 <nil>"},
		"cap beyond the context": {"", steps{refuses(400, "The maximum context length is 4096 tokens")}, caps,
			"<nil> <nil>"},
		"cap beyond the plan": {"", steps{refuses(413, "Request too large on tokens per minute")}, caps, "<nil> <nil>"},
		"system role":         {"", steps{refuses(500, "System role not supported")}, firstRole, "user"},
		"system instruction":  {"", steps{refuses(400, "Developer instruction is not enabled")}, firstRole, "user"},
	} {
		t.Run(name, func(t *testing.T) {
			s := scripted(append(c.refusals, shootsWell)...)
			p := s.player(Model{ID: c.id, Tries: 1})
			s.mustShoot(t, p)
			s.mustShoot(t, p)
			equal(t, "calls", s.outcomes(), strings.Repeat("provider_error ", len(c.refusals))+"used used")
			for _, r := range s.requests[len(c.refusals):] {
				equal(t, "request", c.look(r), c.want)
				contains(t, r.Messages[0].Content, "You are Player 2 in Submarine")
				contains(t, r.last(), "SubmarineGameState")
			}
		})
	}
}

func TestAnAnswerIsFoundWhereverTheEndpointPutsIt(t *testing.T) {
	const answer = `"{\"x\":4,\"y\":2}"`
	for name, c := range map[string]struct{ message, reasoning string }{
		"format ignored": {`{"content":"Sure! I fire at (4, 2)."}`, ""},
		"parts":          {`{"content":[{"type":"text","text":"{\"x\":4,"},{"type":"text","text":"\"y\":2}"}]}`, ""},
		"thinking part": {`{"content":[{"type":"thinking","thinking":[{"text":"(1,1)?"}]},` +
			`{"type":"text","text":` + answer + `}]}`, "(1,1)?"},
		"reasoning":         {`{"content":` + answer + `,"reasoning":"(1,1)?"}`, "(1,1)?"},
		"reasoning_content": {`{"content":null,"reasoning_content":` + answer + `}`, `{"x":4,"y":2}`},
		"tool call":         {`{"tool_calls":[{"function":{"name":"fire","arguments":` + answer + `}}]}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := scripted(choice(c.message, "stop"))
			s.mustShoot(t, s.player(Model{Tries: 1}))
			equal(t, "reasoning", s.calls[0].Reasoning, c.reasoning)
		})
	}
}

func TestABadReplyIsAskedAgain(t *testing.T) {
	for name, step := range map[string]http.HandlerFunc{
		"candidate in reasoning": choice(`{"content":"","reasoning_content":"I like {\"x\":1,\"y\":1} so far"}`,
			"stop"),
		"refusal": choice(`{"content":null,"refusal":"I cannot help."}`, "stop"),
		"failed validation": sends(400,
			`{"error":{"code":"json_validate_failed","failed_generation":"{\"x\":1,\"y\":1} hm"}}`),
	} {
		t.Run(name, func(t *testing.T) {
			s := scripted(step, shootsWell)
			s.mustShoot(t, s.player(Model{}))
			equal(t, "calls", s.outcomes(), "unreadable used")
			equal(t, "format", s.requests[1].ResponseFormat.Type, "json_schema")
		})
	}
}

func TestAnEmptyReplyIsNeverReplayed(t *testing.T) {
	s := scripted(says(""), shootsWell)
	s.mustShoot(t, s.player(Model{}))
	equal(t, "messages", len(s.requests[1].Messages), 2)
	contains(t, s.requests[1].last(), "SubmarineGameState", "no answer in the required format")
}

func TestTheCapIsRaisedOnce(t *testing.T) {
	for _, message := range []string{`{"content":""}`, `{"content":"First idea: {\"x\":1,\"y\":1}. Then again"}`} {
		s := scripted(choice(message, "length"))
		s.mustFail(t, s.player(Model{MaxTokens: 100}), ai.Truncated)
		equal(t, "calls", s.outcomes(), "truncated truncated")
		equal[any](t, "raised cap", s.requests[1].fields["max_tokens"], 400.0)
	}
}

func TestAWholeAnswerCountsEvenIfBlanksFilledTheCap(t *testing.T) {
	s := scripted(choice(`{"content":"{\"x\":4,\"y\":2}\n\n\n\n"}`, "length"))
	s.mustShoot(t, s.player(Model{}))
}

func TestTokensAreCounted(t *testing.T) {
	const choices = `{"choices":[{"message":{"content":"{\"x\":4,\"y\":2}"}}]`
	s := scripted(shootsWell, sends(200,
		choices+`,"usage":{"prompt_tokens":10,"completion_tokens":5,"total_tokens":90}}`), sends(200, choices+"}"))
	p := s.player(Model{})
	for range s.steps {
		s.mustShoot(t, p)
	}
	equal(t, "reported", fmt.Sprint(s.calls[0].InputTokens, s.calls[0].OutputTokens), "100 7")
	equal(t, "with hidden thinking", s.calls[1].OutputTokens, 80)
	equal(t, "estimated", s.calls[2].InputTokens > 500 && s.calls[2].OutputTokens > 0, true)
}
