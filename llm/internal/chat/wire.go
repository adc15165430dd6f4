package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// maxBody is far more than the longest reply that a token cap allows.
const maxBody = 2 << 20

var errBodyTooLarge = errors.New("the response is too large")

func newHTTPClient(transport http.RoundTripper) *http.Client {
	if transport == nil {
		pooled := http.DefaultTransport.(*http.Transport).Clone()
		pooled.MaxIdleConnsPerHost = pooled.MaxIdleConns
		transport = pooled
	}
	return &http.Client{
		Transport: transport,
		// A redirect could take the key and the hidden fleet to another server.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// An exchange is go-openai's HTTPDoer for one request. It adds the fields that
// the library drops or refuses, and caps the body.
type exchange struct {
	http   *http.Client
	fields map[string]any
	// read, if set, takes the response in the library's place.
	read func(*http.Response)
}

func (e *exchange) Do(request *http.Request) (*http.Response, error) {
	if e.fields != nil {
		if err := e.addFields(request); err != nil {
			return nil, err
		}
	}
	response, err := e.http.Do(request)
	switch {
	case err != nil:
		return nil, err
	case e.read == nil:
		response.Body = http.MaxBytesReader(nil, response.Body, maxBody)
		return response, nil
	}
	defer response.Body.Close()
	e.read(response)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("{}"))}, nil
}

func (e *exchange) addFields(request *http.Request) error {
	var fields map[string]json.RawMessage
	if err := json.NewDecoder(request.Body).Decode(&fields); err != nil {
		return err
	}
	merged := make(map[string]any, len(fields))
	for name, value := range fields {
		merged[name] = value // Raw, because a schema's order of keys steers the model.
	}
	maps.Copy(merged, e.fields)
	maps.DeleteFunc(merged, func(_ string, value any) bool { return value == nil })
	if merged["stream"] == true {
		request.Header.Set("Accept", "text/event-stream")
	}
	body, err := json.Marshal(merged)
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return err
}

func (c *Client) through(e *exchange) *openai.Client {
	config := openai.DefaultConfig(c.key)
	config.BaseURL, config.HTTPClient = c.config.BaseURL, e
	return openai.NewClientWithConfig(config)
}

// send reads the raw response itself, because the library's decoder loses
// reasoning, and errors that come with status 200.
func (c *Client) send(ctx context.Context, request Request, d form) (got result, p *problem) {
	e := &exchange{http: c.http, fields: c.fields(request, d), read: func(response *http.Response) {
		if got, p = read(response); p != nil {
			p.retryAfter = retryAfter(response.Header, p)
			c.explain(p)
		}
	}}
	_, err := c.through(e).CreateChatCompletion(ctx, openai.ChatCompletionRequest{
		Model:          c.config.Model,
		Messages:       messages(request, d),
		ResponseFormat: responseFormat(request, d),
	})
	if err != nil {
		return result{}, noResponse(err)
	}
	return got, p
}

// read takes a response as it comes, since an endpoint may ignore stream.
func read(response *http.Response) (result, *problem) {
	if response.StatusCode == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return decodeStream(response.Body)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	switch {
	case err != nil:
		return result{}, noResponse(err)
	case len(body) > maxBody:
		return result{}, noResponse(errBodyTooLarge)
	case response.StatusCode == http.StatusOK && bytes.HasPrefix(body, []byte("data:")):
		return decodeStream(bytes.NewReader(body))
	}
	return decode(response.StatusCode, body)
}

// NoFormat starts the Form of a call that was sent with no response format.
const NoFormat = "no response format"

// describe says in words how a request is sent, with the operator's extra fields applied.
func (c *Client) describe(request Request, d form) string {
	fields := c.fields(request, d)
	parts := []string{NoFormat, "no token cap", "a system message"}
	if fields["response_format"] != nil {
		parts[0] = "your own response_format"
	} else if d.sendsFormat(request) {
		parts[0] = []string{"a JSON schema", "JSON mode"}[d.format]
	}
	for _, name := range []string{oldCapField, newCapField} {
		if fields[name] != nil {
			parts[1] = name
		}
	}
	if d.noSystem {
		parts[2] = "no system message"
	}
	if c.config.Stream {
		parts[2] += ", streamed"
	}
	return parts[0] + ", " + parts[1] + " and " + parts[2]
}

func (c *Client) fields(request Request, d form) map[string]any {
	fields := map[string]any{}
	if tokens := d.cap(request.MaxTokens); tokens > 0 {
		fields[d.capField] = tokens
	}
	if c.config.Stream {
		fields["stream"] = true
	}
	if !d.noUsage {
		fields["stream_options"] = openai.StreamOptions{IncludeUsage: true}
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

func messages(request Request, d form) []openai.ChatCompletionMessage {
	var all []openai.ChatCompletionMessage
	for _, m := range request.Messages {
		all = append(all, openai.ChatCompletionMessage{Role: m.Role, Content: m.Content})
	}
	if d.noSystem {
		all[1].Content = all[0].Content + "\n\n" + all[1].Content
		return all[1:]
	}
	return all
}

func responseFormat(request Request, d form) *openai.ChatCompletionResponseFormat {
	switch {
	case !d.sendsFormat(request):
		return nil
	case d.format == jsonObject:
		return &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
	}
	return &openai.ChatCompletionResponseFormat{
		Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "move", Schema: request.Schema, Strict: true},
	}
}

// Models returns the names that the endpoint offers, or none if it will not say.
func (c *Client) Models(ctx context.Context) []string {
	list, _ := c.through(&exchange{http: c.http}).ListModels(ctx)
	var names []string
	for _, model := range list.Models {
		names = append(names, c.redact(model.ID))
	}
	return names
}
