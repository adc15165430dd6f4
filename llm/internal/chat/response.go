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

// A result is what came back from one call.
type result struct {
	Reply
	model string
	// usage has only its token counts set.
	usage ai.Call
}

func (r result) hasText() bool { return r.Content != "" || r.Reasoning != "" }

// extras are the fields of a response, or of a stream's event, that go-openai's types drop.
type extras struct {
	Error   json.RawMessage
	Usage   usage
	Choices []choiceExtras
}

type choiceExtras struct {
	Error          json.RawMessage
	Usage          usage // Kimi's place for it, in a stream
	Message, Delta messageExtras
}

type messageExtras struct {
	Reasoning string
	// Content may be a list of parts, with thinking among them.
	Content json.RawMessage
}

func readExtras(body []byte) (e extras, first choiceExtras) {
	var list []json.RawMessage // Gemini sends an error as a list of one.
	if json.Unmarshal(body, &list) == nil && len(list) == 1 {
		body = list[0]
	}
	_ = json.Unmarshal(body, &e) // A field of an unexpected type is skipped, and the rest is still filled in.
	if len(e.Choices) > 0 {
		first = e.Choices[0]
	}
	if !isSet(e.Error) {
		e.Error = first.Error
	}
	return e, first
}

func isSet(raw json.RawMessage) bool {
	return !slices.Contains([]string{"", "null", "{}", `""`, "false"}, string(raw))
}

// A reader assembles a reply, from a whole response or from a stream's events.
type reader struct {
	text, thinking, refusal strings.Builder
	toolCalls               []openai.FunctionCall
	finish                  openai.FinishReason
	model                   string
	usage                   ai.Call
}

// readWhole reads the outcome of a request that was not streamed.
func (r *reader) readWhole(response openai.ChatCompletionResponse, err error, t *transport) *problem {
	if t.status == 0 || t.err != nil {
		return noResponse(cmp.Or(t.err, err))
	}
	// Any other err is about the body, which says more than err does.
	body := bytes.TrimSpace(t.kept)
	if t.status == http.StatusOK && eventLine.Match(body) {
		return r.readUnaskedStream(body)
	}
	e, first := readExtras(body)
	r.model = response.Model
	r.addUsage(e.Usage)
	switch {
	case isSet(e.Error):
		p := r.readError(t.status, e.Error)
		if t.status == http.StatusTooManyRequests {
			p.message = string(body) // The delay may be beside the error.
		}
		return p
	case t.status >= http.StatusMultipleChoices:
		return r.readError(t.status, body)
	case len(response.Choices) == 0 && len(body) > 0 && body[0] != '{':
		return &problem{cause: wrongAddress, status: t.status, message: string(body)}
	case len(response.Choices) > 0:
		message := response.Choices[0].Message
		r.addMessage(openai.ChatCompletionStreamChoiceDelta{
			Content:          message.Content,
			Refusal:          message.Refusal,
			ReasoningContent: message.ReasoningContent,
			ToolCalls:        message.ToolCalls,
		}, first.Message)
		r.finish = response.Choices[0].FinishReason
		// A model that says nothing still stops for a reason, or spends a token.
		if r.size() > 0 || r.finish != "" || r.usage.OutputTokens > 0 || string(first.Message.Content) == `""` {
			return r.checkFinish()
		}
	}
	return &problem{cause: noChoices, status: t.status, message: string(body)}
}

func (r *reader) addMessage(m openai.ChatCompletionStreamChoiceDelta, extra messageExtras) {
	text, thinking := contentParts(extra.Content)
	r.text.WriteString(cmp.Or(m.Content, text))
	r.thinking.WriteString(cmp.Or(m.ReasoningContent, extra.Reasoning, thinking))
	r.refusal.WriteString(m.Refusal)
	for _, call := range m.ToolCalls {
		// In a stream, only a call's first piece has its name.
		if call.Function.Name != "" || len(r.toolCalls) == 0 {
			r.toolCalls = append(r.toolCalls, openai.FunctionCall{Name: call.Function.Name})
		}
		r.toolCalls[len(r.toolCalls)-1].Arguments += call.Function.Arguments
	}
}

func (r *reader) addUsage(u usage) {
	if counts := u.counts(); counts.InputTokens+counts.OutputTokens > 0 {
		r.usage = counts
	}
}

// size is the number of bytes that the model has written.
func (r *reader) size() int {
	size := r.text.Len() + r.thinking.Len() + r.refusal.Len()
	for _, call := range r.toolCalls {
		size += len(call.Name) + len(call.Arguments)
	}
	return size
}

// readError classifies an error. Groq's holds what the model wrote, if that was at fault.
func (r *reader) readError(status int, raw []byte) *problem {
	var report struct {
		Code             any
		FailedGeneration string `json:"failed_generation"`
	}
	_ = json.Unmarshal(raw, &report) // An error may also be a string, or HTML.
	if r.text.Len() == 0 {
		r.text.WriteString(report.FailedGeneration)
	}
	p := &problem{status: status, message: string(raw)}
	if status < http.StatusMultipleChoices {
		p.status = embeddedStatus(report.Code, status)
	}
	p.cause = classify(p)
	return p
}

func (r *reader) checkFinish() *problem {
	switch {
	case strings.HasPrefix(string(r.finish), "content_filter"):
		return &problem{cause: filtered, status: http.StatusOK}
	case r.finish == "error" || r.finish == "abort" || r.finish == "insufficient_system_resource":
		return &problem{cause: noChoices, status: http.StatusOK}
	}
	return nil
}

// result returns what has been read. The arguments of a call to one of tools, or
// to any tool if that is nil, count as text.
func (r *reader) result(tools []string) result {
	said := []string{r.text.String()}
	var ignored []string
	for _, call := range r.toolCalls {
		if tools == nil || slices.Contains(tools, strings.ToLower(call.Name)) {
			said = append(said, call.Arguments)
		} else {
			ignored = append(ignored, call.Name+"("+call.Arguments+")")
		}
	}
	said = slices.DeleteFunc(said, func(text string) bool { return text == "" })

	got := result{model: r.model, usage: r.usage}
	got.Content = cmp.Or(strings.Join(said, "\n"), r.refusal.String())
	got.Reasoning = r.thinking.String()
	got.CutOff = r.finish == openai.FinishReasonLength || r.finish == "model_length"
	if strings.TrimSpace(got.Content) == "" && ignored != nil {
		got.Content = strings.Join(ignored, "\n") // For the record only.
		got.Withheld = "the model called a tool that is not a move: of several tools, only " +
			strings.Join(tools, " or ") + " is one"
	}
	return got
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
