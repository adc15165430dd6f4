package api

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/go-chi/chi/v5"
)

// withoutMountPath gives a request the path that it would have if the server were
// mounted at the root. A program may mount it with http.StripPrefix, which can
// remove the leading slash too, or with chi's Mount, which leaves the path as it
// is and stores the remainder in the context.
func withoutMountPath(r *http.Request) *http.Request {
	remainder := r.URL.Path
	outer := chi.RouteContext(r.Context())
	if outer == nil && strings.HasPrefix(remainder, "/") {
		return r
	}
	if outer != nil && outer.RoutePath != "" && len(outer.RoutePath) < len(remainder) {
		remainder = outer.RoutePath
	}
	// Hide the outer router's state, so that ours starts afresh.
	r = r.Clone(context.WithValue(r.Context(), chi.RouteCtxKey, nil))
	r.URL.Path = "/" + strings.TrimPrefix(remainder, "/")
	r.URL.RawPath = ""
	return r
}

// prefixOf returns the sub-path at which the client sees the server, escaped and
// with no final slash. It is a trusted proxy's prefix, followed by the mount path.
func (s *Server) prefixOf(r *http.Request) string {
	forwarded, _ := url.PathUnescape(s.proxies.forwarded(r, "X-Forwarded-Prefix"))
	mount, found := strings.CutSuffix(requestedPath(r), r.URL.Path)
	if !found {
		mount = ""
	}
	// Join leaves one leading slash, so the result can never name another host.
	prefix := url.URL{Path: path.Join("/", forwarded, mount)}
	return strings.TrimSuffix(prefix.EscapedPath(), "/")
}

// requestedPath is the path that a request came with, before any mount changed it.
func requestedPath(r *http.Request) string {
	if requested, err := url.ParseRequestURI(r.RequestURI); err == nil {
		return requested.Path
	}
	return r.URL.Path
}

// withFinalSlash redirects /prefix to /prefix/, where the page's relative links resolve correctly.
func withFinalSlash(page http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		requested := requestedPath(r)
		if requested == "" || strings.HasSuffix(requested, "/") {
			page.ServeHTTP(w, r)
			return
		}
		target := url.URL{Path: "./" + path.Base(requested) + "/", RawQuery: r.URL.RawQuery}
		w.Header().Set("Location", target.String())
		w.WriteHeader(http.StatusTemporaryRedirect)
	}
}
