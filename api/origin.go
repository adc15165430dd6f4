package api

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/go-chi/cors"

	"periscope/engine"
)

// origins lists web origins, in the form that a browser sends them. "*" stands for all.
type origins []string

func parseOrigins(texts []string) (origins, error) {
	var list origins
	for _, origin := range texts {
		origin = strings.ToLower(strings.TrimSuffix(strings.TrimSpace(origin), "/"))
		if origin != "*" {
			u, err := url.Parse(origin)
			if err != nil || u.Host == "" || u.Scheme+"://"+u.Host != origin || strings.ContainsAny(origin, "*;,") {
				return nil, fmt.Errorf("%q is not an origin: give a scheme and a host with no path, "+
					"as in https://games.example, or * for all", origin)
			}
			// A browser leaves the default port out of Origin.
			origin = strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
		}
		list = append(list, origin)
	}
	return list, nil
}

func (o origins) allow(r *http.Request, origin string) bool {
	origin = strings.ToLower(origin)
	if slices.Contains(o, origin) || slices.Contains(o, "*") {
		return true
	}
	u, err := url.Parse(origin)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return false
	}
	// Sec-Fetch-Site still works behind a proxy that rewrites Host.
	ownPage := strings.EqualFold(u.Host, r.Host) || r.Header.Get("Sec-Fetch-Site") == "same-origin"
	return ownPage || isLocal(u.Hostname())
}

func isLocal(host string) bool {
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return true
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}

// checkOrigin refuses requests from pages on other sites. CORS alone would only
// hide the response from such a page, after its POST had spent the operator's model credit.
func (s *Server) checkOrigin(next http.Handler) http.Handler {
	withCORS := cors.Handler(cors.Options{
		AllowOriginFunc: func(*http.Request, string) bool { return true },
		AllowedMethods:  []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete},
		AllowedHeaders:  []string{"*"},
		ExposedHeaders:  []string{"Location", "Retry-After", requestIDHeader, "Mcp-Session-Id"},
		MaxAge:          3600,
	})(next)
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		switch origin := r.Header.Get("Origin"); {
		case origin == "":
			next.ServeHTTP(w, r)
		case s.origins.allow(r, origin):
			withCORS.ServeHTTP(w, r)
		default:
			return engine.Errorf(originNotAllowed,
				"pages from %.80q may not call this server: its operator can allow them with --cors-origin", origin)
		}
		return nil
	})
}

// checkHost stops DNS rebinding, in which another site points its own name at
// this server, so that its pages pass the origin check.
func (s *Server) checkHost(next http.Handler) http.Handler {
	if !s.config.CheckHost && len(s.config.Hosts) == 0 {
		return next
	}
	var allowed []string
	for _, host := range s.config.Hosts {
		allowed = append(allowed, hostname(host))
	}
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		host := hostname(r.Host)
		listed := slices.Contains(allowed, host) || slices.Contains(allowed, "*")
		if !listed && !isLocal(host) && !isProbe(host, r) {
			return engine.Errorf(hostNotAllowed,
				"this server does not answer to %.80q: its operator can allow that name with --allowed-host", host)
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// isProbe recognises a health check from a load balancer or an orchestrator,
// which calls a replica by its IP address. That is safe: DNS rebinding needs a name.
func isProbe(host string, r *http.Request) bool {
	_, err := netip.ParseAddr(host)
	return err == nil && (r.URL.Path == "/healthz" || r.URL.Path == "/readyz")
}

// hostname drops the port, and the scheme that an operator may have typed.
func hostname(host string) string {
	if _, rest, found := strings.Cut(host, "://"); found {
		host = strings.TrimSuffix(rest, "/")
	}
	address := url.URL{Host: strings.TrimSpace(host)}
	return strings.ToLower(strings.TrimSuffix(address.Hostname(), "."))
}
