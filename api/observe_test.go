package api

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

type deadlineRecorder struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (w *deadlineRecorder) SetWriteDeadline(deadline time.Time) error {
	w.deadline = deadline
	return nil
}

func TestAQuietStreamStillHasTimeToWriteItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, err := New(Config{})
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		created := httptest.NewRecorder()
		server.ServeHTTP(created, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/games", nil))

		ctx, cancel := context.WithTimeout(t.Context(), writeTimeout-time.Second)
		defer cancel()
		stream := &deadlineRecorder{ResponseRecorder: httptest.NewRecorder()}
		path := created.Header().Get("Location") + "/events"
		server.ServeHTTP(stream, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
		if left := time.Until(stream.deadline); ctx.Err() == nil || left != writeTimeout {
			t.Errorf("the stream ended with %v left to write in, and status %d", left, stream.Code)
		}
	})
}
