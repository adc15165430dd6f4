package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"time"
)

// A client is one keep-alive connection. http.Client would spend more than the
// baseline server does, and so flatter every ratio.
type client struct {
	net.Conn
	in      *bufio.Reader
	request []byte
	body    bytes.Buffer
	// from, if set, is the address that a trusted proxy would give for it.
	from string
}

// lifetime ends a run whose server has hung.
const lifetime = 10 * time.Minute

func dial(s *server) (*client, error) {
	conn, err := net.Dial("tcp", s.addr)
	if err != nil {
		return nil, err
	}
	return &client{Conn: conn, in: bufio.NewReaderSize(conn, 16<<10)}, conn.SetDeadline(time.Now().Add(lifetime))
}

func (c *client) open(method, path, token, body string) (*http.Response, error) {
	c.request = fmt.Appendf(c.request[:0], "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n", method, path, len(body))
	if c.from != "" {
		c.request = fmt.Appendf(c.request, "X-Forwarded-For: %s\r\n", c.from)
	}
	if token != "" {
		c.request = fmt.Appendf(c.request, "Authorization: Bearer %s\r\n", token)
	}
	c.request = append(append(c.request, "\r\n"...), body...)
	if _, err := c.Write(c.request); err != nil {
		return nil, err
	}
	return http.ReadResponse(c.in, nil)
}

// send returns a response's body, which is good until the next call.
func (c *client) send(method, path, token, body string) ([]byte, error) {
	response, err := c.open(method, path, token, body)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.body.Reset()
	if _, err := c.body.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		return nil, fmt.Errorf("%s %s: %s", method, path, &c.body)
	}
	return c.body.Bytes(), nil
}

// text returns the first string field of a name, without decoding the rest.
func text(body []byte, name string) string {
	_, rest, _ := bytes.Cut(body, []byte(`"`+name+`":"`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
