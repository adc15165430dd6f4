package chat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"periscope/ai"
)

type result struct {
	Reply
	model string
	// usage has only its token counts set.
	usage ai.Call
}

// A response is the union of what endpoints send in place of OpenAI's own form,
// whole or as one event of a stream.
type response struct {
	Error json.RawMessage
	Model string
	Usage struct {
		openai.Usage
		CacheHits int `json:"prompt_cache_hit_tokens"`
	}
	Choices []choice
}

type choice struct {
	Error          json.RawMessage
	FinishReason   string `json:"finish_reason"`
	Message, Delta message
}

type message struct {
	Content          json.RawMessage
	Refusal          string
	Reasoning        string
	ReasoningContent string            `json:"reasoning_content"`
	ToolCalls        []openai.ToolCall `json:"tool_calls"`
}

// parts returns what the model said, and its thinking.
func (m message) parts() (text, thinking string) {
	text, thinking = contentParts(m.Content)
	for _, call := range m.ToolCalls {
		if call.Function.Name != "" && text != "" {
			text += "\n"
		}
		text += call.Function.Arguments
	}
	return cmp.Or(text, m.Refusal), cmp.Or(m.ReasoningContent, m.Reasoning, thinking)
}

func parseResponse(body []byte) (r response) {
	var wrapped []json.RawMessage // Gemini sends an error as a list of one.
	if json.Unmarshal(body, &wrapped) == nil && len(wrapped) == 1 {
		body = wrapped[0]
	}
	// A field of an unexpected type is skipped, and the rest is still filled in.
	_ = json.Unmarshal(body, &r)
	return r
}

func (r response) tokens() (call ai.Call) {
	u := r.Usage
	call.InputTokens = max(0, u.PromptTokens)
	// Some endpoints count thinking only in the total.
	call.OutputTokens = max(0, u.CompletionTokens, u.TotalTokens-call.InputTokens)
	cached, reasoning := u.CacheHits, 0
	if u.PromptTokensDetails != nil {
		cached = max(cached, u.PromptTokensDetails.CachedTokens)
	}
	if u.CompletionTokensDetails != nil {
		reasoning = u.CompletionTokensDetails.ReasoningTokens
	}
	call.CachedTokens, call.ReasoningTokens = min(max(0, cached), call.InputTokens), min(max(0, reasoning), call.OutputTokens)
	return call
}

// failure returns the error that a response with a good status holds, if any.
func (r response) failure() []byte {
	switch {
	case isSet(r.Error):
		return r.Error
	case len(r.Choices) > 0 && isSet(r.Choices[0].Error):
		return r.Choices[0].Error
	}
	return nil
}

func decode(status int, body []byte) (result, *problem) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	r := parseResponse(body)
	got := result{model: r.Model, usage: r.tokens()}
	switch {
	case r.failure() != nil:
		got, p := got.orProblem(status, r.failure())
		if status == http.StatusTooManyRequests {
			p.message = string(body) // The delay may be beside the error.
		}
		return got, p
	case status >= http.StatusMultipleChoices:
		return got.orProblem(status, body)
	case len(r.Choices) == 0 && (len(body) == 0 || body[0] == '{'):
		return got, &problem{cause: noChoices, status: status, message: string(body)}
	case len(r.Choices) == 0:
		return got, &problem{cause: wrongAddress, status: status, message: string(body)}
	}
	first := r.Choices[0]
	got.Content, got.Reasoning = first.Message.parts()
	// A model that says nothing still stops for a reason, or spends a token.
	if got.Reply == (Reply{}) && first.FinishReason == "" && got.usage.OutputTokens == 0 && string(first.Message.Content) != `""` {
		return got, &problem{cause: noChoices, status: status, message: string(body)}
	}
	return got.finished(first.FinishReason)
}

func (r result) finished(reason string) (result, *problem) {
	switch {
	case strings.HasPrefix(reason, "content_filter"):
		return r, &problem{cause: filtered, status: http.StatusOK}
	case slices.Contains([]string{"error", "abort", "insufficient_system_resource"}, reason):
		return r, &problem{cause: noChoices, status: http.StatusOK}
	}
	r.CutOff = reason == "length" || reason == "model_length"
	return r, nil
}

func isSet(raw json.RawMessage) bool {
	switch string(raw) {
	case "", "null", "{}", `""`, "false":
		return false
	}
	return true
}

// contentParts reads content that is a string, or a list of typed parts.
func contentParts(raw json.RawMessage) (text, thinking string) {
	if json.Unmarshal(raw, &text) == nil {
		return text, ""
	}
	var parts []struct {
		Type, Text string
		Thinking   json.RawMessage
	}
	_ = json.Unmarshal(raw, &parts) // Content of any other form is no reply.
	var said, thought strings.Builder
	for _, part := range parts {
		if part.Type == "thinking" || part.Type == "reasoning" {
			inner, _ := contentParts(part.Thinking)
			thought.WriteString(part.Text + inner)
		} else {
			said.WriteString(part.Text)
		}
	}
	return said.String(), thought.String()
}

// orProblem reads an error. Groq's holds what the model wrote, if that was at fault.
func (r result) orProblem(status int, raw []byte) (result, *problem) {
	var report struct {
		Code             any
		FailedGeneration string `json:"failed_generation"`
	}
	_ = json.Unmarshal(raw, &report) // An error may also be a string, or HTML.
	r.Content = cmp.Or(r.Content, report.FailedGeneration)
	p := &problem{status: status, message: string(raw)}
	if status < http.StatusMultipleChoices {
		p.status = embeddedStatus(report.Code, status)
	}
	p.cause = classify(p)
	return r, p
}
