package api

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
	"periscope/internal/textfile"
)

const (
	defaultWait = 30 * time.Second
	maxWait     = 5 * time.Minute

	maxIdempotencyKey = 255
)

// A handler returns its error instead of writing it.
type handler func(http.ResponseWriter, *http.Request) error

// A seatedHandler is a handler for one game. It runs only if the game exists, and any token is valid.
type seatedHandler func(http.ResponseWriter, *http.Request, session.Seat) error

func (s *Server) handle(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := h(w, r); err != nil {
			s.refuse(w, r, err)
		}
	}
}

func (s *Server) seated(h seatedHandler) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if r.Method != http.MethodPost { // A POST is never cached anyway.
			w.Header().Set("Cache-Control", "no-store")
		}
		seat, err := s.open(r)
		if err != nil {
			return err
		}
		if err := s.countKeyedRequest(w, r, seat.OwnRef()); err != nil {
			return err
		}
		return h(w, r, seat)
	})
}

func (s *Server) open(r *http.Request) (session.Seat, error) {
	seat, err := s.sessions.Open(r.Context(), chi.URLParam(r, "id"), tokenOf(r))
	seat.HasKey = s.hasKey(r)
	return seat, err
}

func tokenOf(r *http.Request) string {
	token := r.Header.Get("Authorization")
	// A header with any other scheme is passed on as it is, and refused as a wrong token.
	if scheme, rest, found := strings.Cut(token, " "); found && strings.EqualFold(scheme, "Bearer") {
		token = strings.TrimSpace(rest)
	}
	return token
}

// hasKey reports whether a request has the API key. On a server with no key, none has.
func (s *Server) hasKey(r *http.Request) bool {
	return s.config.APIKey != "" && s.isKey(r.Header.Get("X-API-Key"))
}

func (s *Server) isKey(key string) bool {
	return record.DigestOf(key).Is(record.DigestOf(s.config.APIKey))
}

// checkKey refuses to create a game without the API key, where one is needed.
func (s *Server) checkKey(header http.Header, usesModel bool) error {
	key := header.Get("X-API-Key")
	switch {
	case s.config.APIKey == "" || s.isKey(key):
		return nil
	case key != "":
		return engine.Errorf(session.Unauthorized, "that is not this server's API key: check the X-API-Key header")
	case !s.config.KeyOnlyForModels:
		return engine.Errorf(session.Unauthorized,
			"this server needs its API key to create a game: send it as X-API-Key")
	case usesModel:
		return engine.Errorf(session.Unauthorized,
			"this server needs its API key for a game with a model: send it as X-API-Key")
	}
	return nil
}

// decode reads a body as JSON whatever its Content-Type, because curl -d labels it as a form.
func decode[T any](s *Server, r *http.Request, read func([]byte) (T, error)) (T, error) {
	return decodeUpTo(s.config.BodyBytes, r, read)
}

func decodeUpTo[T any](limit int64, r *http.Request, read func([]byte) (T, error)) (request T, _ error) {
	body, err := textfile.Read(r.Body, limit)
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return request, engine.Errorf(bodyTooLarge, "the body is larger than %d bytes", limit)
	case err != nil:
		return request, engine.Errorf(wire.Malformed, "the body was cut short, or took too long to arrive")
	}
	return read(body)
}

// decodeNothing refuses a body that has fields.
func (s *Server) decodeNothing(r *http.Request) error {
	_, err := decode(s, r, func(body []byte) (any, error) { return nil, wire.ReadNothing(body) })
	return err
}

func idempotencyKey(r *http.Request) (string, error) {
	key := r.Header.Get("Idempotency-Key")
	if utf8.RuneCountInString(key) > maxIdempotencyKey {
		return "", engine.Errorf(wire.Malformed, "Idempotency-Key is longer than %d characters", maxIdempotencyKey)
	}
	return key, nil
}

// queryValue returns nil for a parameter that is absent.
func queryValue(r *http.Request, name string) []string {
	if r.URL.RawQuery == "" {
		return nil
	}
	return r.URL.Query()[name]
}

// waitOf reads ?wait=, the longest that the request may wait for a change.
func waitOf(r *http.Request) (time.Duration, error) {
	values := queryValue(r, "wait")
	if len(values) == 0 {
		return defaultWait, nil
	}
	seconds, err := strconv.ParseFloat(values[0], 64)
	if err != nil || len(values) > 1 || seconds < 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return 0, engine.Errorf(wire.Malformed, "wait must be one number of seconds, 0 or more")
	}
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second)), nil
}

// switchOf reads a parameter that is true or false, and false if absent.
func switchOf(r *http.Request, name string) (bool, error) {
	values := queryValue(r, name)
	if len(values) == 0 {
		return false, nil
	}
	on, err := strconv.ParseBool(values[0])
	if err != nil || len(values) > 1 {
		return false, engine.Errorf(wire.Malformed, "%s must be true or false", name)
	}
	return on, nil
}

// versionOf reads a game version from the values of a parameter or header. With none, it returns absent.
func versionOf(name string, values []string, absent int) (int, error) {
	if len(values) == 0 {
		return absent, nil
	}
	version, err := strconv.Atoi(values[0])
	// A number too large for an int is read as the largest one.
	isNumber := err == nil || errors.Is(err, strconv.ErrRange)
	if !isNumber || len(values) > 1 || version < 0 {
		return 0, engine.Errorf(wire.Malformed, "%s must be one version: a whole number, 0 or more", name)
	}
	return version, nil
}
