package api

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/session"
)

// The error codes of the HTTP layer.
const (
	originNotAllowed engine.Code = "origin_not_allowed"
	hostNotAllowed   engine.Code = "host_not_allowed"
	methodNotAllowed engine.Code = "method_not_allowed"
	bodyTooLarge     engine.Code = "body_too_large"
	internalError    engine.Code = "internal_error"
)

// statuses is the one place where a code becomes a status.
var statuses = map[engine.Code]int{
	wire.Malformed:           http.StatusBadRequest,
	session.Unauthorized:     http.StatusUnauthorized,
	originNotAllowed:         http.StatusForbidden,
	hostNotAllowed:           http.StatusForbidden,
	session.NotFound:         http.StatusNotFound,
	methodNotAllowed:         http.StatusMethodNotAllowed,
	engine.WrongPhase:        http.StatusConflict,
	engine.NotYourTurn:       http.StatusConflict,
	engine.AlreadyAttacked:   http.StatusConflict,
	engine.AlreadyGuessed:    http.StatusConflict,
	session.CannotClaim:      http.StatusConflict,
	session.SeatTaken:        http.StatusConflict,
	session.VersionAhead:     http.StatusConflict,
	bodyTooLarge:             http.StatusRequestEntityTooLarge,
	engine.OutOfBounds:       http.StatusUnprocessableEntity,
	engine.InvalidPlacement:  http.StatusUnprocessableEntity,
	engine.InvalidGuess:      http.StatusUnprocessableEntity,
	engine.InvalidParameters: http.StatusUnprocessableEntity,
	engine.InconsistentBoard: http.StatusUnprocessableEntity,
	engine.TooComplex:        http.StatusUnprocessableEntity,
	session.UnknownOpponent:  http.StatusUnprocessableEntity,
	session.LLMNotConfigured: http.StatusUnprocessableEntity,
	session.KeyReused:        http.StatusUnprocessableEntity,
	session.InvalidRecord:    http.StatusUnprocessableEntity,
	session.RateLimited:      http.StatusTooManyRequests,
	internalError:            http.StatusInternalServerError,
	session.AtCapacity:       http.StatusServiceUnavailable,
	session.StoreUnavailable: http.StatusServiceUnavailable,
}

// statusClientGone is logged for a request whose client disconnected.
const statusClientGone = 499

// A problem is an RFC 9457 problem details object.
type problem struct {
	Type      string      `json:"type"`
	Title     string      `json:"title"`
	Status    int         `json:"status"`
	Code      engine.Code `json:"code"`
	Detail    string      `json:"detail"`
	Errors    []fault     `json:"errors,omitempty"`
	RequestID string      `json:"request_id"`
}

// A fault is one mistake in a request's body.
type fault struct {
	Pointer string      `json:"pointer"`
	Code    string      `json:"code,omitempty"`
	Detail  string      `json:"detail"`
	Cells   []wire.Cell `json:"cells,omitempty"`
}

// refuse writes an error as a problem. An error with no known code is logged, and the client gets a plain 500.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	header := w.Header()
	requestID := header.Get(requestIDHeader)
	refusal, ok := errors.AsType[*engine.Error](err)
	if !ok || statuses[refusal.Code] == 0 {
		if r.Context().Err() != nil {
			w.WriteHeader(statusClientGone)
			return
		}
		s.config.Logger.ErrorContext(r.Context(), "request failed", "request_id", requestID, "error", err)
		refusal = &engine.Error{Code: internalError, Detail: "internal server error: give its operator the request_id"}
	}
	status := statuses[refusal.Code]
	body := problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: refusal.Code, Detail: refusal.Detail, RequestID: requestID,
	}
	for _, f := range refusal.Faults {
		if f.Path != "" {
			f.Path = "/" + f.Path
		}
		body.Errors = append(body.Errors, fault{f.Path, f.Code, f.Detail, wire.Cells(f.Cells)})
	}
	switch status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		if header.Get("Retry-After") == "" {
			header.Set("Retry-After", strconv.Itoa(secondsToWait(err)))
		}
	}
	// Encoding a problem cannot fail.
	_ = writeJSON(w, status, "application/problem+json", body)
}

// secondsToWait is the time until a quota resets. For any other refusal it is a guess.
func secondsToWait(err error) int {
	if quota, ok := errors.AsType[session.QuotaError](err); ok {
		return max(1, int(math.Ceil(time.Until(quota.Resets).Seconds())))
	}
	return 5
}

func respond(w http.ResponseWriter, status int, response any) error {
	return writeJSON(w, status, "application/json", response)
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func writeJSON(w http.ResponseWriter, status int, contentType string, response any) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	body, err := wire.Append((*buffer)[:0], response)
	if err != nil {
		return err
	}
	body = append(body, '\n')
	*buffer = body
	header := w.Header()
	header["Content-Type"] = []string{contentType}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	w.WriteHeader(status)
	// A failed write means that the client has gone.
	_, _ = w.Write(body)
	return nil
}
