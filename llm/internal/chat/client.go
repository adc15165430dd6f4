// Package chat gets a reply out of any OpenAI-compatible endpoint. It learns
// what the endpoint accepts, waits out what is transient, and turns the rest
// into advice for the operator.
package chat

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"periscope/ai"
)

// Config is what every request to one model shares.
type Config struct {
	BaseURL, Model string
	// KeyVariable names the environment variable that holds the key, if any.
	KeyVariable     string
	Temperature     *float64
	ReasoningEffort string
	// Extra fields override the client's own. A nil value removes one.
	Extra map[string]any
	// Transport, if set, replaces the network.
	Transport http.RoundTripper
	// OnProviderError, if set, gets the endpoint's text for each error. It may
	// quote the prompt, which is why advice leaves it out.
	OnProviderError func(message string)
}

// A Client talks to one model. It is safe for concurrent use.
type Client struct {
	config Config
	key    string
	http   *http.Client

	mu      sync.Mutex
	learned form
}

// New returns a client, and reads its key from the environment.
func New(config Config) *Client {
	return &Client{
		config:  config,
		key:     strings.TrimSpace(os.Getenv(config.KeyVariable)),
		http:    newHTTPClient(config.Transport),
		learned: firstForm(config),
	}
}

// A Request asks for one reply.
type Request struct {
	// Messages start with one system message, and then alternate.
	Messages  []ai.Message
	MaxTokens int
	// Schema, if set, describes the JSON wanted. Endpoints may ignore it.
	Schema json.RawMessage
	// Optional says that the reply is not worth waiting out an outage for.
	Optional bool
	Meter    ai.Meter
	// Judge notes in the call what became of a reply. It is called at most once.
	Judge func(Reply, *ai.Call)
}

// A Reply is what the model wrote.
type Reply struct {
	Content, Reasoning string
	// CutOff says that the model ran out of tokens.
	CutOff bool
	// Discarded says that the endpoint itself found the reply malformed.
	Discarded bool
}

const (
	maxWaits  = 4
	firstWait = 400 * time.Millisecond
)

// Complete sends a request until there is a reply to judge. Its error is
// ctx's, or holds an *ai.Failure.
func (c *Client) Complete(ctx context.Context, request Request) error {
	known := c.form()
	d, waits := known, 0
	for {
		if err := admit(ctx, request.Meter); err != nil {
			return err
		}
		p := c.call(ctx, request, d)
		if p == nil {
			if d != known {
				c.learn(d)
			}
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if simpler, ok := d.adapt(p, request); ok {
			d = simpler
			continue
		}
		if !p.transient() || request.Optional || waits == maxWaits || !pause(ctx, max(p.retryAfter, backoff(waits))) {
			return c.failure(p)
		}
		waits++
	}
}

func admit(ctx context.Context, meter ai.Meter) error {
	if ctx.Err() != nil || meter == nil {
		return ctx.Err()
	}
	if err := meter.Admit(ctx); err != nil {
		return &ai.Failure{Reason: ai.Budget, Advice: err.Error(), Permanent: true}
	}
	return nil
}

// call makes one HTTP request, has its reply judged, and records both.
func (c *Client) call(ctx context.Context, request Request, d form) *problem {
	start := time.Now()
	got, p := c.send(ctx, request, d)
	got.Content, got.Reasoning = c.redact(got.Content), c.redact(got.Reasoning)
	record := ai.Call{
		Prompt: request.Messages, Form: d.String(), Reply: got.Content, Reasoning: got.Reasoning,
		InputTokens: got.inputTokens, OutputTokens: got.outputTokens, Latency: time.Since(start),
	}
	switch {
	case p == nil:
		request.Judge(got.Reply, &record)
	case ctx.Err() != nil:
		record.Rejected = ai.Timeout
	default:
		record.Rejected = ai.ProviderError
		if c.config.OnProviderError != nil {
			c.config.OnProviderError(c.redact(p.message))
		}
	}
	if request.Meter != nil {
		// A call that was paid for must be counted, even after the deadline.
		request.Meter.Record(context.WithoutCancel(ctx), record)
	}
	return p
}

// redact removes the key from an endpoint's text. Placeholders such as "x" or
// "none" are no secret, and removing them would spoil replies.
func (c *Client) redact(text string) string {
	if len(c.key) < 6 {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}

// backoff's jitter is not drawn from the game's seed, so outages leave play alone.
func backoff(waits int) time.Duration {
	longest := firstWait << waits
	return longest/2 + rand.N(longest/2)
}

// pause waits, unless the wait would outlast ctx's deadline. If ctx is
// cancelled it ends early, and the next admit notices.
func pause(ctx context.Context, wait time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait {
		return false
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return true
}

func (c *Client) form() form {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.learned
}

func (c *Client) learn(d form) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.learned = d
}

// Form says in words how requests are being sent.
func (c *Client) Form() string { return c.form().String() }
