package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"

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
// the library drops or refuses, caps the body, and keeps the raw response.
type exchange struct {
	http   *http.Client
	fields map[string]any

	status int
	header http.Header
	body   []byte
}

func (e *exchange) Do(request *http.Request) (*http.Response, error) {
	if e.fields != nil {
		if err := e.addFields(request); err != nil {
			return nil, err
		}
	}
	response, err := e.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxBody {
		return nil, errBodyTooLarge
	}
	e.status, e.header, e.body = response.StatusCode, response.Header, body
	return &http.Response{StatusCode: e.status, Header: e.header, Body: io.NopCloser(bytes.NewReader(body))}, nil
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
func (c *Client) send(ctx context.Context, request Request, d form) (result, *problem) {
	e := &exchange{http: c.http, fields: c.fields(request, d)}
	_, err := c.through(e).CreateChatCompletion(ctx, openai.ChatCompletionRequest{
		Model:          c.config.Model,
		Messages:       messages(request, d),
		ResponseFormat: responseFormat(request, d),
	})
	if e.status == 0 {
		return result{}, noResponse(err)
	}
	got, p := decode(e.status, e.body)
	if p != nil {
		p.retryAfter, p.setting = retryAfter(e.header), c.settingNamed(p)
		return got, p
	}
	return got.withTokens(request), nil
}

func (c *Client) fields(request Request, d form) map[string]any {
	fields := map[string]any{}
	if d.sendsCap(request.MaxTokens) {
		fields[d.capField] = request.MaxTokens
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
	case request.Schema == nil || d.format == plainText:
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
