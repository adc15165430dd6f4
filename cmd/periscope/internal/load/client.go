package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"time"
)

// A client is one keep-alive connection. http.Client would use more CPU than the
// baseline server does, which would push every ratio towards 1.
type client struct {
	net.Conn
	in      *bufio.Reader
	request []byte
	body    bytes.Buffer
	// from, if set, is sent as X-Forwarded-For, so that the server sees another client.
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
	c.request = fmt.Appendf(c.request[:0], "%s %s HTTP/1.1\r\nHost: localhost\r\n", method, path)
	c.request = fmt.Appendf(c.request, "Content-Length: %d\r\n", len(body))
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

// send returns a response's body, which is valid until the next call.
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

// stringField returns the first JSON string field with that name, without decoding the rest.
func stringField(body []byte, name string) string {
	_, rest, _ := bytes.Cut(body, []byte(`"`+name+`":"`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
