package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"

	"golang.org/x/text/encoding/unicode"
)

const (
	// maxBody limits a whole response, and the text in a stream.
	maxBody = 2 << 20
	// maxStream limits a stream's bytes, of which each token takes some hundreds.
	maxStream = 128 << 20
)

var errTooLarge = errors.New("the response is too large")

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

// A transport carries one of go-openai's requests. It adds fields to the request,
// and keeps a copy of the response, for the parts that go-openai's types drop.
type transport struct {
	http   *http.Client
	fields map[string]any

	// status is 0 if no response came.
	status int
	header http.Header
	// kept is the body as far as it has been read; of a long stream, only the end.
	kept []byte
	// err is why the body could not be read to its end.
	err error

	body io.Reader
	// room is how many more bytes the body may have.
	room int
}

func (t *transport) Do(request *http.Request) (*http.Response, error) {
	if t.fields != nil {
		if err := t.addFields(request); err != nil {
			return nil, err
		}
	}
	response, err := t.http.Do(request)
	if err != nil {
		return nil, err
	}
	t.status = response.StatusCode
	t.header = response.Header
	t.body = unicode.UTF8BOM.NewDecoder().Reader(response.Body)
	if t.status == http.StatusOK && request.Header.Get("Accept") == "text/event-stream" {
		t.room = maxStream
		response.Body = struct {
			io.Reader
			io.Closer
		}{t, response.Body}
		return response, nil
	}
	defer response.Body.Close()
	t.room = maxBody
	body, err := io.ReadAll(t)
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

func (t *transport) addFields(request *http.Request) error {
	var own map[string]json.RawMessage // Raw, to keep the order of a schema's keys.
	if err := json.NewDecoder(request.Body).Decode(&own); err != nil {
		return err
	}
	merged := map[string]any{}
	for name, value := range own {
		merged[name] = value
	}
	maps.Copy(merged, t.fields)
	maps.DeleteFunc(merged, func(_ string, value any) bool { return value == nil })
	body, err := json.Marshal(merged)
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	request.Body = io.NopCloser(bytes.NewReader(body))
	request.ContentLength = int64(len(body))
	return err
}

// Read reads the response's body, and keeps a copy.
func (t *transport) Read(buffer []byte) (int, error) {
	n, err := t.body.Read(buffer)
	if len(t.kept) > 2*maxBody {
		t.kept = t.kept[maxBody:]
	}
	t.kept = append(t.kept, buffer[:n]...)
	if t.room -= n; t.room < 0 {
		err = errTooLarge
	}
	if err != nil && err != io.EOF {
		t.err = err
	}
	return n, err
}
