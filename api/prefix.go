package api

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/go-chi/chi/v5"
)

// unmounted gives a request the path that it would have had at the root. A
// program may mount the server with http.StripPrefix, which can take the first
// slash too, or with chi's Mount, which leaves the path and notes what remains.
func unmounted(r *http.Request) *http.Request {
	own, outer := r.URL.Path, chi.RouteContext(r.Context())
	if outer == nil && strings.HasPrefix(own, "/") {
		return r
	}
	if outer != nil && outer.RoutePath != "" && len(outer.RoutePath) < len(own) {
		own = outer.RoutePath
	}
	r = r.Clone(context.WithValue(r.Context(), chi.RouteCtxKey, nil))
	r.URL.Path, r.URL.RawPath = "/"+strings.TrimPrefix(own, "/"), ""
	return r
}

// prefixOf returns the sub-path at which a request's sender sees the server,
// escaped and with no final slash: a trusted proxy's, then a mounting program's.
func (s *Server) prefixOf(r *http.Request) string {
	var forwarded string
	if s.proxies.trust(parseHop(r.RemoteAddr)) {
		first, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Prefix"), ",")
		forwarded, _ = url.PathUnescape(strings.TrimSpace(first))
	}
	mount, found := strings.CutSuffix(requestedPath(r), r.URL.Path)
	if !found {
		mount = ""
	}
	// Join leaves one leading slash, so the result can never name another host.
	return strings.TrimSuffix((&url.URL{Path: path.Join("/", forwarded, mount)}).EscapedPath(), "/")
}

// requestedPath is the path that a request came with, before any mount changed it.
func requestedPath(r *http.Request) string {
	if requested, err := url.ParseRequestURI(r.RequestURI); err == nil {
		return requested.Path
	}
	return r.URL.Path
}

// withFinalSlash sends /prefix to /prefix/, against which the page's relative links resolve.
func withFinalSlash(page http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if requested := requestedPath(r); requested != "" && !strings.HasSuffix(requested, "/") {
			w.Header().Set("Location", (&url.URL{Path: "./" + path.Base(requested) + "/", RawQuery: r.URL.RawQuery}).String())
			w.WriteHeader(http.StatusTemporaryRedirect)
			return
		}
		page.ServeHTTP(w, r)
	}
}
