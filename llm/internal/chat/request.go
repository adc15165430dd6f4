package chat

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"

	"github.com/sashabaranov/go-openai"
)

// send makes one HTTP request, and reads the response.
func (c *Client) send(ctx context.Context, request *Request, f form) (result, *problem) {
	t := &transport{http: c.http, fields: c.fields(request, f)}
	body := openai.ChatCompletionRequest{
		Model:          c.config.Model,
		Messages:       messages(request, f),
		ResponseFormat: responseFormat(request, f),
	}
	var (
		r reader
		p *problem
	)
	if c.config.Stream {
		if !f.noUsage {
			body.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
		}
		stream, err := c.library(t).CreateChatCompletionStream(ctx, body)
		p = r.readStream(stream, err, t)
	} else {
		response, err := c.library(t).CreateChatCompletion(ctx, body)
		p = r.readWhole(response, err, t)
	}
	if p != nil {
		p.retryAfter = retryAfter(t.header, p)
		c.blameSetting(p)
	}
	return r.result(request.Tools), p
}

func (c *Client) library(t *transport) *openai.Client {
	config := openai.DefaultConfig(c.key)
	config.BaseURL = c.config.BaseURL
	config.HTTPClient = t
	config.EmptyMessagesLimit = math.MaxUint // A router sends keep-alives for as long as its model thinks.
	return openai.NewClientWithConfig(config)
}

// fields returns what the transport adds to a request. Besides Extra, these are
// fields that go-openai would drop (a temperature of 0) or refuse, going by the
// model's name alone, where the endpoint might accept them.
func (c *Client) fields(request *Request, f form) map[string]any {
	fields := map[string]any{}
	if tokens := f.cap(request.MaxTokens); tokens > 0 {
		fields[f.capField] = tokens
	}
	if c.config.Temperature != nil {
		fields["temperature"] = *c.config.Temperature
	}
	if c.config.ReasoningEffort != "" {
		fields["reasoning_effort"] = c.config.ReasoningEffort
	}
	maps.Copy(fields, c.config.Extra)
	return fields
}

func messages(request *Request, f form) []openai.ChatCompletionMessage {
	var all []openai.ChatCompletionMessage
	for _, m := range request.Messages {
		all = append(all, openai.ChatCompletionMessage{Role: m.Role, Content: m.Content})
	}
	if f.noSystem {
		all[1].Content = all[0].Content + "\n\n" + all[1].Content
		return all[1:]
	}
	return all
}

// schemaBounds is cut from a schema as text, because the order of its keys steers the model.
var schemaBounds = regexp.MustCompile(`,"(minimum|maximum|minItems|maxItems)":\d+`)

func responseFormat(request *Request, f form) *openai.ChatCompletionResponseFormat {
	schema := request.Schema
	switch {
	case !f.sendsFormat(request):
		return nil
	case f.format == jsonObject:
		return &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
	case f.format == unboundedSchema:
		schema = json.RawMessage(schemaBounds.ReplaceAll(schema, nil))
	}
	return &openai.ChatCompletionResponseFormat{
		Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "move", Schema: schema, Strict: true},
	}
}

// NoFormat starts the Form of a call that was sent with no response format.
const NoFormat = "no response format"

var formatNames = map[format]string{
	jsonSchema:      "a JSON schema",
	unboundedSchema: "a JSON schema without bounds",
	jsonObject:      "JSON mode",
}

// describe says in words how a request is sent, with the operator's extra fields applied.
func (c *Client) describe(request *Request, f form) string {
	fields := c.fields(request, f)
	format := NoFormat
	if fields["response_format"] != nil {
		format = "your own response_format"
	} else if f.sendsFormat(request) {
		format = formatNames[f.format]
	}
	tokenCap := "no token cap"
	for _, name := range []string{oldCapField, newCapField} {
		if fields[name] != nil {
			tokenCap = name
		}
	}
	system := "a system message"
	if f.noSystem {
		system = "no system message"
	}
	if c.config.Stream {
		system += ", streamed"
	}
	return fmt.Sprintf("%s, %s and %s", format, tokenCap, system)
}

// Models returns the names that the endpoint offers, or none if it will not say.
func (c *Client) Models(ctx context.Context) []string {
	list, _ := c.library(&transport{http: c.http}).ListModels(ctx)
	var names []string
	for _, model := range list.Models {
		names = append(names, c.redact(model.ID))
	}
	return names
}
