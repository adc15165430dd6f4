// Package chat gets a reply out of any OpenAI-compatible endpoint. It learns which
// form of request the endpoint accepts, retries passing errors, and turns the rest
// into advice for the operator.
//
// Start with Client.Complete. A request goes out through request.go and comes back
// through response.go; problem.go classifies errors, and form.go reacts to them.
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
	// Queue, if set, keeps the wait in the endpoint's own queue off a request's deadline.
	Queue *queue.Remote
	// Transport, if set, replaces the network.
	Transport http.RoundTripper
	// OnProviderError, if set, gets the endpoint's text for each error. That text
	// may quote the prompt, so advice never includes it.
	OnProviderError func(message string)
}

// A Client talks to one model. It is safe for concurrent use.
type Client struct {
	config   Config
	key      string
	http     *http.Client
	endpoint endpoint
	fitted   fittedPrompt
}

// New returns a client, and reads its key from the environment.
func New(config Config) *Client {
	return &Client{
		config:   config,
		key:      strings.TrimSpace(os.Getenv(config.KeyVariable)),
		http:     newHTTPClient(config.Transport),
		endpoint: endpoint{form: firstForm(config)},
	}
}

// A Request asks for one reply.
type Request struct {
	// Messages start with one system message, and then alternate.
	Messages  []ai.Message
	MaxTokens int
	// Schema, if set, describes the JSON wanted. Endpoints may ignore it.
	Schema json.RawMessage
	// Tools, if set, names the only tools whose calls count as the reply.
	Tools []string
	// Optional says that the reply is not worth a retry.
	Optional bool
	// Deadline is when time runs out. Complete postpones it by any wait in Config.Queue.
	Deadline time.Time
	// Needs is how long a call usually takes. No retry starts with less time left.
	Needs time.Duration
	Meter ai.Meter
	// Judge reads a reply, and notes the outcome in the call before that is recorded.
	Judge func(Reply, *ai.Call)
}

// A Reply is what the model wrote.
type Reply struct {
	Content, Reasoning string
	// CutOff says that the model ran out of tokens. Cap is how many it had, or 0
	// if no cap was sent.
	CutOff bool
	Cap    int
	// Withheld, if set, says why the content must not be read as an answer.
	Withheld string
	// Took is how long the endpoint worked on the reply.
	Took time.Duration
}

const (
	maxRetries = 4
	firstPause = 400 * time.Millisecond
	// A call that fails after longCall has probably been worked on, and will be billed.
	longCall = 20 * time.Second
)

// Complete sends a request until there is a reply to judge. Its error is ctx's,
// context.DeadlineExceeded or queue.ErrBusy, or holds an *ai.Failure.
func (c *Client) Complete(ctx context.Context, request *Request) error {
	a := c.endpoint.begin(request)
	for {
		if err := admit(ctx, request.Meter); err != nil {
			return err
		}
		p, err := c.call(ctx, a)
		if p == nil {
			return err
		}
		if a.adapt(p) {
			continue
		}
		if !p.transient() || p.slow || request.Optional || a.retries == maxRetries {
			return c.failure(p)
		}
		pause := max(p.retryAfter, backoff(a.retries))
		if time.Until(request.Deadline) < pause+request.Needs {
			return c.failure(p)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
		a.retries++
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

// backoff's jitter is not drawn from the game's seed, so an outage cannot change play.
func backoff(retries int) time.Duration {
	longest := firstPause << retries
	return longest/2 + rand.N(longest/2)
}

// call sends the request once, has the reply judged, and records the call. It
// returns a problem if the endpoint failed, and an error if time ran out.
func (c *Client) call(ctx context.Context, a *attempt) (*problem, error) {
	start := time.Now()
	got, p, err := c.sendInTime(ctx, a)
	got.Cap = a.form.cap(a.MaxTokens)
	got.Content = c.redact(got.Content)
	got.Reasoning = c.redact(got.Reasoning)

	record := got.usage
	record.Prompt = a.Messages
	record.Form = c.describe(a.Request, a.form)
	record.Model = c.redact(got.model)
	record.Reply = got.Content
	record.Reasoning = got.Reasoning
	record.Latency = time.Since(start)

	if p != nil && c.config.OnProviderError != nil {
		c.config.OnProviderError(c.redact(p.message))
	}
	switch {
	case err != nil:
		record.Rejected = ai.Timeout
		record.Late = got.hasText()
		estimateUsage(&record, got.unseenTokens())
	case c.endpoint.observe(a, p):
		p = c.judge(ctx, a, got, p, &record)
	default:
		record.Rejected = ai.ProviderError
		p.slow = got.Took >= longCall && (p.cause == gatewayTimeout || p.cause == connectionLost)
		if got.hasText() || p.slow || p.cause == gatewayTimeout {
			estimateUsage(&record, got.unseenTokens())
		}
	}
	if a.Meter != nil {
		// A call that was paid for must be counted, even after the deadline.
		a.Meter.Record(context.WithoutCancel(ctx), record)
	}
	return p, err
}

// sendInTime sends the request under its deadline.
func (c *Client) sendInTime(ctx context.Context, a *attempt) (got result, p *problem, err error) {
	start := time.Now()
	if c.config.Queue == nil {
		got, p = c.send(ctx, a.Request, a.form)
		got.Took = time.Since(start)
	} else {
		var worked time.Duration
		worked, err = c.config.Queue.Do(ctx, c.config.Model, time.Until(a.Deadline), func(ctx context.Context) bool {
			got, p = c.send(ctx, a.Request, a.form)
			return p == nil
		})
		got.Took = worked
		a.Deadline = a.Deadline.Add(time.Since(start) - worked)
	}
	switch {
	case p == nil:
		return got, nil, nil
	case ctx.Err() != nil:
		return got, nil, ctx.Err()
	case err != nil:
		return got, nil, err
	}
	return got, p, nil
}

// judge passes a reply to the request's Judge. Fault is nil, or an error that was
// the model's own doing. It returns a problem if the model had too small a context
// for the reply to count.
func (c *Client) judge(ctx context.Context, a *attempt, got result, fault *problem, record *ai.Call) *problem {
	unseen := 0
	if fault != nil {
		got.Withheld = c.advice(fault)
		got.CutOff = fault.cause == outOfTokens
		if got.CutOff {
			unseen = got.Cap
		}
	}
	estimateUsage(record, unseen)
	a.Judge(got.Reply, record)

	var p problem
	switch {
	case record.Rejected == ai.Truncated && got.filledContext():
		p.cause = contextFull
	case !record.Estimated && c.promptWasCut(ctx, a, record):
		p.cause = promptCut
	default:
		return nil
	}
	record.Rejected, record.Mistake = ai.ProviderError, ""
	return &p
}

// redact removes the key from an endpoint's text. A placeholder such as "x" or
// "none" is no secret, and removing it would spoil replies.
func (c *Client) redact(text string) string {
	if len(c.key) < 6 {
		return text
	}
	return strings.ReplaceAll(text, c.key, "[key]")
}
