package bench

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/internal/queue"
	"periscope/llm"
)

// A pipeListener serves HTTP in memory, where a simulated clock can run.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

func (l pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	l <- server
	return client, nil
}

// serveInMemory sends every request to a handler until the test ends.
func serveInMemory(t *testing.T, handler http.HandlerFunc) {
	listener := make(pipeListener)
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener) }()
	network := http.DefaultTransport
	http.DefaultTransport = &http.Transport{DialContext: listener.dial}
	t.Cleanup(func() {
		http.DefaultTransport = network
		server.Close()
	})
}

// againstSlots returns a test of 16 positions with a timeout of a minute. Its endpoint
// works on some calls at a time, and takes says how long the nth call takes, from 1.
func againstSlots(t *testing.T, slots int, takes func(n int64) time.Duration) (Config, *atomic.Int64) {
	var calls atomic.Int64
	waiting := queue.New(slots)
	serveInMemory(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice a client that leaves.
		if waiting.Acquire(r.Context(), "") != nil {
			return
		}
		defer waiting.Release(0)
		select {
		case <-time.After(takes(calls.Add(1))):
			fmt.Fprint(w, `{"choices":[{"message":{"content":"{\"x\":3,\"y\":3}"},"finish_reason":"stop"}]}`)
		case <-r.Context().Done():
		}
	})
	model := llm.Model{ID: "m", BaseURL: "http://model.test/v1", Timeout: time.Minute}
	return asking(t.TempDir(), 16, model), &calls
}

func TestWaitingInTheEndpointsQueueIsNotLateness(t *testing.T) {
	for _, slots := range []int{1, 2} {
		synctest.Test(t, func(t *testing.T) {
			c, calls := againstSlots(t, slots, func(int64) time.Duration { return 50 * time.Second })
			if p := mustRun(t, c).Players[0]; p.Positions != 16 || p.LateReplies != 0 || calls.Load() != 16 {
				t.Errorf("%d slots: %d calls, %+v", slots, calls.Load(), p.Conduct)
			}
		})
	}
}

func TestSlowAnswerInAQueueIsLateAndIsNotAskedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := againstSlots(t, 1, func(n int64) time.Duration {
			if n == 6 || n == 7 || n == 12 {
				return time.Hour
			}
			return 40 * time.Second
		})
		if p := mustRun(t, c).Players[0]; p.Positions != 16 || p.LateReplies != 3 || p.Usage.FailedCalls != 0 {
			t.Errorf("%+v, %+v", p.Conduct, *p.Usage)
		}
	})
}

func TestHangBehindAQueueIsNotScored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := againstSlots(t, 1, func(n int64) time.Duration {
			if n > 6 {
				return time.Hour
			}
			return 50 * time.Second
		})
		mustFail(t, c, "llm stopped")
		if p := readSummary(t, c).Players[0]; p.Positions != 6 || p.LateReplies != 0 {
			t.Errorf("%d positions were scored: %+v", p.Positions, p.Conduct)
		}
	})
}
