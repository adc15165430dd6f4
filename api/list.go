package api

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"periscope/api/internal/wire"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
	"periscope/internal/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
)

func (s *Server) list(w http.ResponseWriter, r *http.Request) error {
	if !s.hasKey(r) {
		return engine.Errorf(session.Unauthorized,
			"listing games needs the server's API key (--api-key): send it as X-API-Key")
	}
	query, err := readListQuery(r)
	if err != nil {
		return err
	}
	if err := s.countKeyedRequest(w, r, query.Ref); err != nil {
		return err
	}
	page, err := s.sessions.List(r.Context(), query.List, query.after, query.limit)
	if err != nil {
		return err
	}
	var next *string
	// More games will finish, so the feed of results has no last page.
	if page.More || query.Phase == engine.Finished {
		next = new(strconv.FormatInt(page.Last, 10))
	}
	w.Header().Set("Cache-Control", "no-store")
	return respond(w, http.StatusOK, wire.NewGameList(page.Games, next))
}

type listQuery struct {
	store.List
	after int64
	limit int
}

// readListQuery refuses an unknown parameter or an empty ref, which would otherwise list everyone's games.
func readListQuery(r *http.Request) (query listQuery, _ error) {
	query.limit = defaultPageSize
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return query, engine.Errorf(wire.Malformed, "the query cannot be read: percent-encode its values")
	}
	for name, given := range values {
		var wanted string
		switch value := given[0]; name {
		case "ref":
			query.Ref = value
			if value == "" || len(value) > record.MaxRef {
				wanted = fmt.Sprintf("1 to %d bytes", record.MaxRef)
			}
		case "phase":
			i := slices.IndexFunc(record.Phases, func(p engine.Phase) bool { return strings.EqualFold(string(p), value) })
			if i < 0 {
				wanted = fmt.Sprint("one of ", record.Phases)
			} else {
				query.Phase = record.Phases[i]
			}
		case "limit":
			limit, _ := strconv.Atoi(value) // Text is read as 0, and too large a number as the largest int.
			query.limit = min(limit, maxPageSize)
			if limit < 1 {
				wanted = "a whole number, 1 or more"
			}
		case "after":
			query.after, err = strconv.ParseInt(cmp.Or(value, "0"), 10, 64)
			if err != nil || query.after < 0 || query.after > store.MaxPosition {
				wanted = `the "next" of an earlier page`
			}
		default:
			return query, engine.Errorf(wire.Malformed,
				"there is no parameter %.40q: choose from ref, phase, limit and after", name)
		}
		if len(given) > 1 {
			wanted = "given once"
		}
		if wanted != "" {
			return query, engine.Errorf(wire.Malformed, "%s must be %s", name, wanted)
		}
	}
	return query, nil
}
