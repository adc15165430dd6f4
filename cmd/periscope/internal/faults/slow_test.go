//go:build unix

package faults

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"periscope/internal/redistest"
)

// dial sends the start of a conversation, and keeps it open until the test ends.
func (r *replica) dial(t *testing.T, sent string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(r.url, "http://"))
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, sent)
	check(t, err)
	return conn
}

// sendSlowly sends a byte at a time, without end, until the server answers or hangs up.
func sendSlowly(conn net.Conn) func(context.Context) error {
	return func(ctx context.Context) error {
		for ctx.Err() == nil {
			// If either of these fails, so does the read.
			_, _ = io.WriteString(conn, " ")
			_ = conn.SetReadDeadline(time.Now().Add(250 * time.Millisecond))
			if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
				return nil
			}
		}
		return errors.New("the server is still listening to a slow client")
	}
}

func slowClients(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t))
	a, _ := c.both()
	g, untouched := c.newGame(t, "solver", true, 10), c.newGame(t, "solver", true, 11)
	before := a.view(t, request{path: untouched.path}, http.StatusOK)

	const host = " HTTP/1.1\r\nHost: localhost\r\n"
	slowHeaders := background(t, sendSlowly(a.dial(t, "GET /healthz"+host+"X-Slow: ")))
	attack := "POST " + untouched.path + "/attacks" + host + "Authorization: Bearer " + untouched.token
	slowBody := background(t, sendSlowly(a.dial(t, attack+"\r\nContent-Length: 9999\r\n\r\n"+`{"x":0,"y":0}`)))
	a.dial(t, "")
	a.dial(t, "GET "+g.path+"/events"+host+"Connection: close\r\n\r\n")
	// The answers to these are more than the two sockets can hold.
	const unread = 1000
	a.dial(t, strings.Repeat("GET /openapi.yaml"+host+"\r\n", unread))

	g.begin(t)()
	slowHeaders()
	slowBody()
	// Every one of those connections is still open at this end.
	c.wantIdle(t)
	served := a.metric(t, `periscope_http_requests_total{method="GET",route="/openapi.yaml",status="200"}`)
	if served >= unread {
		t.Errorf("all %d answers were sent, so the server was never held up", served)
	}
	if after := a.view(t, request{path: untouched.path}, http.StatusOK); after.Version != before.Version {
		t.Errorf("half a request changed the game to %+v", after)
	}
}
