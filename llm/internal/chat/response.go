package chat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"
)

type result struct {
	Reply
	inputTokens, outputTokens int
}

// A response is the union of what endpoints send in place of OpenAI's own form.
type response struct {
	Error   json.RawMessage
	Usage   openai.Usage
	Choices []struct {
		Error        json.RawMessage
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content          json.RawMessage
			Refusal          string
			Reasoning        string
			ReasoningContent string            `json:"reasoning_content"`
			ToolCalls        []openai.ToolCall `json:"tool_calls"`
		}
	}
}

func decode(status int, body []byte) (result, *problem) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	var wrapped []json.RawMessage // Gemini sends an error as a list of one.
	if json.Unmarshal(body, &wrapped) == nil && len(wrapped) == 1 {
		body = wrapped[0]
	}
	var r response
	// A field of an unexpected type is skipped, and the rest is still filled in.
	_ = json.Unmarshal(body, &r)
	got := result{inputTokens: max(0, r.Usage.PromptTokens)}
	// Some endpoints count thinking only in the total.
	got.outputTokens = max(0, r.Usage.CompletionTokens, r.Usage.TotalTokens-got.inputTokens)

	switch {
	case isSet(r.Error):
		return got.orProblem(status, r.Error)
	case status >= http.StatusMultipleChoices:
		return got.orProblem(status, body)
	case len(r.Choices) == 0 && (len(body) == 0 || body[0] == '{'):
		return got, &problem{cause: noChoices, status: status, message: string(body)}
	case len(r.Choices) == 0:
		return got, &problem{cause: wrongAddress, status: status, message: string(body)}
	}
	choice := r.Choices[0]
	switch {
	case isSet(choice.Error):
		return got.orProblem(status, choice.Error)
	case strings.HasPrefix(choice.FinishReason, "content_filter"):
		return got, &problem{cause: filtered, status: status}
	case slices.Contains([]string{"error", "abort", "insufficient_system_resource"}, choice.FinishReason):
		return got, &problem{cause: noChoices, status: status}
	}
	message := choice.Message
	text, thinking := contentParts(message.Content)
	for _, call := range message.ToolCalls {
		text = strings.TrimSpace(text + "\n" + call.Function.Arguments)
	}
	got.Reply = Reply{
		Content:   cmp.Or(text, message.Refusal),
		Reasoning: cmp.Or(message.ReasoningContent, message.Reasoning, thinking),
		CutOff:    choice.FinishReason == "length" || choice.FinishReason == "model_length",
	}
	// A model that says nothing still stops for a reason, or spends a token.
	if got.Reply == (Reply{}) && choice.FinishReason == "" && got.outputTokens == 0 && string(message.Content) != `""` {
		return got, &problem{cause: noChoices, status: status, message: string(body)}
	}
	return got, nil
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

// orProblem reads an error. Groq reports the model's own bad JSON as one.
func (r result) orProblem(status int, raw []byte) (result, *problem) {
	var report struct {
		Code             any
		Message          string
		FailedGeneration string `json:"failed_generation"`
	}
	_ = json.Unmarshal(raw, &report) // An error may also be a string, or HTML.
	if report.Code == "json_validate_failed" {
		cutOff := strings.Contains(report.Message+report.FailedGeneration, "max completion tokens reached")
		r.Reply = Reply{Content: report.FailedGeneration, CutOff: cutOff, Discarded: true}
		return r, nil
	}
	p := &problem{status: status, message: string(raw)}
	if status < http.StatusMultipleChoices {
		p.status = embeddedStatus(report.Code, status)
	}
	p.cause = classify(p)
	return r, p
}

// withTokens estimates the counts that an endpoint left out, so that budgets
// still bind.
func (r result) withTokens(request Request) result {
	const bytesPerToken = 3
	if r.inputTokens+r.outputTokens == 0 {
		for _, m := range request.Messages {
			r.inputTokens += len(m.Content) / bytesPerToken
		}
		r.outputTokens = (len(r.Content) + len(r.Reasoning)) / bytesPerToken
	}
	return r
}
