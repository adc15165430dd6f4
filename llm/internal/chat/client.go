// Package chat gets a reply out of any OpenAI-compatible endpoint. It learns
// what the endpoint accepts, waits out what is transient, and turns the rest
// into advice for the operator.
package chat

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"time"

	"periscope/ai"
	"periscope/internal/queue"
)

// Config is what every request to one model shares.
type Config struct {
	BaseURL, Model string
	// KeyVariable names the environment variable that holds the key, if any.
	KeyVariable     string
	Temperature     *float64
	ReasoningEffort string
	Stream          bool
	// Extra fields override the client's own. A nil value removes one.
	Extra map[string]any
	// Queue, if set, keeps the wait in the endpoint's own queue out of a request's time.
	Queue *queue.Remote
	// Transport, if set, replaces the network.
	Transport http.RoundTripper
	// OnProviderError, if set, gets the endpoint's text for each error. It may
	// quote the prompt, which is why advice leaves it out.
	OnProviderError func(message string)
}

// A Client talks to one model. It is safe for concurrent use.
type Client struct {
	config   Config
	key      string
	http     *http.Client
	endpoint endpoint
}

// New returns a client, and reads its key from the environment.
func New(config Config) *Client {
	return &Client{
		config:   config,
		key:      strings.TrimSpace(os.Getenv(config.KeyVariable)),
		http:     newHTTPClient(config.Transport),
		endpoint: endpoint{learned: firstForm(config)},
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
	// Needs is how long a call usually takes. None is repeated with less time left.
	Needs time.Duration
	Meter ai.Meter
	// Judge notes in the call what became of a reply. It is called at most once.
	Judge func(Reply, *ai.Call)
}

// A Reply is what the model wrote.
type Reply struct {
	Content, Reasoning string
	// CutOff says that the model ran out of tokens, and Cap how many it had, if
	// a cap was sent.
	CutOff bool
	Cap    int
	// Withheld says why the endpoint itself threw the reply out, if it did.
	Withheld string
}

const (
	maxWaits  = 4
	firstWait = 400 * time.Millisecond
)

// Complete sends a request until there is a reply to judge. Its error is
// ctx's or queue.ErrBusy, or holds an *ai.Failure.
func (c *Client) Complete(ctx context.Context, request Request) error {
	a := c.endpoint.begin(request)
	for {
		if err := admit(ctx, request.Meter); err != nil {
			return err
		}
		p := c.call(ctx, a)
		switch {
		case p == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case a.adapt(p):
			continue
		case !p.transient() || p.slow || request.Optional || a.waits == maxWaits ||
			!pause(ctx, max(p.retryAfter, backoff(a.waits)), request.Needs):
			return c.failure(p)
		}
		a.waits++
	}
}

func admit(ctx context.Context, meter ai.Meter) error {
	if ctx.Err() != nil || meter == nil {
		return ctx.Err()
	}
	err := meter.Admit(ctx)
	if err == nil || errors.Is(err, queue.ErrBusy) {
		return err
	}
	return &ai.Failure{Reason: ai.Budget, Advice: err.Error(), Permanent: true}
}

// longCall is a wait after which a failed call has probably been worked on, and
// will be billed.
const longCall = 20 * time.Second

// call makes one HTTP request, has its reply judged, and records both.
func (c *Client) call(ctx context.Context, a *attempt) *problem {
	start, d := time.Now(), a.form()
	got, p := c.send(ctx, a.Request, d)
	got.Content, got.Reasoning, got.Cap = c.redact(got.Content), c.redact(got.Reasoning), d.cap(a.MaxTokens)
	record := got.usage
	record.Prompt, record.Form, record.Model = a.Messages, c.describe(a.Request, d), c.redact(got.model)
	record.Reply, record.Reasoning, record.Latency = got.Content, got.Reasoning, time.Since(start)

	if p != nil && ctx.Err() == nil {
		p.slow = record.Latency >= longCall && (p.cause == gatewayTimeout || p.cause == connectionLost)
		if c.config.OnProviderError != nil {
			c.config.OnProviderError(c.redact(p.message))
		}
	}
	streamed := got.Content != "" || got.Reasoning != ""
	switch {
	case p != nil && ctx.Err() != nil:
		estimate(&record, unseenTokens(record.Latency, got.Cap, streamed))
		record.Rejected, record.Late = ai.Timeout, streamed || c.endpoint.answeredSince(start)
	case c.endpoint.observe(a, p):
		unseen := 0
		if p != nil {
			got.Reply, unseen = c.replyFor(p, got.Reply)
		}
		estimate(&record, unseen)
		a.Judge(got.Reply, &record)
		p = nil
	default:
		if streamed || p.slow || p.cause == gatewayTimeout {
			estimate(&record, unseenTokens(record.Latency, got.Cap, streamed))
		}
		record.Rejected = ai.ProviderError
	}
	if a.Meter != nil {
		// A call that was paid for must be counted, even after the deadline.
		a.Meter.Record(context.WithoutCancel(ctx), record)
	}
	return p
}

// replyFor turns an error that is the model's own doing into its reply, and
// says how many tokens it is known to have written unseen.
func (c *Client) replyFor(p *problem, r Reply) (_ Reply, unseenTokens int) {
	r.Withheld = c.advice(p)
	if r.CutOff = p.cause == outOfTokens; r.CutOff {
		return r, r.Cap
	}
	return r, 0
}

// unseenTokens guesses how much a model wrote in a call that showed nothing.
func unseenTokens(latency time.Duration, limit int, streamed bool) int {
	const perSecond = 50
	tokens := int(latency.Seconds() * perSecond)
	switch {
	case streamed:
		return 0
	case limit > 0:
		return min(tokens, limit)
	}
	return tokens
}

// estimate fills in the counts that an endpoint left out, so that budgets
// still bind.
func estimate(call *ai.Call, unseenTokens int) {
	const bytesPerToken = 3
	if call.Estimated = call.InputTokens+call.OutputTokens == 0; !call.Estimated {
		return
	}
	for _, m := range call.Prompt {
		call.InputTokens += len(m.Content) / bytesPerToken
	}
	call.OutputTokens = max(unseenTokens, (len(call.Reply)+len(call.Reasoning))/bytesPerToken)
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

// pause waits, unless that would leave less than the next call needs before
// ctx's deadline. If ctx is cancelled it ends early, and the next admit notices.
func pause(ctx context.Context, wait, needs time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline)-needs < wait {
		return false
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return true
}
