package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"periscope/web"
)

func get(handler http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestFilesHaveTheirTypeAndAStrictPolicy(t *testing.T) {
	page, docs := web.Page(), web.Docs()
	for _, c := range []struct {
		handler    http.Handler
		path, kind string
	}{
		{page, "/", "text/html"},
		{page, "/assets/icon.svg", "image/svg+xml"},
		{docs, "/docs", "text/html"},
		{docs, "/docs/", "text/html"},
		{docs, "/docs/swagger-ui-bundle.js", "text/javascript"},
		{docs, "/docs/swagger-ui.css", "text/css"},
	} {
		response := get(c.handler, c.path)
		kind := response.Header().Get("Content-Type")
		if response.Code != http.StatusOK || !strings.HasPrefix(kind, c.kind) {
			t.Errorf("%s: status %d, type %q, want 200 and %s", c.path, response.Code, kind, c.kind)
		}
		policy := response.Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: policy %q is not strict", c.path, policy)
		}
	}
}

func TestFoldersAndUnknownFilesAreNotFound(t *testing.T) {
	for _, path := range []string{"/assets/", "/assets/nothing.js", "/assets/../web.go"} {
		if status := get(web.Page(), path).Code; status != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, status)
		}
	}
}

func TestAnUnchangedFileIsNotSentAgain(t *testing.T) {
	page := web.Page()
	tag := get(page, "/").Header().Get("ETag")
	if status := get(page, "/", "If-None-Match", tag).Code; status != http.StatusNotModified {
		t.Errorf("same file: status %d, want 304", status)
	}
	if status := get(page, "/assets/icon.svg", "If-None-Match", tag).Code; status != http.StatusOK {
		t.Errorf("another file: status %d, want 200", status)
	}
}

func TestCompressedFilesHoldTheSameBytes(t *testing.T) {
	for path, handler := range map[string]http.Handler{
		"/assets/bundle.js":    web.Page(),
		"/docs/swagger-ui.css": web.Docs(),
	} {
		unzipper, err := gzip.NewReader(get(handler, path, "Accept-Encoding", "gzip, br").Body)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if body, err := io.ReadAll(unzipper); err != nil || string(body) != get(handler, path).Body.String() {
			t.Errorf("%s differs when compressed (error: %v)", path, err)
		}
	}
}
