//go:build unix

package faults

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"periscope/internal/redistest"
)

const lease = 2 * time.Second

// A deployment is two replicas that share a Redis and a scripted model.
type deployment struct {
	redis  *redistest.Server
	model  *scriptedModel
	binary string
	flags  []string

	replicas [2]atomic.Pointer[replica]
	turn     atomic.Uint32
	// acknowledged counts the shots that any client has been told are stored.
	acknowledged atomic.Int32
}

// durable is what makes Redis keep an acknowledged move through its own crash.
var durable = []string{"--appendonly", "yes", "--appendfsync", "always"}

func startDeployment(t *testing.T, binary string, redis *redistest.Server, flags ...string) *deployment {
	c := startDeploymentOn(t, binary, redis.URL(), flags...)
	c.redis = redis
	return c
}

func startDeploymentOn(t *testing.T, binary, store string, flags ...string) *deployment {
	c := &deployment{model: startModel(t), binary: binary}
	c.flags = []string{"--store=" + store, "--lease=" + lease.String(), "--llm-base-url=" + c.model.url}
	c.flags = append(c.flags, flags...)
	for i := range c.replicas {
		c.start(t, i)
	}
	return c
}

func (c *deployment) start(t *testing.T, i int) {
	c.replicas[i].Store(startReplica(t, c.binary, c.flags...))
}

func (c *deployment) both() (a, b *replica) { return c.replicas[0].Load(), c.replicas[1].Load() }

// next takes the running replicas in turn, as a load balancer does.
func (c *deployment) next() *replica {
	i := c.turn.Add(1) % 2
	if r := c.replicas[i].Load(); !r.stopped.Load() {
		return r
	}
	return c.replicas[1-i].Load()
}

func (c *deployment) wantIdle(t *testing.T) {
	t.Helper()
	for i := range c.replicas {
		if r := c.replicas[i].Load(); !r.stopped.Load() {
			r.wantIdle(t)
		}
	}
}

// background runs work beside the test. The test waits for it by calling wait,
// and cancels it by ending.
func background(t *testing.T, work func(context.Context) error) (wait func()) {
	ctx, cancel := context.WithTimeout(t.Context(), hangTimeout)
	var (
		running sync.WaitGroup
		err     error
	)
	running.Go(func() { err = work(ctx) })
	t.Cleanup(func() { cancel(); running.Wait() })
	return func() {
		t.Helper()
		running.Wait()
		check(t, err)
	}
}

// A request with a body is a POST, unless it names a method.
type request struct{ method, path, token, key, body string }

func create(body string) request { return request{path: "/v1/games", body: body} }

// Without keep-alive, a finished request leaves no goroutine in the server.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: hangTimeout}

func (r *replica) open(ctx context.Context, q request) (*http.Response, error) {
	method := http.MethodGet
	if q.body != "" {
		method = http.MethodPost
	}
	sent, err := http.NewRequestWithContext(ctx, cmp.Or(q.method, method), r.url+q.path, strings.NewReader(q.body))
	if err != nil {
		return nil, err
	}
	if q.token != "" {
		sent.Header.Set("Authorization", "Bearer "+q.token)
	}
	if q.key != "" {
		sent.Header.Set("Idempotency-Key", q.key)
	}
	return client.Do(sent)
}

// send returns status 0, and the reason, if no whole response came.
func (r *replica) send(ctx context.Context, q request) (status int, body []byte) {
	response, err := r.open(ctx, q)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(response.Body)
	}
	if err != nil {
		return 0, []byte(err.Error())
	}
	return response.StatusCode, body
}

func (r *replica) must(t *testing.T, q request, want int) []byte {
	t.Helper()
	status, body := r.send(t.Context(), q)
	if status != want {
		t.Fatalf("%s %s: got %d %s, want %d", q.path, q.body, status, body, want)
	}
	return body
}

// view sends a request that must get a status, and decodes the game in the response.
func (r *replica) view(t *testing.T, q request, status int) view {
	t.Helper()
	return decoded[view](t, r.must(t, q, status))
}

func (r *replica) refuses(ctx context.Context, q request, want int, code string) error {
	status, body := r.send(ctx, q)
	if status != want || !bytes.Contains(body, []byte(`"`+code+`"`)) {
		return fmt.Errorf("%s %s: got %d %s, want %d %s", q.path, q.body, status, body, want, code)
	}
	return nil
}

// sendWithRetry does what the docs tell a client to: it sends the same request again
// after a 503 or a broken connection. Any other refusal is an error.
func (c *deployment) sendWithRetry(ctx context.Context, q request, into any) error {
	for {
		status, body := c.next().send(ctx, q)
		switch {
		case status == http.StatusOK || status == http.StatusCreated:
			return json.Unmarshal(body, into)
		case status != 0 && status != http.StatusServiceUnavailable || ctx.Err() != nil:
			return fmt.Errorf("%s %s: %d %s", q.path, q.body, status, body)
		}
		time.Sleep(4 * pollInterval)
	}
}
