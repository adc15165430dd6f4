package api

import (
	"cmp"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
)

const (
	requestIDHeader = "X-Request-Id"
	// writeTimeout applies to each write, because a stream has no overall deadline.
	writeTimeout = 15 * time.Second
	uuidLength   = 36
)

// observe gives each request an id, a log line and metrics, and turns a panic
// into a 500. It logs the route and never the path, which could hold a secret.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(original http.ResponseWriter, r *http.Request) {
		start := time.Now()
		id := strconv.FormatUint(rand.Uint64()|1<<63, 16) // The top bit makes it always 16 digits.
		w := &statusWriter{ResponseWriter: original}
		header := w.Header()
		header[requestIDHeader] = []string{id}
		header["X-Content-Type-Options"] = []string{"nosniff"}
		defer func() {
			if problem := recover(); problem != nil {
				s.refuse(w, r, fmt.Errorf("panic: %v\n%s", problem, debug.Stack()))
			}
			// net/http writes the end of a stream after this, when the last write's deadline may have passed.
			if time.Since(start) > time.Second {
				w.extendDeadline()
			}
			s.logAndCount(r, id, cmp.Or(w.status, http.StatusOK), start)
		}()
		next.ServeHTTP(w, r)
	})
}

func (s *Server) logAndCount(r *http.Request, id string, status int, start time.Time) {
	end := time.Now()
	took := end.Sub(start)
	route := cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "none")
	method := r.Method
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete, http.MethodOptions:
	default:
		method = "other"
	}
	s.metrics.Requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	s.metrics.RequestSeconds.WithLabelValues(method, route).Observe(took.Seconds())

	level := slog.LevelInfo
	routine := route == "/healthz" || route == "/readyz" || route == "/metrics" || route == "/assets/*"
	if routine && status < http.StatusBadRequest {
		level = slog.LevelDebug
	}
	if !s.config.Logger.Enabled(r.Context(), level) {
		return
	}
	// Logger.LogAttrs would walk the stack for a source line that is never shown.
	line := slog.NewRecord(end, level, "request", 0)
	line.AddAttrs(slog.String("request_id", id), slog.String("method", method), slog.String("route", route),
		slog.Int("status", status), slog.Duration("took", took))
	if game := chi.URLParam(r, "id"); status != http.StatusNotFound && len(game) == uuidLength {
		line.AddAttrs(slog.String("game", game))
	}
	_ = s.config.Logger.Handler().Handle(r.Context(), line)
}

// A statusWriter records the status, and sets a deadline for each write.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Write(p []byte) (int, error) {
	w.extendDeadline()
	return w.ResponseWriter.Write(p)
}

func (w *statusWriter) extendDeadline() {
	// This fails only for a writer with no connection, as in a test.
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
}

// Unwrap lets http.ResponseController reach the connection.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
